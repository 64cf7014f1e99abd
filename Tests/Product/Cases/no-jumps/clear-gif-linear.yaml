# A GIF of a gradient on a clear background.
size: [100, 100]
background: clear
layers:
  - {fill: {colors: [white, green], type: linear}, radius: 20}
  - {frame: [10, 10, 80, 20], radius: 10, fill: blue, animations: [{blur: [0, 8], duration: 1s}]}
x-checks:
  - {run: [export, -o, a.gif]}
