# Spinners and equalisers. Each is one repeated layer whose delay, turn and colour go in steps.
size: [390, 574]
scale: 2
background: "#0c0d14"
state: {playing: true}

components:
  Tile:
    props: {title: ""}
    width: 171
    height: 171
    radius: 26
    corners: continuous
    fill: "#191b28"
    layers:
      - {frame: [center, 26, 96, 96], layers: [slot]}
      - {text: "${title}", y: 138, width: 100%, textAlign: center, font: {size: 13, weight: medium}, color: "#8b90a8"}

layers:
  - use: Tile
    frame: [16, 16, 171, 171]
    with: {title: Spokes}
    layers:
      - repeat: 12
        frame: [center, 6, 7, 24]
        anchor: [0.5, 42 / 24]
        rotate: index * 30
        radius: 3.5
        fill: mix(systemTeal, systemIndigo, abs(index - 6) / 6)
        animations: [{opacity: [1, 0.12], duration: 1s, delay: index / 12 - 1, curve: linear, loop: forever}]
  - use: Tile
    frame: [203, 16, 171, 171]
    with: {title: Chase}
    layers:
      - repeat: 6
        animations: [{rotate: [0, 360], duration: 2s, delay: index * 0.11 - 2, curve: [0.6, 0.1, 0.3, 0.95], loop: forever}]
        layers:
          - {frame: [center, 4, 16, 16], radius: 8, scale: 1 - index * 0.12, fill: "mix(systemYellow, systemPink, index / 5)"}
  - use: Tile
    frame: [16, 203, 171, 171]
    with: {title: Ripple}
    layers:
      - repeat: 4
        radius: 48
        fill: "#30d15822"
        border: {width: 2, color: systemGreen}
        animations: [{scale: [0.12, 1.05], opacity: [1, 0], duration: 2s, delay: index * -0.5, curve: easeOut, loop: forever}]
      - {frame: [center, center, 16, 16], radius: 8, fill: systemGreen}
  - use: Tile
    frame: [203, 203, 171, 171]
    with: {title: Arcs}
    layers:
      - repeat: 3
        path: M48 ${6 + index * 13}a${42 - index * 13} ${42 - index * 13} 0 1 1 -0.01 0
        stroke: {width: 8, cap: round, color: "mix(systemPink, systemPurple, index / 2)"}
        animations:
          - {rotate: [0, 360], duration: 2s, delay: index * -0.25, curve: linear, loop: forever}
          - {stroke.end: [0.1, 0.75], duration: 1s, delay: index * -0.2, curve: easeInOut, autoreverse: true, loop: forever}
  - id: equaliser
    frame: [16, 390, 358, 168]
    radius: 26
    corners: continuous
    fill: "#191b28"
    on: {tap: {set: {playing: not playing}}}
    layers:
      - frame: [0, 22, 100%, 100]
        scaleY: 1 if playing else 0.12
        motion: {spring: snappy}
        layers:
          - repeat: 24
            frame: [24 + index * 13.15, center, 7.5, 8]
            radius: 4
            fill: mix(systemTeal, systemPink, index / 23)
            animations:
              - height: [12, "30 + 70 * sin(20 + index * 6) * (0.65 + 0.35 * sin(index * 140))"]
                duration: 0.5s
                delay: index * -0.137
                curve: easeInOut
                autoreverse: true
                loop: forever
      - text: ${'Equaliser' if playing else 'Paused'}
        frame: [0, 135, 100%, 16]
        textAlign: center
        font: {size: 13, weight: medium}
        color: "#8b90a8"

scripts:
  demo:
    - wait: 2.2s
    - tap: equaliser
    - wait: 0.7s
    - tap: equaliser
    - wait: 0.9s
