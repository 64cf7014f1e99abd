# A sheet rises and sinks over a grid of photos, which shrinks and dims behind it.
scale: 2
background: black
layers:
  - fill: white
    clip: true
    radius: 12 * (0.5 - 0.5 * cos(time * 180))
    scale: 1 - 0.08 * (0.5 - 0.5 * cos(time * 180))
    dim: 0.3 * (0.5 - 0.5 * cos(time * 180))
    layers:
      - {repeat: 21, image: photo.jpg, frame: ["mod(index, 3) * 131", floor(index / 3) * 121, 128, 118]}
  - frame: [0, 844 - 460 * (0.5 - 0.5 * cos(time * 180)), 100%, 480]
    radius: 16
    fill: white
    shadow: {color: "#0004", radius: 12}
    layers:
      - {text: Share 21 photos, frame: [20, 24, 300, 30], font: {size: 22, weight: 700}}
      - repeat: 6
        frame: [16, 76 + index * 60, 100% - 32, 52]
        radius: 12
        fill: systemGray6
        layers: [{text: "Album ${index + 1}", frame: [16, 15, 200, 22]}]
scripts:
  run: [wait: 4s]
