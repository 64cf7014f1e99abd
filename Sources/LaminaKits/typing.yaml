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
    props: {text: "", placeholder: Search, cancelTitle: Cancel, tint: systemBlue}
    events: {cancel: false}
    let: {room: "max(cancelButton.width, 56)"}
    height: 36 + 22 * max(textScale - 1, 0)
    font: ios.body
    layers:
      - width: 100% - (room + 10 if entry.focused else 0)
        radius: 10
        corners: continuous
        fill: tertiarySystemFill
        color: secondaryLabel
        motion: &slide {spring: {duration: 0.2s if reduceMotion else 0.35s}}
        on: {tap: {focus: entry}}
        layers:
          - {icon: search, frame: [7, center, 21, 21]}
          - {id: entry, input: text, placeholder: "${placeholder}", frame: [32, 0, 100% - 66, 100%], color: label, tint: tint}
          - id: clearButton
            frame: [100% - 36, 0, 36, 100%]
            hidden: entry.text == ''
            enter: {opacity: [0, 1], scale: [1 if reduceMotion else 0.6, 1], duration: 0.15s}
            exit: {opacity: [1, 0], duration: 0.15s}
            on: {tap: [{focus: entry}, {sendKey: ctrl+a}, {sendKey: backspace}]}
            layers: [{icon: cancel, frame: [center, center, 18, 18], color: systemGray}]
      - id: cancelButton
        text: ${cancelTitle}
        x: 100% - (room if entry.focused else -10)
        padding: [7, 0]
        color: tint
        opacity: (0.3 if pressed else 1) if entry.focused else 0
        motion: *slide
        on: {tap: {if: entry.focused, sendKey: ctrl+a, then: [{sendKey: backspace}, {focus: none}, {emit: cancel}]}}
