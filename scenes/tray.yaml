# A floating tray that changes its content and height in steps. One button travels through all of them, by its variants.
# Press I and click that button to see them on the canvas.
scale: 2
background: "#f6f6f7"
tokens:
  soft: "#8e8e93"
  well: "#f4f5f7"
  blush: "#fff0f0"
  blue: "#2aa9ff"
  red: "#ff3b47"
  move: {spring: {duration: 0.38s, bounce: 0.12}}
x-swap:
  - &swapIn {opacity: [0, 1], scale: [0.94, 1], blur: [4, 0], duration: 0.27s, curve: [0.26, 0.08, 0.25, 1]}
  - &swapOut {opacity: [1, 0], scale: [1, 0.94], blur: [0, 4], duration: 0.15s}
state:
  open: false
  step: {oneOf: [options, key, remove], default: options}
components:
  Option:
    props: {title: Option, glyph: lock, tint: "#1c1c1e", back: "#f4f5f7"}
    layout: row
    align: center
    gap: 14
    height: 52
    padding: [0, 16]
    radius: 16
    corners: continuous
    fill: back
    color: tint
    scale: 0.96 if pressed else 1
    motion: {spring: snappy}
    layers:
      - {icon: "${glyph}", width: 22, height: 22}
      - {text: "${title}", font: {weight: 600}}
layers:
  - {text: Wallet, x: 24, y: 70, font: {size: 30, weight: bold}}
  - id: card
    frame: [24, 124, 100% - 48, 200]
    radius: 26
    corners: continuous
    fill: {colors: ["#35b6ff", "#5b6cff"], from: [0, 0], to: [1, 1]}
    color: white
    on: {tap: {set: {open: true, step: options}}}
    layers:
      - {text: Savings, x: 22, y: 20, font: {weight: 600}}
      - {text: "$12,480.20", x: 22, y: 136, font: {size: 36, weight: bold}}
      - {icon: more_horiz, x: 100% - 46, y: 18}
  - {id: veil, fill: "#0005", hidden: not open, enter: {opacity: [0, 1]}, exit: {opacity: [1, 0]}, on: {tap: {set: {open: false}}}}
  - id: tray
    frame: [16, 100% - self.height - 24, 100% - 32, fit]
    translateY: 0 if open else self.height + 40
    layout: column
    padding: 24
    radius: 36
    corners: continuous
    clip: true
    fill: white
    motion: move
    drag: {axis: y, y: [0, 600], snap: [0]}
    on: {release: {set: {open: false}, if: drag.y > 80}}
    layers:
      - id: options
        hidden: step != 'options'
        enter: *swapIn
        exit: *swapOut
        layout: column
        gap: 12
        layers:
          - {text: Options, font: {size: 19, weight: 600}, height: 40}
          - {id: key, use: Option, with: {title: View Private Key, glyph: lock}, on: {tap: {set: {step: key}}}}
          - {use: Option, with: {title: View Recovery Phrase, glyph: article}, on: {tap: {set: {step: key}}}}
          - {height: 52}
      - id: secret
        hidden: step != 'key'
        enter: *swapIn
        exit: *swapOut
        layout: column
        gap: 16
        layers:
          - {icon: key, width: 44, height: 44, color: soft}
          - {text: Private Key, font: {size: 22, weight: 600}}
          - {text: Your private key is used to back up your wallet. Keep it secret and secure at all times., color: soft}
          - {height: 1, fill: well}
          - repeat: [{glyph: shield, line: Keep your private key safe}, {glyph: visibility_off, line: Don't share it with anyone}, {glyph: block, line: "If you lose it, we can't recover it"}]
            layout: row
            gap: 12
            align: center
            color: soft
            layers: [{icon: "${item.glyph}"}, {text: "${item.line}", font: {size: 15, weight: 500}}]
          - {height: 60}
      - id: sure
        hidden: step != 'remove'
        enter: *swapIn
        exit: *swapOut
        layout: column
        gap: 16
        layers:
          - {icon: error_outline, width: 44, height: 44, color: red}
          - {text: "Are you sure?", font: {size: 22, weight: 600}}
          - {text: "You haven't backed up your wallet yet. If you remove it, you could lose access forever.", color: soft}
          - {height: 60}
      - id: cancel
        absolute: true
        frame: [24, 100% - 76, 148, 52]
        radius: 26
        fill: well
        motion: move
        on: {tap: {set: {step: options}}}
        layers: [{text: Cancel, x: center, y: center, font: {size: 18, weight: 600}}]
        variants:
          options: {when: step == 'options', opacity: 0, scale: 0.8}
      - id: action
        absolute: true
        frame: [24, 100% - 76, 310, 52]
        radius: 16
        fill: blush
        color: red
        clip: true
        motion: move
        on: {tap: {set: {step: remove}}}
        variants:
          confirm: {when: step != 'options', x: 186, width: 148, radius: 26, fill: red, color: white}
          key: {when: step == 'key', fill: blue}
          down: {when: pressed, scale: 0.96}
        layers:
          - icon: warning
            frame: [16, center, 22, 22]
            motion: move
            variants:
              confirm: {when: step != 'options', opacity: 0, scale: 0.4}
          - text: Remove Wallet
            x: 52
            y: center
            font: {size: 17, weight: 600}
            contentTransition: roll
            motion: move
            variants:
              confirm: {when: step != 'options', text: Remove, x: center}
              key: {when: step == 'key', text: Reveal}
      - id: close
        absolute: true
        frame: [100% - 56, 20, 32, 32]
        radius: 16
        fill: well
        on: {tap: {set: {open: false}}}
        layers: [{icon: close, frame: [center, center, 18, 18], color: soft}]
scripts:
  demo:
    - wait: 0.3s
    - tap: card
    - wait: 0.9s
    - tap: key
    - wait: 0.9s
    - expect: action.fill == blue and action.width == 148
    - tap: cancel
    - wait: 0.9s
    - tap: action
    - wait: 0.9s
    - tap: cancel
    - wait: 0.9s
    - drag: {from: [195, 570], by: [0, 160]}
    - wait: 0.8s
    - expect: not open
