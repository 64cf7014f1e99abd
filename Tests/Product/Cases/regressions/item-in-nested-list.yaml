# A row of an inner list keeps to its item while both lists change.
state: {groups: [{rows: [{n: 1}, {n: 1}]}]}
layers:
  - layout: column
    width: 100
    layers:
      - id: group
        repeat: groups
        layout: column
        layers: [{id: row, repeat: item.rows, height: 40, on: {tap: [{wait: 1s}, {set: {item.n: 10 + index}}]}}]
scripts:
  demo:
    - tap: group[0].row[1]
    - {insert: "groups[0].rows", at: 0, value: {n: 2}}
    - {insert: groups, at: 0, value: {rows: [{n: 3}, {n: 3}, {n: 3}]}}
    - wait: 2s
    - expect: groups[1].rows[2].n == 12 and groups[1].rows[1].n == 1 and groups[0].rows[1].n == 3
