# Three uses of `preserve3D`: a card whose parts float as it follows the pointer, a ring that you drag, and a wheel picker.
scale: 2
background: "#0b0b12"
color: white

layers:
  - frame: [0, 50, 100%, 280]
    let: {u: self.pointer.x / 195 - 1 if hovered else 0, v: self.pointer.y / 140 - 1 if hovered else 0}
    layers:
      - frame: [center, center, 320, 200]
        radius: 20
        preserve3D: true
        perspective: 700
        rotateY: u * 28
        rotateX: -v * 22
        fill: {type: mesh, columns: 2, colors: ["oklch(0.7, 0.17, 330 + u * 60)", "#4636c8", "#1d1550", "oklch(0.75, 0.13, 210 + v * 60)"]}
        border: {width: 1, color: "#fff5"}
        motion: {spring: {duration: 0.5s, bounce: 0.2}}
        layers:
          - {text: PRISM, x: 26, y: 24, font: {size: 20, weight: 800, letterSpacing: 4}, translateZ: 24}
          - {text: "•••• 4021", x: 30, y: 140, font: {size: 26, weight: 600}, translateZ: 48}
  - id: ring
    frame: [0, 335, 100%, 240]
    preserve3D: true
    perspective: 700
    rotateX: -16
    translateZ: -90
    drag: {axis: x, moves: false, snap: {every: 150}}
    layers:
      - repeat: 8
        let: {angle: index * 45 + ring.dragX * 0.3}
        frame: [center, center, 112, 140]
        radius: 14
        fill: {colors: ["hsl(200 + index * 24, 0.95, 0.68)", "hsl(225 + index * 24, 0.75, 0.45)"]}
        anchorZ: 160
        translateZ: 160
        rotateY: angle
        dim: 0.3 * (1 - cos(angle))
        layers: [{text: "${index + 1}", x: center, y: center, font: {size: 44, weight: bold}, opacity: 3 * cos(angle)}]
  - {frame: [40, 692, 310, 36], radius: 9, fill: "#fff2"}
  - id: wheel
    frame: [40, 610, 310, 200]
    preserve3D: true
    perspective: 500
    drag: {axis: y, moves: false, y: [-108, 108], snap: {every: 36}}
    layers:
      - repeat: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
        let: {angle: (3 - index - wheel.dragY / 36) * 20}
        text: ${item}
        x: center
        y: center
        font: {size: 23}
        anchorZ: 103
        rotateX: angle
        opacity: "remap(abs(angle), [0, 20, 90], [1, 0.5, 0])"

scripts:
  demo:
    - {hover: [330, 110]}
    - {hover: [60, 270], duration: 1.2s}
    - drag: {from: [300, 470], by: [-200, 0], duration: 0.5s}
    - {wait: 0.8s}
    - drag: {from: [195, 760], by: [0, -60], duration: 0.5s, hold: 0.1s}
    - {wait: 1s}
    - {expect: abs(wheel.dragY + 72) < 1}
