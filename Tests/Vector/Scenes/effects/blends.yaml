# Blend modes inside a clip, which would isolate them in a plain SVG or Lottie.
size: [240, 200]
layers:
  - {fill: {colors: [gold, teal, navy], from: [0, 0], to: [1, 1]}}
  - frame: [10, 10, 220, 180]
    radius: 30
    clip: true
    layers:
      - {frame: [-10, 0, 70, 80], blend: multiply, fill: tomato, translateY: 20 * time}
      - {frame: [75, 0, 70, 80], blend: screen, fill: "#f0f9", radius: 30, translateY: 20 * time}
      - {frame: [160, 0, 70, 80], blend: difference, fill: white, rotate: 20 * time}
      - {frame: [0, 110, 70, 80], blend: overlay, fill: gray, contrast: 1 + time}
      - {frame: [120, 110, 70, 60], blend: plus, fill: {colors: [red, clear]}}
  - {text: "${'HHH' if faded else 'HIH'}", x: 70, y: 75, font: {size: 44, weight: bold}, color: white, contentTransition: fade, motion: {duration: 0.8s}}
state: {faded: false}
scripts: {demo: [{wait: 0.1s}, {set: {faded: true}}, {wait: 0.9s}]}
