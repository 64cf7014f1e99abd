# With no key, in a list that scrolls under the finger.
size: [100, 300]
state: {rows: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}
layers:
  - {id: list, scroll: vertical, layout: column, layers: [{id: row, repeat: rows, reorder: true, height: 50, fill: "rgb(item * 25, 0, 99)"}]}
scripts:
  check:
    - drag: {from: [50, 25], path: [[600ms, 0, 0], [100ms, 0, 2], [100ms, 0, 255]], hold: 1.2s}
    - wait: 1s
    - expect: rows[9] == 0 and rows[0] == 1 and list.scrollY == 200 and row[9].bounds.y == 250
x-checks: [{steady: 0.5}, {steady: 2}]
