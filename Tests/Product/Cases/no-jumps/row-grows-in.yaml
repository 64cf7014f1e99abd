# A row that enters by its height pushes the rows below it down from where they are.
size: [100, 200]
state: {items: [green, blue]}
layers:
  - layout: column
    width: 100
    layers:
      - {height: 30, fill: black}
      - {id: r, repeat: items, key: "${item}", height: 30, fill: item, motion: {duration: 1s, curve: linear}, enter: {height: [0, 30], duration: 1s, curve: linear}}
scripts: {demo: [{wait: 1s}, {insert: items, at: 0, value: red}, {expect: "r[1].bounds.y == 30"}, {wait: 2s}]}
x-checks:
  - {steady: 1}
