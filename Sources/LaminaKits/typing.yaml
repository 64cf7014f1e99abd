# The part of `lamina/ios` that takes text.
components:
  TextField:
    x-summary: A rounded field. Give it `input`, and `placeholder`, `secure` or `lines` as on any layer.
    props: {text: ""}
    input: text
    padding: [11, 14]
    radius: 11
    corners: continuous
    fill: tertiarySystemFill
    color: label
    font: ios.body
    border: {width: 1.5, color: "alpha(systemBlue, 0.7 if focused else 0)"}
    motion: {duration: 0.2s, only: [border]}

  SearchBar:
    x-summary: A search field that edits the state passed as `text`. Cancel slides in with the focus, and sends `cancel`.
    props: {text: "", placeholder: Search, tint: systemBlue}
    events: {cancel: false}
    height: 36
    font: ios.body
    layers:
      - width: 100% - (66 if entry.focused else 0)
        radius: 10
        corners: continuous
        fill: tertiarySystemFill
        color: secondaryLabel
        motion: &slide {spring: {duration: 0.35s}}
        on: {tap: {focus: entry}}
        layers:
          - {icon: search, frame: [7, center, 21, 21]}
          - {id: entry, input: text, placeholder: "${placeholder}", frame: [32, 0, 100% - 66, 100%], color: label, tint: tint}
          - id: clearButton
            frame: [100% - 36, 0, 36, 100%]
            hidden: entry.text == ''
            enter: {opacity: [0, 1], scale: [0.6, 1], duration: 0.15s}
            exit: {opacity: [1, 0], duration: 0.15s}
            on: {tap: [{focus: entry}, {sendKey: ctrl+a}, {sendKey: backspace}]}
            layers: [{icon: cancel, frame: [center, center, 18, 18], color: systemGray}]
      - id: cancelButton
        text: Cancel
        x: 100% - (56 if entry.focused else -10)
        padding: [7, 0]
        color: tint
        opacity: (0.3 if pressed else 1) if entry.focused else 0
        motion: *slide
        on: {tap: {if: entry.focused, sendKey: ctrl+a, then: [{sendKey: backspace}, {focus: none}, {emit: cancel}]}}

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
      plain: {light: white, dark: "#6b6b6d"}
      muted: {light: "#abb1ba", dark: "#464648"}
    frame: [0, 100% - (self.height if editing else 0), 100%, 257 + safe.bottom]
    keyboard: true
    fill: {light: "#d1d4da", dark: "#2b2b2d"}
    color: label
    font: {size: 16, weight: 400, letterSpacing: -0.2, lineHeight: 0}
    motion: {spring: {response: 0.344, dampingFraction: 1}, only: [y]}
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
          step: pitch * 1.4 if index == 2 and sheet > 0 else pitch
        layers:
          - id: key
            repeat: marks
            let: {mark: "upper(item) if isShifted else item"}
            frame: ["(100% - step * count(marks)) / 2 + step * index", 0, step, 100%]
            z: 1 if pressed else 0
            on: {tap: [{type: "${mark}"}, {set: {isShifted: false}}]}
            layers:
              - <<: &cap {frame: [3, 6, 100% - 6, 42], radius: 5, shadow: {color: "#0000004d", radius: 0, offset: [0, 1]}}
                fill: plain
                layers: [{text: "${mark}", x: center, y: center, font: {size: 22}}]
              # What is about to be typed shows above the finger.
              - hidden: not pressed
                frame: [-8, -54, 100% + 16, 102]
                path: >-
                  M0 10q0-10 10-10H${step + 6}q10 0 10 10V40c0 10-11 12-11 24V97q0 5-5 5H16q-5 0-5-5V64c0-12-11-14-11-24z
                translateX: 7 if index == 0 and count(marks) == 10 else -7 if index == 9 else 0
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
      - {frame: [center, 100% - 13, 134, 5], radius: 2.5, fill: label, hidden: safe.bottom < 10}
