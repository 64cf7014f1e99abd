# Cells slide to their new places, also when the grid's own width eases.
size: [200, 200]
state: {wide: false}
layers:
  - {layout: grid, columns: {min: 45}, gap: 4, width: 200 if wide else 100, motion: &m {duration: 1s}, layers: [{repeat: 6, aspectRatio: 2, fill: red, motion: *m}]}
  - {layout: row, wrap: true, y: 100, gap: 4, width: 200 if wide else 100, motion: *m, layers: [{repeat: 6, width: 40, height: 20, fill: blue, motion: *m}]}
scripts: {check: [{wait: 1s}, {set: {wide: true}}, {wait: 0.5s}, {set: {wide: false}}, {wait: 2s}]}
x-checks: [{steady: 1}, {steady: 1.5}, {steady: 2}, {steady: 2.5}]
