# A list that has no copies left is still counted, inside a component too.
state: {least: 0}
components:
  Row: {height: 10, x: visibleIndex}
  List:
    layers:
      - {id: row, use: Row, repeat: [1, 2, 3], where: item > least, exit: {opacity: [1, 0]}}
      - {id: empty, hidden: row.visibleCount > 0}
layers: [{id: list, use: List}, {id: badge, width: list.row.visibleCount}]
scripts:
  demo:
    - set: {least: 1}
    - expect: list.row.visibleCount == 2 and badge.width == 2 and list.row[2].x == 1 and list.empty.hidden
    - set: {least: 5}
    - expect: list.row.visibleCount == 0 and not list.empty.hidden
    - wait: 1s
    - expect: badge.width == 0
