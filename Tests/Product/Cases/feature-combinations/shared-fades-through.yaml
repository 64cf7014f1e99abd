# The first content has gone half way, and only then does the second come. Both stretch with the box.
size: [200, 200]
transitions: {slow: {duration: 1s, curve: linear, push: {incoming: {opacity: [0, 1]}}}}
screens:
  one: {layers: [{frame: [0, 0, 200, 40], fill: "#00f", shared: {key: k, content: stretch, fade: through}, layers: [{width: 50%, fill: black}]}]}
  two: {layers: [{fill: "#00f", shared: k, layers: [{x: 50%, width: 50%, fill: "#f00"}]}]}
scripts: {demo: [{push: two, transition: slow}, {wait: 1.5s}]}
x-checks:
  - {pixel: [50, 75], is: "#000080", args: [--at, 0.25s]}
  - {pixel: [150, 75], is: "#0000ff", args: [--at, 0.25s]}
  - {pixel: [50, 115], is: "#0000ff", args: [--at, 0.5s]}
  - {pixel: [150, 115], is: "#0000ff", args: [--at, 0.5s]}
  - {pixel: [150, 155], is: "#800080", args: [--at, 0.75s]}
  - {pixel: [150, 170], is: white, args: [--at, 0.75s]}
  - {steady: 1}
