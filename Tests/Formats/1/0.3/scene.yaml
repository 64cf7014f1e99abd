lamina: 1
model: iphone-se
platform: android
direction: ltr
textScale: 1.5
reduceMotion: false
matrix: {appearance: [light, dark]}
data: {rows: rows.json}
state:
  step: {oneOf: [options, confirm], default: options}
  clicks: 0
transition: smart
stage:
  size: [800, 450]
  fill: navy
  scene: {x: 400, y: center, scale: 0.5}
screens:
  home:
    layers:
      - id: action
        frame: [20, 40, 100, 40]
        fill: blue
        cursor: hand
        touchTarget: 48
        on: {tap: {set: {step: confirm}}, rightClick: {set: {clicks: clicks + 1}}}
        variants:
          confirm: {when: step == 'confirm', x: 120, fill: red, motion: {duration: 0.2s, curve: linear}}
      - id: list
        frame: [0, 100, 200, 100]
        scroll: vertical
        snap: children
        layout: column
        layers: [{id: row, repeat: rows, width: 200, height: item.height, text: "${item.name}", verticalAlign: center}]
      - id: drops
        frame: [0, 220, 200, 60]
        merge: 20
        fill: {type: mesh, columns: 2, colors: [red, lime, blue, white]}
        layers: [{frame: [0, 0, 60, 60], radius: 30}, {frame: [64, 0, 60, 60], radius: 30}]
      - id: space
        frame: [0, 300, 100, 100]
        perspective: 200
        preserve3D: true
        layers: [{id: near, frame: [25, 25, 50, 50], fill: green, translateZ: 100}]
      - {id: dial, frame: [0, 420, 40, 40], fill: gray, drag: {snap: {every: 50}}}
      - {id: photo, frame: [200, 500, 100, 100], fill: orange, on: {tap: [push: detail, {camera: [0, 0, 200, 200]}]}}
  detail:
    layers: [{id: photo, frame: [0, 0, 300, 300], fill: purple}]
scripts:
  demo:
    - marker: start
    - tap: action
    - snapshot: {name: confirm, over: 0.2s}
