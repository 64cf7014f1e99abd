# A part in a group at half opacity flies at half opacity, and keeps its round corners as its box changes.
size: [200, 200]
transitions: {still: {duration: 1s, curve: linear}}
screens:
  a: {image: faint-small.svg, parts: {Card: {shared: card}}}
  b: {image: faint-large.svg, parts: {Panel: {shared: card}}}
scripts: {demo: [{wait: 0.5s}, {push: b, transition: still}, {wait: 1.5s}]}
x-checks:
  - {pixel: [60, 100], is: "#808080", args: [--at, 1s]}
  - {pixel: [3, 3], is: white, args: [--at, 1s]}
  - {pixel: [2, 22], is: "#808080", args: [--at, 1s]}
  - {pixel: [60, 125], is: white, args: [--at, 1s]}
  - {steady: 1.5}
