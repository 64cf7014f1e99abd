# The digit that stays does not move or dim.
size: [200, 60]
state: {n: 18}
layers: [{text: "${n}", x: 10, font: {size: 48, weight: 900, tabular: true}, contentTransition: roll, motion: {duration: 1s}}]
scripts: {check: [{wait: 1s}, {set: {n: 19}}, {wait: 0.5s}, {set: {n: 120}}, {wait: 2s}]}
x-checks: [{steady: 1}, {steady: 1.5}, {steady: 2}, {steady: 2.5}, {pixel: [29, 30], is: "#000000", args: [--at, 1.3s]}]
