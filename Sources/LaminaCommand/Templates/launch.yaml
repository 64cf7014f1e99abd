# A launch video: an app in a phone, on a stage with captions. Export it with
#   lamina export NAME.yaml -o launch.mp4 --touches
# The window shows the app alone. Put your own screens in its place, and rewrite the script.
model: iphone
scale: 1.5
background: "#0e0d1a"
color: white
tokens:
  accent: "#8b7bff"
  mint: "#45e0b0"
  muted: "#ffffff8c"
  settle: {spring: {duration: 0.9s, bounce: 0}}
  captions:
    - {title: "Small steps,\nevery day.", line: Stride keeps your habits in one calm place.}
    - {title: "One tap,\nand it counts.", line: "No forms, no streak anxiety."}
    - {title: "See the week\ntake shape.", line: Your progress moves as you do.}
    - {title: Stride, line: Out now for iPhone.}
state:
  shot: 0
  habits:
    - {name: Morning run, note: 5 km, icon: directions_run, done: true}
    - {name: Read, note: 20 pages, icon: menu_book, done: false}
    - {name: Meditate, note: 10 minutes, icon: self_improvement, done: false}
    - {name: Drink water, note: 6 glasses, icon: local_drink, done: true}
  count: {value: 2, motion: {spring: smooth}}

stage:
  size: [1280, 720]
  fill:
    type: mesh
    columns: 3
    colors: ["#120b33", "#241266", "#5b2bd9", "#0b0a24", "#3a1c9e", "#b14fd8", "#07071a", "#1b1560", "#ff7a8a"]
    points: [[0, 0], [0.5, 0], [1, 0], [0, 0.5], [0.62, 0.45], [1, 0.5], [0, 1], [0.5, 1], [1, 1]]
  scene:
    device: true
    x: 720
    scale: 0.72
    rotateY: -16
    rotateX: 4
    perspective: 1800
    shadow: {color: "#05021699", radius: 36, offset: [0, 40]}
    motion: settle
    variants:
      close: {when: shot == 1, scale: 1.05, translateY: -150, rotateY: -7, rotateX: 0}
      level: {when: shot == 2, scale: 0.78, rotateY: 0, rotateX: 0}
  layers:
    - id: caption
      repeat: captions
      hidden: index != shot
      frame: [110, center, 560, fit]
      layout: column
      gap: 20
      enter: {opacity: [0, 1], translateY: [24, 0], blur: [8, 0], delay: 0.12s, timing: settle}
      exit: {opacity: [1, 0], translateY: [0, -12], duration: 0.2s}
      layers:
        - {text: "${item.title}", font: {size: 68, weight: 700, lineHeight: 1.05, letterSpacing: -2}}
        - {text: "${item.line}", color: "#ffffffb3", font: {size: 24}}

layers:
  - layout: column
    width: 100%
    padding: [72, 20]
    gap: 12
    layers:
      - {text: Thursday, color: muted, font: {size: 15, weight: 500}}
      - {text: Today, font: {size: 34, weight: 700}}
      - id: progress
        height: 270
        radius: 28
        corners: continuous
        fill: {colors: ["#2b2466", "#191733"]}
        layers:
          - {text: "${format(count / 4 * 100, 0)}%", x: 22, y: 18, font: {size: 46, weight: 700, tabular: true}}
          - {text: of today's habits, x: 24, y: 74, color: muted, font: {size: 15}}
          - repeat: [0.55, 0.8, 0.45, "${count / 4}", 0.08, 0.08, 0.08]
            frame: [24 + index * 45, 222 - self.height, 32, 110 * item]
            radius: 9
            fill: mint if index == 3 else accent if index < 3 else alpha(white, 0.14)
          - repeat: [M, T, W, T, F, S, S]
            frame: [24 + index * 45, 232, 32, fit]
            text: ${item}
            textAlign: center
            color: muted
            font: {size: 13}
      - id: habit
        repeat: habits
        layout: row
        align: center
        gap: 14
        padding: 18
        radius: 22
        corners: continuous
        fill: "#1b1a2e"
        scale: 0.97 if pressed else 1
        motion: {spring: snappy}
        on: {tap: {set: {item.done: true, count: count + 1}, if: not item.done}}
        layers:
          - {icon: "${item.icon}", width: 30, height: 30, color: accent}
          - layout: column
            grow: 1
            gap: 2
            layers:
              - {text: "${item.name}", font: {weight: 600}}
              - {text: "${item.note}", color: muted, font: {size: 14}}
          - width: 34
            height: 34
            radius: 17
            border: {width: 2, color: "#ffffff33"}
            motion: {spring: bouncy}
            variants: {done: {when: item.done, fill: mint, border.color: mint}}
            layers:
              - {icon: check, frame: [center, center, 22, 22], color: "#0e0d1a", scale: 1 if item.done else 0, motion: {spring: bouncy}}

scripts:
  demo:
    - wait: 2s
    - set: {shot: 1}
    - wait: 1.2s
    - tap: habit[1]
    - wait: 0.7s
    - tap: habit[2]
    - wait: 0.9s
    - set: {shot: 2}
    - wait: 2.2s
    - set: {shot: 3}
    - wait: 2s
