size: [200, 300]
screens:
  home: {layers: [{frame: [0, 0, 40, 40], fill: red, shared: photo}]}
  view: {back: any, transition: fade, layers: [{frame: [50, 100, 100, 100], fill: red, shared: photo}]}
scripts:
  check:
    - push: view
    - wait: 1s
    - drag: {from: [100, 150], by: [-10, 20], hold: 0.2s}
    - wait: 1s
    - expect: top == 'view'
    - drag: {from: [100, 150], by: [40, 90], hold: 0.2s}
    - wait: 1s
    - expect: top == 'home'
x-checks: [{pixel: [175, 275], is: "#ff0000", args: [--at, 2.9s]}, {steady: 1.5}, {steady: 3}]
