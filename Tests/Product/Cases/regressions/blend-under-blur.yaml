# A child's blend still sees what lies behind a parent that is blurred, tilted and filtered.
size: [120, 120]
layers:
  - {fill: "#ffff00"}
  - {frame: [10, 10, 100, 100], blur: 2, rotateY: 20, perspective: 400, brightness: 0.5, layers: [{fill: "#00ffff", blend: multiply}]}
x-checks:
  - {pixel: [60, 60], is: "#008000"}
