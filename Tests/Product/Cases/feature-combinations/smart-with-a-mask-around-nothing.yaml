# A masked group whose content is scaled to nothing has no bounds, and draws nothing.
size: [40, 40]
background: white
screens: {a: {image: masked-nothing.svg}, b: {image: masked-nothing.svg}}
scripts: {demo: [{wait: 0.5s}, {push: b, transition: smart}, {wait: 1s}]}
x-checks:
  - {pixel: [14, 9], is: white, args: [--at, 0.6s]}
  - {pixel: [20, 35], is: red, args: [--at, 0.6s]}
