# No layer follows the pointer here, and its handlers still read where it is.
state: {at: [0, 0]}
layers:
  - id: pad
    on:
      tap: {set: {at: [pointer.x, pointer.y]}}
      key: {space: {set: {at: [pointer.x, pointer.y]}}}
  - {id: mark, frame: ["at[0]", "at[1]", 20, 20], motion: {duration: 0.2s}}
scripts:
  check:
    - tap: [30, 40]
    - wait: 0.3s
    - expect: "mark.x == 30 and mark.y == 40"
    - hover: [200, 300]
    - expect: "mark.x == 30"
    - key: space
    - wait: 0.3s
    - expect: "mark.x == 200 and mark.y == 300"
