# What the system draws over an app, in the look of the scene's `platform`. Both kits have these.
components:
  StatusBar:
    x-summary: "The clock, the signal and the battery, in the safe area at the top."
    props: {clock: "9:41", tint: label}
    height: safe.top
    color: tint
    font: {scales: false}
    let:
      # A screen without a cutout has a low bar. On a phone, its clock is in the middle.
      isLow: safe.top < 30
      isCentered: isLow and self.width < 600
      # Beside an island, everything is level with it.
      lift: safe.top / 2 - 26 if isLow else 6 if model == 'iphone-max' else safe.top - 47
      inset: -18 if isCentered else -10 if isLow else 22 if model == 'iphone-max' else 0
      signal: 8 if isCentered else self.width - 99 - inset
    layers:
      - hidden: platform == 'android' or safe.top == 0
        layers:
          - text: ${clock}
            frame: [center if isCentered else -10 if isLow else 20 + inset, 15 + lift, 80, 22]
            textAlign: center
            font: {size: 12.5 if isLow else 16.5, weight: 600, letterSpacing: -0.25, lineHeight: 22}
          - repeat: 4
            frame: [signal + index * 5, 27.5 + lift - index * 2.4, 3.2, 4.2 + index * 2.4]
            radius: 1
            fill: tint
          - frame: [signal + 25, 20 + lift, 16, 12]
            path: M1.2 4.2a9.8 9.8 0 0 1 13.6 0M4 7.1a5.8 5.8 0 0 1 8 0
            stroke: {color: tint, width: 2, cap: round}
            layers: [{path: M8 11.9l-2.2-2.3a3.2 3.2 0 0 1 4.4 0z, fill: tint}]
          - frame: [100% - 51 - inset, 20 + lift, 24, 12]
            radius: 3.8
            border: {color: "alpha(tint, 0.4)"}
            layers:
              - {frame: [2, 2, 20, 8], radius: 2, fill: tint}
              - {frame: [25, 4, 1.4, 4], radius: [0, 1, 1, 0], fill: "alpha(tint, 0.4)"}
      - hidden: platform != 'android' or safe.top == 0
        layout: row
        align: center
        gap: 5
        padding: [3, 24, 0, 24]
        frame: [0, 0, 100%, 100%]
        layers:
          - {text: "${clock}", grow: 1, font: {size: 14, weight: 500}}
          - {width: 17, height: 13, path: M8.5 13L0 3a13.5 13.5 0 0 1 17 0z, fill: tint}
          - {width: 13, height: 13, path: M13 0V13H0z, fill: tint, scaleX: -1 if direction == 'rtl' else 1}
          - {width: 11, height: 14, path: M5.5 0h3v1.4H10q1 0 1 1V13q0 1-1 1H4q-1 0-1-1V2.4q0-1 1-1H5.5z, fill: tint}

  Keyboard:
    x-summary: A keyboard that rises while a field has the focus, and types into it. Other layers follow it by its id, as `keys.top`.
    props:
      returnKey: return
      # Letters, digits and symbols, each in three rows.
      sheets:
        - - [q, w, e, r, t, y, u, i, o, p]
          - [a, s, d, f, g, h, j, k, l]
          - [z, x, c, v, b, n, m]
        - - ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"]
          - ["-", "/", ":", ";", "(", ")", "$", "&", "@", "\""]
          - &marks [".", ",", "?", "!", "'"]
        - - ["[", "]", "{", "}", "#", "%", "^", "*", "+", "="]
          - ["_", "\\", "|", "~", "<", ">", "€", "£", "¥", "•"]
          - *marks
    state: {isShifted: false, sheet: 0}
    let:
      pitch: self.width / 10
      isAndroid: platform == 'android'
      plain: ('#36363b' if isAndroid else '#6b6b6d') if dark else white
      muted: ('#46464f' if dark else '#d9dae3') if isAndroid else plain if platform == 'ios26' else '#464648' if dark else '#abb1ba'
    frame: [0, 100% - (self.height if editing else 0), 100%, 257 + safe.bottom]
    keyboard: true
    # The keys keep their places and their size, whatever the app's direction and text.
    direction: ltr
    fill: ('#1b1b1f' if dark else '#eeeef4') if isAndroid else '#2b2b2d' if dark else '#e1e2e7' if platform == 'ios26' else '#d1d4da'
    radius: [&top 24 if platform == 'ios26' else 0, *top, 0, 0]
    color: label
    font: {size: 16, weight: 400, letterSpacing: -0.2, lineHeight: 0, scales: false}
    motion: {spring: {response: 0.25 if isAndroid else 0.265 if platform == 'ios26' else 0.344, dampingFraction: 1}, only: [y]}
    on: {tap: [], when: {not editing: [{wait: 0.4s}, {set: {isShifted: false, sheet: 0}}]}}
    sequences:
      erase: {loop: forever, steps: [{sendKey: backspace}, {wait: 0.09s}]}
    layers:
      - id: keyRow
        repeat: 3
        frame: [0, 2 + index * 54, 100%, 54]
        let:
          row: index
          marks: sheets[sheet][index]
          # The keys of a long row, as in Arabic, are narrower.
          step: pitch * min(1.4 if index == 2 and sheet > 0 else 1, (7.4 if index == 2 else 10) / max(count(marks), 1))
        layers:
          - id: key
            repeat: marks
            let: {mark: "upper(item) if isShifted else item"}
            frame: ["(100% - step * count(marks)) / 2 + step * index", 0, step, 100%]
            z: 1 if pressed else 0
            on: {tap: [{type: "${mark}"}, {set: {isShifted: false}}]}
            layers:
              - <<: &cap
                  frame: [3, 6, 100% - 6, 42]
                  radius: 5 if platform == 'ios' else 8
                  shadow: {color: "'#0000004d' if platform == 'ios' else clear", radius: 0, offset: [0, 1]}
                fill: plain
                layers: [{text: "${mark}", x: center, y: center, font: {size: 22}}]
              # What is about to be typed shows above the finger.
              - hidden: not pressed
                frame: [-8, -54, 100% + 16, 102]
                path: >-
                  M0 10q0-10 10-10H${step + 6}q10 0 10 10V40c0 10-11 12-11 24V97q0 5-5 5H16q-5 0-5-5V64c0-12-11-14-11-24z
                translateX: 0 if count(marks) < 10 else 7 if index == 0 else -7 if index == count(marks) - 1 else 0
                fill: plain
                shadow: {color: "#00000040", radius: 1.5, offset: [0, 0.5]}
                layers: [{text: "${mark}", x: center, y: 4, font: {size: 34}}]
      - id: shiftKey
        frame: [0, 110, pitch * 1.3, 54]
        on: {press: {if: sheet == 0, set: {isShifted: not isShifted}, else: {set: {sheet: 3 - sheet}}}}
        layers:
          - <<: *cap
            fill: white if isShifted else muted
            layers:
              - frame: [center, center, 20, 18]
                hidden: sheet > 0
                path: M10 1l9 9.5h-5V17H6v-6.5H1z
                fill: black if isShifted else clear
                stroke: {width: 1.4, color: black if isShifted else label, join: round}
              - {text: "${'#+=' if sheet == 1 else '123'}", hidden: sheet == 0, x: center, y: center, font: {size: 13}}
      - id: deleteKey
        frame: [100% - self.width, 110, pitch * 1.3, 54]
        on:
          press: [{sendKey: backspace}, {wait: 0.45s, name: erase}, {play: erase}]
          when: {not pressed: {stop: erase}}
        layers:
          - <<: *cap
            fill: plain if pressed else muted
            layers:
              - frame: [center, center, 23, 17]
                path: M8 1H20q2 0 2 2V14q0 2-2 2H8L1 8.5zM11 5.5l6 6M17 5.5l-6 6
                stroke: {width: 1.4, color: label, join: round, cap: round}
      - id: numbersKey
        frame: [0, 164, 25%, 54]
        on: {press: {set: {sheet: 1 if sheet == 0 else 0, isShifted: false}}}
        layers: [{<<: *cap, fill: muted, layers: [{text: "${'123' if sheet == 0 else 'ABC'}", x: center, y: center}]}]
      - id: spaceKey
        frame: [25%, 164, 50%, 54]
        on: {tap: [{type: " "}, {set: {sheet: 0}}]}
        layers: [{<<: *cap, fill: muted if pressed else plain, layers: [{text: space, x: center, y: center}]}]
      - id: enterKey
        frame: [75%, 164, 25%, 54]
        on: {tap: {sendKey: enter}}
        layers:
          - <<: *cap
            fill: plain if pressed else muted if returnKey == 'return' else systemBlue
            color: label if pressed or returnKey == 'return' else white
            layers: [{text: "${returnKey}", x: center, y: center}]
      - {icon: sentiment_satisfied_alt, frame: [28, 234, 28, 28], opacity: 0.65, hidden: safe.bottom < 10}
      - {icon: mic_none, frame: [100% - 56, 234, 28, 28], opacity: 0.65, hidden: safe.bottom < 10}
      - {frame: [center, 100% - 13, 108 if isAndroid else 134, 4 if isAndroid else 5], radius: 2.5, fill: label, hidden: safe.bottom < 10}
