# A press near a small layer goes to it, unless another control's box or a nearer small layer is there.
size: [300, 100]
state: {last: none}
layers:
  - frame: [0, 0, 300, 100]
    on: {tap: {set: {last: row}}}
    layers:
      - {frame: [40, 40, 20, 20], touchTarget: 60, on: {tap: {set: {last: left}}}}
      - {frame: [80, 40, 20, 20], touchTarget: 60, on: {tap: {set: {last: right}}}}
      - {frame: [200, 40, 20, 20], touchTarget: 60, scale: 0.5, on: {tap: {set: {last: scaled}}}}
      - {frame: [105, 56, 44, 44], on: {tap: {set: {last: plain}}}}
scripts:
  demo:
    - {tap: [22, 22]}
    - {expect: last == 'left'}
    - {tap: [18, 50]}
    - {expect: last == 'row'}
    - {tap: [68, 50]}
    - {expect: last == 'left'}
    - {tap: [72, 50]}
    - {expect: last == 'right'}
    - {tap: [110, 70]}
    - {expect: last == 'plain'}
    - {tap: [110, 50]}
    - {expect: last == 'right'}
    - {tap: [223, 50]}
    - {expect: last == 'scaled'}
    - {tap: [227, 50]}
    - {expect: last == 'row'}
