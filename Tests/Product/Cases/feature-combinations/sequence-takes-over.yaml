# A second sequence goes on from what the first shows, and the first one's later steps on that key are dropped.
size: [200, 60]
sequences:
  open: [{to: {box: {x: 100}}, duration: 1s, curve: linear}, {to: {box: {x: 160, y: 30}}, duration: 1s}]
  close: [{to: {box: {x: 0}}, duration: 1s}]
layers: [{id: box, frame: [20, 0, 30, 30], fill: red, motion: {duration: 0.5s}}]
scripts:
  check:
    - play: open
    - wait: 0.5s
    - play: close
    - expect: abs(box.x - 60) < 0.01
    - wait: 2s
    - expect: box.x == 0 and box.y == 30
    - stop: close
    - stop: open
    - wait: 1s
    - expect: box.x == 20 and box.y == 0
x-checks: [{steady: 0.5}, {steady: 1}, {steady: 1.5}, {steady: 2.5}]
