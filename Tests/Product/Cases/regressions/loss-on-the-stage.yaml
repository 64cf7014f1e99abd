# A warning about a layer of the stage names that layer, and not the whole scene.
size: [40, 40]
layers: [{fill: red}]
stage:
  size: [120, 80]
  layers: [{id: badge, frame: [10, 10, 60, 40], glass: true}]
x-checks:
  - {run: [export, --to, 0.1s, -o, a.json], says: "'badge' has glass", never: the scene has}
