# A gradient as a part's `fill` runs over the part's own box.
size: [100, 100]
layers: [{image: box.svg, parts: {Box: {fill: {colors: ["#0000ff", "#00ff00"]}}}}]
x-checks:
  - {pixel: [50, 50], is: "#00807f", within: 8}
