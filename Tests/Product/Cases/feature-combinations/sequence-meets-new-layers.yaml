# A step moves the layers that an earlier step has brought.
state: {rows: 0}
sequences:
  load: [{set: {rows: 2}}, {from: {row: {opacity: 0}}, duration: 1s, curve: linear, stagger: 0.5s}, {push: next}, {to: {next/mark: {x: 70}}}]
screens:
  home: {layers: [{id: row, repeat: rows, height: 10, fill: red}]}
  next: {layers: [{id: mark, width: 10, fill: red}]}
scripts:
  check:
    - play: load
    - wait: 0.75s
    - expect: row[0].opacity == 0.75 and row[1].opacity == 0.25
    - wait: 2s
    - expect: top == 'next' and mark.x == 70
