# A copy names itself in `dragTo`, as it can name its child.
size: [100, 150]
layers:
  - {id: r, repeat: 3, frame: [0, index * 50, 100, 48], fill: red, drag: {axis: x}, on: {tap: {dragTo: r, x: -50}}}
scripts: {demo: [{tap: "r[1]"}, {wait: 1.5s}, {expect: "r[1].dragX == -50 and r[0].dragX == 0"}]}
