# Cards of 100, 140 and 180 points snap by their centres, and a knob snaps every 30 points within its bounds.
size: [200, 200]
state: {card: -1, notch: 0}
layers:
  - id: row
    height: 100
    scroll: horizontal
    snap: children
    snapAlign: center
    deceleration: fast
    layout: row
    on: {settle: {set: {card: event.index}}}
    layers: [{repeat: [100, 140, 180, 100, 100], width: item}]
  - {id: knob, frame: [100, 150, 20, 20], drag: {axis: x, x: [-1000, 70], snap: {every: 30}}, on: {settle: {set: {notch: event.index}}}}
scripts:
  slow: [{drag: {from: [150, 50], by: [-90, 0], hold: 0.3s}}, {wait: 2s}, {expect: row.scrollX == 70 and card == 1}]
  flick: [{drag: {from: [150, 50], by: [-85, 0], duration: 0.3s}}, {wait: 3s}, {expect: row.scrollX == 230 and card == 2}]
  notch: [{wheel: 60, at: row}, {wheel: 60, at: row}, {wait: 1s}, {expect: row.scrollX == 230}]
  nudge: [{wheel: 20, at: row}, {wait: 1s}, {expect: row.scrollX == 0}]
  touchpad: [{wheel: 20, at: row}, {wait: 20ms}, {wheel: 20, at: row}, {wait: 1s}, {expect: row.scrollX == 70}]
  every: [{drag: {from: knob, by: [-80, 0], hold: 0.3s}}, {wait: 2s}, {expect: knob.dragX == -90 and notch == -3}]
  bound: [{drag: {from: knob, by: [80, 0], duration: 0.1s}}, {wait: 2s}, {expect: knob.dragX == 60 and notch == 2}]
x-checks: [{warns: ""}]
