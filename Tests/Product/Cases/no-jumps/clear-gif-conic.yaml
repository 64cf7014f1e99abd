# The same with a conic gradient.
size: [100, 100]
background: clear
layers:
  - {fill: {colors: [blue, gold, teal], type: conic}, radius: 20}
  - {frame: [10, 10, 80, 50], radius: 10, fill: gold, animations: [{blur: [0, 8], duration: 1s}]}
x-checks:
  - {run: [export, -o, a.gif]}
