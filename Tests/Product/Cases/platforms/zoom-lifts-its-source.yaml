# The tapped layer grows into the screen and leaves nothing behind. Nothing jumps, although a bar overlaps the layer.
platform: ios26
size: [200, 400]
screens:
  home:
    layers:
      - {id: tile, frame: [20, 20, 60, 60], radius: 12, fill: red, on: {tap: {push: detail, transition: zoom}}}
      - {height: 30, fill: black}
  detail: {fill: blue}
scripts:
  demo: [{tap: tile}, {wait: 0.9s}, {drag: {from: [100, 150], by: [0, 200], duration: 0.5s, hold: 0.5s}}, {wait: 1.5s}]
x-checks:
  - {steady: 0.1}
  - {steady: 2}
  - {steady: 0.1, args: [--platform, android]}
  - {steady: 0.6, args: [--platform, android]}
  # Under the finger the screen has left the tile's place, where the dimmed background shows.
  - {pixel: [50, 55], is: "#ececec", args: [--at, 1.9s]}
  - {pixel: [50, 55], is: "#ff0000", args: [--at, 3.4s]}
