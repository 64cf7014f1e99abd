# `dragTo` with a spring keeps the speed. The finger leaves at 1000 points a second.
size: [100, 500]
layers:
  - id: b
    frame: [0, 0, 100, 100]
    fill: red
    drag: {axis: y, y: [0, 400], snap: [0, 400]}
    on: {release: {dragTo: b, y: 400 * event.index, spring: smooth}}
scripts: {demo: [{drag: {from: [50, 50], to: [50, 250], duration: 0.2s}}, {wait: 10ms}, {expect: b.dragY > 208}]}
