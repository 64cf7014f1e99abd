# A lens that moves over stripes, and over a second pane.
size: [240, 200]
layers:
  - {repeat: 6, frame: [index * 40, 0, 20, 200], fill: "mix(blue, red, index / 5)"}
  - {frame: [20, 130, 200, 50], radius: 25, glass: true}
  - {frame: [40 + 80 * time, 60, 90, 90], radius: 45, glass: {frost: 0}, shadow: {radius: 6}}
scripts: {demo: [{wait: 1s}]}
