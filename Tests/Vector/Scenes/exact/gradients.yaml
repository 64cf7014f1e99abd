# Gradients that are stretched, clear in places, past their ends, elliptical and conic.
size: [240, 200]
background: "#334"
layers:
  - {frame: [5, 10, 70, 80], fill: {colors: [red, blue], from: [0, 0], to: [1, 1]}, animations: [{height: [80, 30], duration: 1s}]}
  - {frame: [85, 10, 70, 80], fill: {colors: ["#f000", white, "#00f4"], from: [0, 0.5], to: [1, 0.5]}, animations: [{fill.stops: [[-1, -0.5, 0.2], [0.4, 1.2, 2]], duration: 1s, curve: linear}]}
  - {frame: [165, 10, 70, 40], radius: 8, fill: {type: radial, colors: [gold, purple]}, animations: [{height: [40, 80], duration: 1s}]}
  - {frame: [5, 110, 70, 70], radius: 35, border: {width: 10, color: {type: conic, colors: [red, gold, cyan, red], to: [0.5 + sin(time * 200), 0.5 - cos(time * 200)]}}}
  - {frame: [85, 110, 70, 70], fill: {type: conic, colors: ["mix(red, blue, time)", white, "mix(red, blue, time)"]}}
  - {text: Glow, x: 165, y: 130, font: {size: 28, weight: bold}, color: {colors: [cyan, gold], from: [0, 0], to: [1, 0]}}
scripts: {demo: [{wait: 1s}]}
