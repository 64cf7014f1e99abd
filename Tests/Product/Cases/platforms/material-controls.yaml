# Each control of the Material kit tells of a change, and takes its colours from the seed.
platform: android
import: lamina/material
tokens: {material: {seed: "#00796b"}}
state: {flag: false, level: 0, name: "", tab: 0, asking: false, answer: -1}
screens:
  home:
    layout: column
    align: start
    layers:
      - {id: toggle, use: Switch, with: {value: flag}, on: {change: {set: {flag: value}}}}
      - {id: chip, use: Chip, with: {value: flag}, on: {change: {set: {flag: value}}}}
      - {id: slider, use: Slider, width: 204, with: {value: level}, on: {change: {set: {level: value}}}}
      - {id: field, use: TextField, width: 200, with: {text: "${name}", style: outlined}}
      - {id: ask, use: Button, on: {tap: {set: {asking: true}}}}
      - {id: card, use: Card, width: 200, layers: [{use: LoadingIndicator}], on: {tap: {present: menu}}}
      - {id: bar, use: NavigationBar, absolute: true, with: {value: tab}, on: {change: {set: {tab: value}}}}
      - id: dialog
        use: Dialog
        with: {shown: asking, buttons: [Cancel, OK]}
        on: {choose: {set: {answer: value, asking: false}}, cancel: {set: {asking: false}}}
  menu: {use: BottomSheet, layers: [{id: row, use: ListItem}]}
scripts:
  switches: [{tap: toggle}, {expect: flag}, {wait: 1s}, {tap: chip}, {expect: not flag}]
  slider: [{drag: {from: slider, by: [50, 0]}}, {expect: abs(level - 0.75) < 0.01}]
  field: [{tap: field}, {type: Hi}, {wait: 1s}, {expect: name == 'Hi' and field.caption.scale == 0.75}]
  bar: [{tap: "bar.tab[1]"}, {expect: tab == 1}]
  dialog: [{tap: ask}, {wait: 1s}, {tap: "dialog.choice[1]"}, {expect: answer == 1 and not asking}]
  outside: [{tap: ask}, {wait: 1s}, {tap: [20, 20]}, {expect: answer == -1 and not asking}]
  sheet:
    - {tap: card}
    - {wait: 1s}
    - {expect: abs(row.bounds.y + row.height + safe.bottom - 844) < 0.01}
    - {drag: {from: [385, 400], by: [-200, 0]}}
    - {wait: 1s}
    - {expect: top == 'home'}
  seed: [{expect: abs(hue(ask.fill) - hue(material.seed)) < 5}]
x-checks: [{warns: ""}]
