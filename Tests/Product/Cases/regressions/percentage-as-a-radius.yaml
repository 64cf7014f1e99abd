# A percentage in these keys is not of any size, as it is in CSS, so the corner would silently stay square.
layers:
  - {frame: [0, 0, 80, 80], radius: 50%, fill: red}
  - {layout: row, padding: [0, 10%], layers: [{width: 40, height: 40, radius: self.height * 50%}]}
x-checks:
  - {warns: "in 'radius', 50% is 0.5 points"}
  - {warns: "in 'padding', 10% is 0.1 points"}
