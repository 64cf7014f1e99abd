# The right button reaches the frontmost handler of its own, and is no tap. `--cursor` draws a black arrow or a white hand.
size: [200, 100]
background: red
state: {at: 0, taps: 0}
layers:
  - frame: [20, 0, 180, 100]
    on: {rightClick: {set: {at: event.x}}}
    layers: [{id: button, frame: [80, 0, 100, 100], cursor: hand, on: {tap: {set: {taps: taps + 1}}}}]
scripts:
  demo: [{hover: [40, 40]}, {wait: 1s}, {rightClick: button}, {expect: at == 130 and taps == 0}, {wait: 1s}, {hover: none}]
x-checks:
  - {pixel: [42, 48], is: black, args: [--cursor]}
  - {pixel: [42, 48], is: "#ff0000"}
  - {pixel: [153, 62], is: white, args: [--cursor, --at, 1.5s]}
  - {pixel: [153, 62], is: "#ff0000", args: [--cursor, --at, 2s]}
