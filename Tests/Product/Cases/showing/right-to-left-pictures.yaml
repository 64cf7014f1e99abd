# Text and paths stay upright, while their boxes, turns, corners, padding and children are mirrored.
size: [200, 160]
direction: rtl
layers:
  - {text: Hello, frame: [10, 10, 120, 40], padding: [4, 0, 4, 20], fill: gold, radius: [18, 0, 0, 0]}
  - {path: M0 0L30 10L0 30Z, frame: [10, 60, 40, 40], fill: navy, rotate: 20, layers: [{frame: [0, 0, 10, 10], fill: red}]}
  - {frame: [60, 110, 120, 30], fill: {colors: [red, blue], from: [0, 0], to: [1, 0]}, rotateY: 30, perspective: 200}
  - {text: Up, x: 140, y: 60, letters: {translateY: index * 6}}
x-checks:
  - {like: _mirrored-by-hand.yaml, within: 0.2}
