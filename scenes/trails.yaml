# Three pages of onboarding, whose pictures, dots and colours all follow one scroller, and a sheet at the end.
# Try: drag slowly between the pages, tap a dot, Next or Skip, then Get started.
scale: 2
import: lamina/ios
background: paper
tokens:
  paper: {light: "#fffaf5", dark: "#100f1a"}
  card: {light: white, dark: "#29273d"}
  ink: {light: "#1d1a33", dark: "#f5f3ff"}
  soft: {light: "#6b6880", dark: "#a5a2bd"}
  coral: "#f2603f"
  violet: "#7559f2"
  jade: "#0f9d7c"
  sky: {top: {light: "#ffb98a", dark: "#39246b"}, low: {light: "#fff0d1", dark: "#ff9a6b"}}
  dusk: {top: {light: "#e4dcff", dark: "#5440b8"}, low: {light: "#b3a1ff", dark: "#241c57"}}
  land: {top: {light: "#d5f7e3", dark: "#14574b"}, low: {light: "#93dfc4", dark: "#0b302f"}}
  pages:
    - {title: Find your trail, body: "Thousands of walks, picked by people who know every hill by name."}
    - {title: Plan the day, body: "Weather, daylight and the last bus home, together in one place."}
    - {title: Never lose the way, body: "Maps that stay with you, long after the signal has gone."}

components:
  # In each picture, `away` is 0 while its page is in view, and -1 or 1 once it is a page off.
  Hills:
    props: {away: 0}
    radius: 140
    clip: true
    fill: {colors: [sky.top, sky.low], stops: [0, 0.7]}
    layers:
      - frame: [150, 58, 70, 70]
        radius: 35
        fill: "#fffbea"
        shadow: {color: "#fff3c4", radius: 18}
        translateY: abs(away) * 220
      - repeat: [[40, 74, 62], [66, 92, 44]]
        frame: ["item[0]", "item[1]", "item[2]", 12]
        radius: 6
        fill: alpha(white, 0.6)
        animations: [{translateX: [0, 14], duration: 3s + index * 1s, loop: forever, autoreverse: true}]
      - path: M-120 200L-20 130L30 170L100 108L170 175L225 135L300 190L400 140V280H-120Z
        fill: {light: "#f79470", dark: "#c4577a"}
        translateX: away * 40
      - path: M-120 190Q-30 230 40 195T190 205T400 170V280H-120Z
        fill: {light: "#db5548", dark: "#78356e"}
        translateX: away * -50
      - path: M-120 230Q0 200 110 238T400 215V280H-120Z
        fill: {light: "#742c4f", dark: "#381f4f"}
        translateX: away * -110
  Plan:
    props: {away: 0}
    layers:
      - {radius: 140, fill: {colors: [dusk.top, dusk.low]}}
      - repeat:
          - {icon: wb_sunny, title: Clear skies, note: 18° until evening, tint: "#f5a623"}
          - {icon: hiking, title: Ridge walk, note: 12 km · 4 hours, tint: "#7559f2"}
          - {icon: directions_bus, title: Last bus, note: "18:40 from the inn", tint: "#0f9d7c"}
        frame: [20 + 14 * (index - 1), 32 + index * 76, 240, 64]
        radius: 20
        corners: continuous
        fill: card
        shadow: {color: "#1d0f5530", radius: 12, offset: [0, 8]}
        translateX: away * -70 * index
        rotate: (index - 1) * 2 - away * 14
        layers:
          - frame: [12, 12, 40, 40]
            radius: 13
            fill: item.tint
            layers: [{icon: "${item.icon}", x: center, y: center, color: white}]
          - {text: "${item.title}", x: 64, y: 13, font: {size: 16, weight: semibold}}
          - {text: "${item.note}", x: 64, y: 34, font: {size: 13}, color: soft}
  Map:
    props: {away: 0, route: M72 206C150 226 176 180 132 150S130 70 204 84}
    layers:
      - radius: 140
        clip: true
        fill: {colors: [land.top, land.low]}
        layers:
          - repeat: 6
            frame: [190 - self.width / 2, 90 - self.height / 2, 80 + index * 84, 60 + index * 66]
            radius: 300
            rotate: -30 + index * 6 + away * 50
            border: {width: 1.5, color: "alpha(jade, 0.28)"}
      - {path: "${route}", stroke: {width: 5, color: "alpha(jade, 0.5)", cap: round, dash: [0.1, 11]}}
      - {path: "${route}", stroke: {width: 7, color: jade, cap: round, end: "clamp(1 + away * 1.4, 0, 1)"}}
      - {frame: [63, 197, 18, 18], radius: 9, fill: white, border: {width: 5, color: jade}}
      - frame: [0, 0, 48, 48]
        radius: 24
        fill: jade
        border: {width: 4, color: white}
        shadow: {radius: 8, offset: [0, 4]}
        along: {path: "${route}", progress: "clamp(1 + away * 1.4, 0, 1)"}
        layers: [{icon: flag, x: center, y: center, color: white}]
  Action:
    props: {tint: "#0f9d7c"}
    frame: [28, 100% - 112, 100% - 56, 56]
    radius: 28
    fill: tint
    color: white
    font: {weight: semibold}
    scale: 0.96 if pressed else 1
    motion: {spring: snappy, only: [scale]}
    layers: [slot]

