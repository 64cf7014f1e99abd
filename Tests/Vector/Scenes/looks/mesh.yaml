# A still mesh in a box, and one that moves in a path.
size: [240, 200]
layers:
  - {frame: [10, 10, 220, 70], radius: 20, fill: {type: mesh, columns: 2, colors: [red, gold, blue, lime]}}
  - frame: [10, 90, 220, 100]
    path: M0 0H220L180 100H40Z
    fill:
      type: mesh
      columns: 3
      colors: [red, gold, lime, navy, "mix(white, black, time)", teal, blue, pink, black]
      points: [[0, 0], [0.5, 0], [1, 0], [0, 0.5], [0.5 + sin(time * 360) / 4, 0.5], [1, 0.5], [0, 1], [0.5, 1], [1, 1]]
scripts: {demo: [{wait: 1s}]}
