state:
  user: {name: Ada, tags: [a]}
  groups: [{rows: [{n: 1}, {n: 2}]}, {rows: [{n: 3}]}]
components: {Counter: {props: {entry: {n: 0}}, height: 40, on: {tap: {set: {entry.n: entry.n * 10}}}}}
layers:
  - id: group
    repeat: groups
    y: index * 100
    layers: [{id: row, repeat: item.rows, where: item.n > 1, use: Counter, with: {entry: item}, y: index * 40}]
scripts:
  check:
    - tap: group[0].row[1]
    - expect: groups[0].rows[1].n == 20 and groups[1].rows[0].n == 3
    - set: {user.name: Bo, "groups[0].rows[0].n": 7, "groups[1].rows[0].n": 8}
    - {insert: user.tags, value: b}
    - expect: user.name == 'Bo' and count(user.tags) == 2 and groups[1].rows[0].n == 8 and group[0].row[0].y == 0
