# A handler that has removed its own item may still use its `index` in another list.
state: {names: [a, b, c], ages: [1, 2, 3], last: ""}
layers:
  - id: row
    repeat: names
    frame: [0, index * 50, 100, 50]
    on: {tap: [{remove: names, at: index}, {remove: ages, at: index}, {set: {last: "${item}"}}]}
scripts: {demo: [{tap: "row[1]"}, {expect: "names[1] == 'c' and ages[1] == 3 and last == 'b'"}]}
