# A Dynamic Island that splits in two, and a glass button that opens into three. Both melt, by `merge`. Tap anywhere.
size: [390, 520]
scale: 2
state: {open: false}
layers:
  - {image: art/coast.svg, frame: [0, 0, 100%, 100%], on: {tap: {set: {open: not open}}}}
  - merge: 20
    fill: black
    layers:
      - {frame: [132, 30, 126, 38], radius: 19, variants: {open: {when: open, x: 88, width: 160}}, motion: {spring: bouncy}, layers: [{icon: call, x: 10, y: 7, color: systemGreen}]}
      - {frame: [266 if open else 220, 30, 38, 38], radius: 19, motion: {spring: {duration: 0.8s, bounce: 0.35}}, layers: [{icon: timer, x: 7, y: 7, color: orange}]}
  - merge: 36
    glass: {frost: 1, tint: "#fff3"}
    shadow: {color: "#0004", radius: 10, offset: [0, 8]}
    layers:
      - repeat: [edit, add, favorite]
        frame: [153 + (index - 1) * 116 if open else 153, 330, 84, 84]
        radius: 42
        motion: {spring: {duration: 0.9s, bounce: 0.3}}
        layers: [{icon: "${item}", frame: [24, 24, 36, 36], color: white, scale: 1 if open or index == 1 else 0, motion: {spring: snappy, delay: 0.12s if open else 0}}]
scripts:
  demo: [{tap: [195, 372]}, {wait: 1.4s}, {expect: open}, {tap: [195, 372]}, {wait: 1.4s}]
