# A formula in `state` that reads a drag.
state: {p: "${-knob.dragY / 100}"}
layers:
  - {id: knob, frame: [20, 300, 80, 80], fill: red, opacity: 1 - p / 2, drag: {axis: y, y: [-100, 0]}}
x-checks:
  - {warns: "once|first value|token"}
