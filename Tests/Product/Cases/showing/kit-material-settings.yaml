# The Material controls work from the right, make room for larger text, and do not overshoot under reduced motion.
import: lamina/material
platform: android
direction: rtl
textScale: 2
reduceMotion: true
state: {isOn: false, level: 0, name: نور}
layers:
  - {id: toggle, use: Switch, y: 100, with: {value: isOn}, on: {change: {set: {isOn: value}}}}
  - {id: slider, use: Slider, y: 140, with: {value: level}, on: {change: {set: {level: value}}}}
  - {id: field, use: TextField, y: 200, width: 100%, with: {text: "${name}", label: الاسم}}
  - {id: bar, use: NavigationBar}
scripts:
  # The spring of full motion is at its farthest after 0.14 s.
  switch: [{set: {isOn: true}}, {wait: 0.14s}, {expect: toggle.knob.x > 20 and toggle.knob.x <= 24}]
  slider: [{drag: {from: [380, 160], to: [2, 160], hold: 0.2s}}, {expect: level == 1}]
  text: [{expect: field.height - 8 - 48 >= field.caption.y + 0.8 * field.caption.height and bar.height == 64 + safe.bottom}]
