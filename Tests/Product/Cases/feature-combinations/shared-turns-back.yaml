# Back in mid-flight, and out of a list whose row is gone.
size: [200, 200]
state: {left: [a], right: []}
layers:
  - {repeat: left, key: "${item}", shared: "${item}", frame: [0, 0, 40, 40], fill: red, motion: {duration: 1s, curve: linear}}
  - {repeat: right, key: "${item}", shared: "${item}", frame: [160, 160, 40, 40], fill: red, motion: {duration: 1s, curve: linear}}
  - {id: button, frame: [150, 0, 50, 50], on: {tap: [{remove: left, at: 0}, {insert: right, value: a}]}}
scripts:
  check: [{wait: 0.9s}, {tap: button}, {wait: 0.5s}, {set: {left: [a], right: []}}, {wait: 2s}]
x-checks:
  - {pixel: [60, 60], is: "#ff0000", args: [--at, 1.25s]}
  - {steady: 1}
  - {steady: 1.5}
  - {steady: 2}
  - {steady: 2.5}
  - {pixel: [20, 20], is: "#ff0000", args: [--at, 3s]}
