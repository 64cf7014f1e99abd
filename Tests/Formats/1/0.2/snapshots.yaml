lamina: 1
size: [8, 4]
background: {light: white, dark: black}
layers: [{frame: [0, 0, 4, 4], fill: "#ff0000"}]
scripts:
  demo: [snapshot: first]
