# A statistics page: bars spring between Week, Month and Year, a line morphs, and the total counts to its value.
# Try: switch tabs while the bars are still moving, tap a bar, and turn the bounce knob in a loop.
scale: 2
import: lamina/ios
background: paper
tokens:
  paper: {light: "#f3f3f9", dark: "#0d0d15"}
  card: {light: white, dark: "#1b1b29"}
  ink: {light: "#191830", dark: "#f4f3ff"}
  soft: {light: "#73728a", dark: "#9897b0"}
  violet: {light: "#6248f0", dark: "#917dff"}
  jade: {light: "#0b9777", dark: "#3ddbb0"}
  periods:
    - name: Week
      total: 42.6
      gain: 12
      top: 12
      labels: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
      bars: [4.2, 6.8, 3.1, 7.4, 5.0, 10.9, 5.2]
      pace: [9.6, 10.1, 9.8, 10.9, 10.5, 11.6, 11.2]
    - name: Month
      total: 168.4
      gain: 8
      top: 50
      labels: [1–7, 8–14, 15–21, 22–28, 29–31]
      bars: [31.5, 38.2, 28.7, 42.6, 27.4]
      pace: [10.4, 9.6, 10.0, 11.3, 10.7, 10.2, 10.8]
    - name: Year
      total: 1583
      gain: 24
      top: 200
      labels: [J, F, M, A, M, J, J, A, S, O, N, D]
      bars: [72, 85, 110, 132, 158, 176, 149, 188, 168, 141, 108, 96]
      pace: [9.2, 9.4, 10.2, 10.0, 10.9, 11.2, 11.7]
state:
  tab: {value: 0, range: [0, 2], step: 1}
  picked: {value: 5, range: [0, 11], step: 1}
  bounce: {value: 0.35, range: [0, 0.7], step: 0.05}
  total: {value: 42.6, motion: {duration: 0.5s, curve: easeOut}}

components:
  Card: {radius: 24, corners: continuous, fill: card, layers: [slot]}
  Bar:
    props: {value: 0, label: "", chosen: false}
    motion: {spring: {duration: 0.4s}}
    layers:
      - frame: [18%, 100% - self.height, 64%, "100% * value / periods[tab].top"]
        radius: [8, 8, 3, 3]
        fill: alpha(violet, 1 if chosen else 0.32)
        motion: {spring: {duration: 0.55s, bounce: bounce}}
        layers:
          - text: ${value}
            frame: [center, -26, fit, fit]
            padding: [3, 7]
            radius: 10
            fill: ink
            color: card
            font: {weight: bold}
            hidden: not chosen
            enter: {opacity: [0, 1], translateY: [6, 0], spring: snappy}
      - {text: "${label}", x: center, y: 100% + 10, color: ink if chosen else soft}
  Curve:
    props: {close: ""}
    path: ${plot(periods[tab].pace, 8, 12, self.width, self.height)} ${close}
    motion: {spring: smooth}

layers:
  - scroll: vertical
    layout: column
    padding: [64, 18, 24, 18]
    gap: 16
    color: ink
    layers:
      - {text: Statistics, font: ios.largeTitle}
      - id: tabs
        use: SegmentedControl
        with: {items: [Week, Month, Year], value: tab}
        on: {change: {set: {tab: value, total: "periods[value].total", picked: "[5, 3, 7][value]"}}}
      - use: Card
        height: 372
        layers:
          - {text: Distance, x: 20, y: 20, font: {size: 15, weight: medium}, color: soft}
          - x: 20
            y: 40
            text:
              - {text: "${format(total, 1 if total < 1000 else 0)}", font: {size: 40, weight: bold, tabular: true}}
              - {text: " km", font: {weight: semibold}, color: soft}
          - text: ↑ ${periods[tab].gain}%
            x: 100% - 20 - self.width
            y: 20
            padding: [5, 10]
            radius: 13
            fill: alpha(jade, 0.14)
            color: jade
            font: {size: 13, weight: semibold}
          - frame: [20, 132, 100% - 68, 196]
            font: {size: 11, weight: medium}
            color: soft
            layers:
              - repeat: 3
                frame: [0, index * 50%, 100%, 1]
                fill: alpha(soft, 0.16)
                layers: [{text: "${periods[tab].top * (1 - index / 2)}", x: 100% + 8, y: center}]
              # There are always twelve bars. Those that a period does not need wait, flat and clear, on the right.
              - id: bar
                repeat: 12
                use: Bar
                with:
                  value: periods[tab].bars[index] if index < count(periods[tab].bars) else 0
                  label: ${periods[tab].labels[index] if index < count(periods[tab].bars) else ''}
                  chosen: picked == index
                x: 100% * min(index / count(periods[tab].bars), 1)
                width: 100% / count(periods[tab].bars) if index < count(periods[tab].bars) else 0
                opacity: 1 if index < count(periods[tab].bars) else 0
                on: {tap: {set: {picked: index}}}
      - use: Card
        height: 212
        layers:
          - {text: Speed, x: 20, y: 20, font: {size: 15, weight: medium}, color: soft}
          - x: 20
            y: 40
            text:
              - {text: "${format(periods[tab].pace[6], 1)}", font: {size: 28, weight: bold, letterSpacing: -0.5}}
              - {text: " km/h", font: {size: 15, weight: semibold}, color: soft}
          - frame: [20, 86, 100% - 40, 108]
            layers:
              - use: Curve
                with: {close: V108 H0 Z}
                fill: {colors: ["alpha(jade, 0.3)", "alpha(jade, 0)"]}
              - {use: Curve, stroke: {width: 3, color: jade, cap: round}}
              - frame: [100% - 7, "(12 - periods[tab].pace[6]) * 25% - 7", 14, 14]
                radius: 7
                fill: card
                border: {width: 3.5, color: jade}
                motion: {spring: smooth}
  - {height: 50, fill: paper}
  - {use: StatusBar}

scripts:
  demo:
    - wait: 1s
    - tap: bar[3]
    - wait: 0.7s
    - tap: tabs.segment[1]
    - wait: 1.3s
    - tap: tabs.segment[2]
    - wait: 1.3s
    - expect: tab == 2 and total == 1583
    - tap: tabs.segment[0]
    - wait: 1.3s
