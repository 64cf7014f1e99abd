state: {n: 0, skip: true}
layers:
  - {id: a, fill: red, on: {tap: [{wait: 1s, name: later, if: not skip}, {set: {n: n + 1}}]}}
scripts:
  check:
    - tap: a
    - expect: n == 1
    - set: {skip: false}
    - tap: a
    - wait: 0.5s
    - stop: later
    - wait: 2s
    - expect: n == 1
