# Two frames in the form that Figma exports. Half way, the card is at [10, 30, 180, 190], and the photo at [20, 40, 120, 96].
size: [200, 400]
transitions: {even: {match: true, duration: 1s, curve: linear}}
screens: {list: {image: figma-list.svg}, detail: {image: figma-detail.svg}}
scripts: {demo: [{wait: 0.5s}, {push: detail, transition: even}, {wait: 1.5s}]}
x-checks:
  # The card's fill has no id of its own, and is a rectangle in one frame and a path in the other.
  - {pixel: [185, 60], is: white, args: [--at, 1s]}
  - {pixel: [100, 215], is: white, args: [--at, 1s]}
  - {pixel: [100, 250], is: "#f2f2f7", args: [--at, 1s]}
  # The title's outlines are twice their first size, and drawn once: the I spans x = 76 to 80 from y = 112.
  - {pixel: [78, 125], is: black, args: [--at, 1s]}
  # The other card fades, above the one that grows.
  - {pixel: [30, 150], is: "#ffe580", args: [--at, 1s]}
  # The button's gradient stretches with it, from x = 20 to 110, although a group for its shadow has come around it.
  - {pixel: [64, 357], is: "#810080", within: 6, args: [--at, 1s]}
  - {steady: 0.5}
  - {steady: 1.5}
  - {run: [export, -o, a.svg, --strict]}
  - {run: [export, -o, a.json]}
