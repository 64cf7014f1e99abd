# A shared pane keeps its path's shape while it flies: the corner of its box stays untouched.
size: [200, 120]
screens:
  first:
    fill: blue
    layers: [{shared: pane, frame: [10, 10, 180, 100], path: M0 0H180L90 100Z, glass: {tint: red, light: 0}}]
  second:
    fill: blue
    layers: [{shared: pane, frame: [10, 14, 180, 100], path: M0 0H180L90 100Z, glass: {tint: red, light: 0}}]
scripts:
  demo: [{push: second, transition: fade}, {wait: 1s}]
x-checks:
  - {pixel: [100, 45], is: "#ff0000", within: 80, args: [--at, 0.12s]}
  - {pixel: [25, 100], is: "#0000ff", args: [--at, 0.12s]}
