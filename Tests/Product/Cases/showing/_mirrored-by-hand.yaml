size: [200, 160]
layers:
  - {text: Hello, frame: [70, 10, 120, 40], padding: [4, 20, 4, 0], textAlign: right, fill: gold, radius: [0, 18, 0, 0]}
  - {path: M0 0L30 10L0 30Z, frame: [150, 60, 40, 40], fill: navy, rotate: -20, layers: [{frame: [30, 0, 10, 10], fill: red}]}
  - {frame: [20, 110, 120, 30], fill: {colors: [red, blue], from: [1, 0], to: [0, 0]}, rotateY: -30, perspective: 200}
  - {text: Up, x: 60 - self.width, y: 60, letters: {translateY: index * 6}}
