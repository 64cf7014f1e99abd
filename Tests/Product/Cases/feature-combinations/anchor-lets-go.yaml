# Only a scroller that is at its end stays there.
state: {rows: 30}
layers: [{id: list, height: 400, scroll: vertical, scrollAnchor: end, layout: column, layers: [{repeat: rows, height: 40}]}]
scripts:
  check:
    - drag: {from: [100, 100], by: [0, 200], hold: 0.3s}
    - set: {rows: 31}
    - wait: 1s
    - expect: abs(list.scrollY - 600) < 0.1
    - drag: {from: [100, 390], by: [0, -380], hold: 0.3s}
    - wait: 2s
    - set: {rows: 40}
    - wait: 1s
    - expect: list.scrollY == 1200
