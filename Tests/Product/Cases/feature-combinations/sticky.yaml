layers:
  - id: list
    scroll: vertical
    inset: [20, 0, 0, 0]
    layout: column
    layers: [{id: row, repeat: 40, sticky: "mod(index, 10) == 0", height: 50, fill: "red if mod(index, 10) == 0 else blue"}]
scripts:
  check:
    - {scrollTo: list, y: 220, instant: true}
    - expect: row[0].bounds.y == 20 and row[10].bounds.y == 300
    - wait: 1s
    - {scrollTo: list, y: 480, instant: true}
    - expect: row[0].bounds.y == -10 and row[10].bounds.y == 40
x-checks: [{pixel: [10, 45], is: "#ff0000", args: [--at, 0.5s]}]
