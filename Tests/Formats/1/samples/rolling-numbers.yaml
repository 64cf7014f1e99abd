# Each digit rolls in a masked column of its own. The line below counts, as its state value has a motion.
size: [390, 420]
scale: 2
background: systemGroupedBackground
import: lamina/ios
state:
  balance: 4096
  change: {value: 0, motion: {duration: 0.8s, curve: easeOut}}

components:
  Digit:
    props: {value: 0, delay: 0}
    width: 42
    height: 84
    mask: {fill: {colors: [clear, black, black, clear], stops: [0, 0.2, 0.8, 1]}}
    layers:
      - id: strip
        translateY: -value * 100%
        motion: {spring: {duration: 0.8s, bounce: 0.18}, delay: delay}
        layers:
          - {repeat: 10, text: "${index}", frame: [0, index * 100%, 100%, 100%], textAlign: center}

layers:
  - frame: [20, 24, 100% - 40, 286]
    radius: 28
    corners: continuous
    fill: {colors: ["#4f46e5", "#a21caf"], from: [0, 0], to: [1, 1]}
    shadow: {color: "#4f46e566", radius: 14, offset: [0, 10]}
    layout: column
    align: center
    justify: center
    gap: 10
    color: white
    layers:
      - {text: SAVINGS, font: {size: 13, weight: semibold, letterSpacing: 1.5}, opacity: 0.7}
      - layout: row
        font: {size: 64, weight: bold, lineHeight: 84, tabular: true}
        layers:
          - {text: $, opacity: 0.6}
          - id: digit
            repeat: 4
            use: Digit
            with: {value: "mod(floor(balance / pow(10, 3 - index)), 10)", delay: (3 - index) * 60ms}
      - id: today
        text: ${'−' if change < -0.005 else '+'}$${format(abs(change), 2)} today
        font: {size: 15, weight: semibold, tabular: true}
        padding: [7, 14]
        radius: 20
        fill: "#fff3"
  - frame: [20, 342, 100% - 40, 50]
    layout: row
    gap: 12
    layers:
      - id: spend
        use: Button
        grow: 1
        with: {title: Spend, icon: remove, style: gray, tint: systemIndigo}
        on: {tap: {if: balance >= 758, set: {balance: balance - 758, change: change - 758}}}
      - id: save
        use: Button
        grow: 1
        with: {title: Save, icon: add, tint: systemIndigo}
        on: {tap: {if: balance < 8500, set: {balance: balance + 1437, change: change + 1437}}}

scripts:
  demo:
    - wait: 0.5s
    - tap: save
    - wait: 1.3s
    - tap: save
    - wait: 0.3s
    - tap: spend
    - wait: 1.5s
    - expect: balance == 6212
