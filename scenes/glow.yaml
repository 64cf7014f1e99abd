# An assistant's glow around the screen's edge, over a mesh gradient that drifts by `noise`.
scale: 2
background: black
tokens:
  hues: ["#bc82f3", "#f5b9ea", "#8d9fff", "#ff6778", "#ffba71", "#c686ff", "#bc82f3"]
layers:
  - radius: 54
    fill:
      type: mesh
      columns: 3
      colors: ["#3a1c9e", "#12082e", "#8e1f5c", "#0a0620", "oklch(0.42, 0.17, 320 + 50 * noise(time / 2))", "#150a33", "#075a8c", "#1a0b3d", "#9c4a22"]
      points: [[0, 0], [0.5, 0], [1, 0], [0, 0.4], [0.5 + noise(time / 2 + 7) / 5, 0.5 + noise(time / 2 + 3) / 5], [1, 0.6], [0, 1], [0.5, 1], [1, 1]]
  - repeat: [18, 7, 1]
    radius: 54
    blur: item
    blend: screen
    border: {width: 3 + item * (1 + noise(time + index * 9) / 2), color: {type: conic, colors: hues, to: [0.5 + sin(time * 90), 0.5 - cos(time * 90)]}}
  - text: Thinking about your trip…
    x: center
    y: center
    font: {size: 26, weight: 600}
    color: {colors: ["#fff9", white, "#fff9"], from: ["mod(time, 2) - 0.5", 0], to: ["mod(time, 2)", 0]}
scripts:
  demo: [{wait: 4s}]
