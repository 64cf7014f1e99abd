# Fingers, the wheel and the back gesture work from the other side, while a script's points are as seen.
size: [200, 300]
direction: rtl
state: {swiped: none, at: 0}
screens:
  home:
    layers:
      - {id: strip, frame: [0, 0, 200, 50], scroll: horizontal, layers: [{id: far, frame: [600, 0, 50, 50]}]}
      - {id: knob, frame: [30, 60, 40, 40], drag: {axis: x}}
      - {id: label, text: Hi, frame: [0, 110, 200, 40], on: {swipe: {left: {set: {swiped: left}}}, press: {set: {at: event.x}}}}
  detail: {}
scripts:
  scroll: [{drag: {from: [40, 25], by: [100, 0], duration: 0.5s, hold: 0.3s}}, {expect: abs(strip.scrollX - 100) < 0.01 and abs(far.bounds.x + 350) < 0.01}]
  wheel: [{wheel: [-60, 0], at: strip}, {wait: 0.5s}, {expect: strip.scrollX == 60}]
  drag: [{drag: {from: knob, by: [-50, 0], hold: 0.3s}}, {expect: abs(knob.dragX - 50) < 0.01 and abs(knob.bounds.x - 80) < 0.01}]
  swipe: [{drag: {from: [40, 130], by: [100, 0]}}, {expect: swiped == 'left' and at == 160}]
  back: [{push: detail}, {wait: 1s}, {drag: {from: [196, 200], to: [30, 200]}}, {wait: 1s}, {expect: top == 'home'}]