screens:
  intro:
    fill: paper
    color: ink
    layers:
      - id: pager
        scroll: horizontal
        paging: true
        indicator: false
        layers:
          - repeat: pages
            x: index * 100%
            layers:
              - frame: [center, "min(34% - 140, 100% - 605)", 280, 280]
                scale: 1.1 - 0.3 * abs(scroll.page - index)
                opacity: clamp(3 - 3 * abs(scroll.page - index), 0, 1)
                layers:
                  - {use: Hills, hidden: index != 0, with: {away: scroll.page}}
                  - {use: Plan, hidden: index != 1, with: {away: scroll.page - 1}}
                  - {use: Map, hidden: index != 2, with: {away: scroll.page - 2}}
              - frame: [36, "min(60%, 100% - 290)", 100% - 72, fit]
                layout: column
                gap: 12
                opacity: clamp(1 - 1.5 * abs(scroll.page - index), 0, 1)
                layers:
                  - {text: "${item.title}", textAlign: center, font: {size: 31, weight: bold, letterSpacing: -0.6}}
                  - text: ${item.body}
                    textAlign: center
                    font: {lineHeight: 1.45}
                    color: soft
                    translateX: (index * screen.width - scroll.x) * 0.25
      - frame: [center, 100% - 176, fit, 44]
        layout: row
        layers:
          - id: dot
            repeat: 3
            width: 18 + 20 * max(0, 1 - abs(pager.page - index))
            on: {tap: {scrollTo: pager, page: index}}
            layers:
              - frame: [5, center, 100% - 10, 8]
                radius: 4
                fill: mix(alpha(soft, 0.3), next.fill, (parent.width - 18) / 20)
      - id: skip
        text: Skip
        frame: [100% - 84, 54, fit, fit]
        padding: [12, 20]
        color: soft
        opacity: clamp(2 - pager.page, 0, 1)
        on: {tap: {scrollTo: pager, page: 2, spring: {duration: 0.8s}}}
      - id: next
        use: Action
        fill: mix(mix(coral, violet, clamp(pager.page, 0, 1)), jade, clamp(pager.page - 1, 0, 1))
        on:
          tap:
            if: pager.page < 1.5
            scrollTo: pager
            page: round(pager.page) + 1
            else: {present: welcome}
        layers:
          - repeat: [Next, Get started]
            text: ${item}
            x: center
            y: center
            opacity: clamp((pager.page - 1.5) * (index * 8 - 4), 0, 1)
      - {use: StatusBar}
  welcome:
    detents: [0.5]
    fill: card
    color: ink
    layers:
      - frame: [28, 15% - 68, 100% - 56, fit]
        layout: column
        align: center
        gap: 12
        layers:
          - width: 96
            height: 96
            radius: 48
            fill: alpha(jade, 0.16)
            animations: [{scale: [0.4, 1], delay: 0.15s, spring: bouncy}]
            layers:
              - path: M29 50L43 63L68 35
                stroke: {width: 7, color: jade, cap: round, join: round}
                animations: [{stroke.end: [0, 1], delay: 0.35s, duration: 0.35s}]
          - {text: You’re all set, padding: [12, 0, 0, 0], font: {size: 28, weight: bold, letterSpacing: -0.5}}
          - {text: Your first trail is ten minutes away., color: soft}
      - id: done
        use: Action
        y: 50% - 80
        on: {tap: [dismiss, {scrollTo: pager, page: 0}]}
        layers: [{text: Start again, x: center, y: center}]

scripts:
  demo:
    - wait: 0.8s
    - drag: {from: [330, 420], to: [90, 420], duration: 0.7s}
    - wait: 1.2s
    - expect: pager.page == 1
    - tap: next
    - wait: 1.4s
    - tap: next
    - wait: 1.5s
    - expect: top == 'welcome'
    - tap: done
    - wait: 1.4s
    - expect: top == 'intro' and pager.page == 0
  skip:
    - tap: skip
    - wait: 1.5s
    - expect: pager.page == 2
