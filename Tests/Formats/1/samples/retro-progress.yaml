# Glossy progress bars, after Max Kalik's RetroProgressBar. Tap anywhere to advance them.
size: [390, 560]
scale: 2
background: "${paper}"
state: {progress: 0.15, direct: 0.15, status: Ready}

tokens:
  paper: {light: "#d9d9d9", dark: "#2a2a2e"}

components:
  RetroProgressBar:
    props: {value: 0, tint: systemBlue, cornerRadius: 5, borderWidth: 2}
    radius: cornerRadius
    clip: true
    fill: paper
    innerShadow: {color: "#00000080", radius: 3, offset: [0, 1]}
    layers:
      - id: rim
        radius: cornerRadius
        border: {width: borderWidth / 2, color: {colors: [black if dark else gray, gray if dark else white]}}
      - id: progress
        fill:
          colors: ["lighten(tint, 0.3)", tint, "darken(tint, 0.5)"]
        mask:
          frame: [borderWidth / 2, borderWidth / 2, 100% * value - borderWidth, 100% - borderWidth]
          radius: cornerRadius - borderWidth / 2
          fill: black
        layers:
          - id: shimmer
            width: 100% * value
            fill: {colors: ["#fff0", "#ffffffb3", "#fff0"], from: [0, 0.5], to: [1, 0.5]}
            shadow: {color: white, radius: 5}
            animations:
              - duration: 4.5s
                loop: forever
                group:
                  - {fill.stops: [[-1, -0.5, 0], [1, 1.5, 2]], duration: 1.5s, curve: linear}
                  - {opacity: [1, 0], delay: 1.5s, duration: 0.1s, curve: linear}
          - id: glare
            frame: [(3 + borderWidth) / 2, 0, 100% * value - borderWidth - 3, 50%]
            radius: cornerRadius / 2
            fill: "#ffffff4d"

  Heading:
    props: {title: "", note: ""}
    layout: row
    justify: between
    font: {size: 13, weight: semibold}
    layers:
      - {text: "${title}", color: secondaryLabel}
      - {id: note, text: "${note}", color: label, font: {tabular: true}}

layers:
  - id: page
    height: 100%
    width: 100%
    layout: column
    padding: [28, 24]
    gap: 18
    on:
      tap:
        - {set: {direct: "min(direct + 0.35, 1) if direct < 1 else 0.15", status: Loading…}, instant: true}
        - set: {progress: direct}
          duration: 1s
          curve: easeInEaseOut
          then: {set: {status: "${'Done' if progress == 1 else 'Ready'}"}}
    layers:
      - {text: Retro progress, font: {size: 28, weight: bold, letterSpacing: -0.5}, color: label}
      - {id: animated, use: Heading, with: {title: SET WITH ANIMATION, note: "${status}"}}
      - id: bar
        repeat:
          - {tint: systemBlue, height: 10, radius: 5, border: 2}
          - {tint: systemGreen, height: 16, radius: 8, border: 2}
          - {tint: systemOrange, height: 22, radius: 4, border: 3}
          - {tint: systemPink, height: 30, radius: 15, border: 4}
          - {tint: systemPurple, height: 44, radius: 11, border: 6}
        use: RetroProgressBar
        height: item.height
        with: {value: progress, tint: item.tint, cornerRadius: item.radius, borderWidth: item.border}
      - {height: 6}
      - {use: Heading, with: {title: SET AT ONCE, note: "${round(direct * 100)}%"}}
      - {id: sudden, use: RetroProgressBar, height: 16, with: {value: direct, tint: systemTeal, cornerRadius: 2}}
      - {use: RetroProgressBar, height: 26, with: {value: direct, tint: systemYellow, cornerRadius: 13, borderWidth: 3}}
      - {grow: 1}
      - {text: Tap to advance, textAlign: center, font: {size: 13}, color: secondaryLabel}

scripts:
  demo:
    - wait: 0.4s
    - tap: page
    - wait: 0.5s
    - expect: status == 'Loading…'
    - wait: 1s
    - expect: status == 'Ready'
    - tap: page
    - wait: 1.5s
    - tap: page
    - wait: 1.6s
    - expect: status == 'Done'
