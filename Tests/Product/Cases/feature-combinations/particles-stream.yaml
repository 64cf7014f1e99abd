# With friction 2, a speed of 100 carries 50 (1 - e^(-2 t)). A stream that stops lets those under way live on.
size: [200, 100]
state: {on: true}
layers:
  - {frame: [20, 50, 0, 0], emitter: {rate: 1 if on else 0, life: 3s, speed: 100, angle: 0, friction: 2}, layers: [{width: 4, height: 4, fill: red}]}
scripts: {check: [{wait: 1.5s}, {set: {on: false}}, {wait: 4s}]}
x-checks:
  - {pixel: [51, 50], is: "#ff0000", args: [--at, 1.5s]}
  - {pixel: [67, 50], is: "#ff0000", args: [--at, 1.5s]}
  - {pixel: [24, 50], is: "#ffffff", args: [--at, 2.04s]}
  - {pixel: [69, 50], is: "#ff0000", args: [--at, 3.9s]}
  - {pixel: [69, 50], is: "#ffffff", args: [--at, 4.1s]}
  - {steady: 1.5}
