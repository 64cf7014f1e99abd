# A stage animates with the scene's events, a box of another size scales the scene, and a camera move can be interrupted.
size: [100, 100]
background: red
state: {lit: false}
layers: [{id: dot, frame: [80 if lit else 0, 0, 20, 20], fill: black, motion: {duration: 1s}}]
stage:
  size: [300, 200]
  fill: navy
  scene: {x: 0, y: 0, width: 200}
  layers: [{id: bar, frame: [200, 0, 100, 200 if lit else 0], fill: lime, motion: {duration: 1s, curve: linear}}]
scripts:
  demo: [{set: {lit: true}}, {camera: dot, scale: 2}, {wait: 0.2s}, {camera: [50, 0, 50, 50], spring: bouncy}, {wait: 0.3s}, {expect: bar.height == 100}, {wait: 1.5s}]
x-checks:
  - {pixel: [195, 195], is: red}
  - {pixel: [250, 90], is: lime, args: [--at, 0.5s]}
  - {pixel: [250, 110], is: navy, args: [--at, 0.5s]}
  - {pixel: [125, 75], is: black, args: [--at, 2s]}
  - {pixel: [115, 75], is: red, args: [--at, 2s]}
  - {pixel: [250, 190], is: white, args: [--background, white]}
  - {steady: 0.2}
  - {run: [export, -o, a.svg, --strict], says: 300 × 200}
  - {run: [handoff, --to, swiftui], never: bar}
