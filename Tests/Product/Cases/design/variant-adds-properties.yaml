# What only a variant sets has its default, inherited or automatic value while the variant is off.
size: [300, 300]
color: navy
font: {size: 10}
state: {lit: false}
layers:
  - id: card
    frame: [20, 20, 100, 100]
    motion: {duration: 1s, curve: linear}
    variants:
      lit: {when: lit, fill: {colors: [red, lime, blue]}, border: {color: black, width: 8}, shadow: [{radius: 4}, {radius: 9}], radius: [0, 10, 20, 30]}
  - layout: column
    frame: [0, 150, 200, fit]
    layers:
      - {id: label, text: Hello, font: {lineHeight: 1}, motion: {duration: 1s, curve: linear}, variants: {lit: {when: lit, color: white, font.size: 30}}}
      - {id: stretched, height: 10, variants: {lit: {when: lit, width: 50}}}
  - {id: pane, frame: [150, 20, 100, 100], variants: {lit: {when: lit, glass: true, drag: {axis: x}, maxWidth: 40}}}
scripts:
  demo:
    - expect: label.color == navy and label.height == 10 and stretched.width == 200
    - expect: pane.glass.amount == 0 and pane.width == 100 and not pane.drag.enabled
    - wait: 0.1s
    - set: {lit: true}
    - wait: 0.5s
    - expect: abs(card.border.width - 4) < 0.01 and abs(label.font.size - 20) < 0.01 and stretched.width == 50
    - expect: pane.glass.amount == 1 and pane.width == 40 and pane.drag.enabled
    - wait: 0.6s
x-checks:
  - {pixel: [22, 70], is: white}
  - {pixel: [18, 70], is: white}
  - {pixel: [70, 70], is: lime, within: 8, args: [--at, 1.2s]}
