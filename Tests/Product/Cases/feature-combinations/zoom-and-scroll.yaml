size: [400, 400]
state: {turned: 0, spread: 0}
layers:
  - id: view
    scroll: both
    zoom: [1, 4]
    on: {pinch: {set: {turned: event.rotation, spread: event.scale}}}
    layers: [{layers: [{id: mark, frame: [190, 190, 20, 20], fill: red}]}]
scripts:
  check:
    - {zoomTo: view, scale: 3, duration: 1s}
    - wait: 0.5s
    - expect: abs(mark.bounds.x + mark.bounds.width / 2 - 200) < 0.01
    - wait: 0.5s
    - expect: view.scrollX == 400 and view.zoomScale == 3
    - drag: {from: [100, 100], by: [50, 0], hold: 0.3s}
    - expect: abs(view.scrollX - 350) < 0.1
    - pinch: {at: view, scale: 0.1, rotate: 30}
    - expect: turned == 30 and spread == 0.1 and view.zoomScale < 1
    - wait: 1s
    - expect: view.zoomScale == 1 and view.scrollX == 0
x-checks: [{steady: 1}, {steady: 1.6}, {steady: 1.9}]
