# Steps that go by `progress` may also be measured from where the layer is.
state: {p: 1}
sequences: {nudge: {progress: p, steps: [{to: {box: {x: box.x + 50}}}, {to: {box: {x: box.x + 5}}}]}}
layers: [{id: box, frame: [10, 20, 20, 20], fill: blue}]
scripts: {demo: [{wait: 0.1s}, {expect: box.x == 65}]}
