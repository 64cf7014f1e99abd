# A chat. Tap the field and type, on your keyboard or on the screen's. The words fly into their bubble, and an answer
# comes. Hold a bubble for its menu.
import: lamina/ios
scale: 2
background: systemBackground
tokens:
  answers: ["Perfect. I’ll bring the map 🗺️", See you at the station!, "👍"]
state:
  draft: ""
  sent: 0
  answering: false
  menu: {shown: false, of: 0, at: [0, 0]}
  messages:
    - {id: a, mine: false, text: "Are we still on for Saturday?"}
    - {id: b, mine: true, text: Yes! The forecast looks clear all day}
    - {id: c, mine: false, text: "Then let’s do the ridge. It’s twelve kilometres, with a hut half way for lunch."}
    - {id: d, mine: true, text: "Does the hut still make that apple cake?"}
    - {id: e, mine: false, text: "It does 🍰"}
    - {id: f, mine: false, text: "Which train shall we take?"}
sequences:
  answer:
    - wait: 0.7s
    - set: {answering: true}
    - wait: 1.3s
    - set: {answering: false}
    - {insert: messages, value: {id: "theirs${sent}", mine: false, text: "${answers[mod(sent - 1, 3)]}"}}
layers:
  - id: list
    height: composer.top
    scroll: vertical
    scrollAnchor: end
    inset: [safe.top + 72, 0, 0, 0]
    layout: column
    padding: [8, 14]
    gap: 6
    motion: &glide {spring: {duration: 0.45s, bounce: 0.1}}
    on: {tap: {focus: none}}
    layers:
      - {text: Today 9:41, textAlign: center, padding: 6, font: {size: 12, weight: 500}, color: secondaryLabel}
      - id: message
        repeat: messages
        key: ${item.id}
        layout: column
        align: ${'end' if item.mine else 'start'}
        motion: *glide
        exit: {opacity: [1, 0], duration: 0.2s}
        layers:
          - id: bubble
            text: ${item.text}
            maxWidth: 280
            padding: [7, 13]
            radius: 18
            font: ios.body
            fill: systemBlue if item.mine else systemGray5
            color: white if item.mine else label
            shared: ${item.id}
            scale: 0.97 if pressed else 1
            motion: *glide
            on: {longPress: {set: {menu: {shown: true, of: index, at: [pointer.x, pointer.y]}}}}
      - hidden: not answering
        height: 36
        enter: {opacity: [0, 1], duration: 0.2s}
        layers:
          - width: 62
            radius: 18
            fill: systemGray5
            layers:
              - repeat: 3
                frame: [13 + index * 13, center, 9, 9]
                radius: 4.5
                fill: systemGray
                animations: [{opacity: [0.35, 1], duration: 0.45s, delay: index * 0.15s, loop: forever, autoreverse: true}]
  - height: safe.top + 72
    fill: ios.glass
    backdropBlur: 16
    layers:
      - {image: art/alps.svg, frame: [center, safe.top + 2, 46, 46], radius: 23}
      - {text: Hiking club, x: center, y: safe.top + 52, font: {size: 11.5}, color: label}
      - {icon: chevron.left, frame: [4, safe.top + 8, 36, 36], color: systemBlue}
      - {icon: video, frame: [100% - 48, safe.top + 11, 30, 30], color: systemBlue}
      - {y: 100% - 0.5, height: 0.5, fill: separator}
  - id: composer
    frame: [0, "min(keys.top, 100% - safe.bottom) - self.height", 100%, field.height + 14]
    layers:
      - {icon: plus.circle.fill, frame: [12, 100% - 43, 36, 36], color: systemGray3}
      - id: field
        input: draft
        placeholder: Message
        lines: 5
        frame: [56, 7, 100% - 70, fit]
        padding: [7, 40, 7, 13]
        radius: 18
        shared: mine${sent}
        border: {color: systemGray4}
        font: ios.body
        color: label
        on:
          submit: &send
            - {if: draft != '', insert: messages, value: {id: "mine${sent}", mine: true, text: "${draft}"}}
            - {if: draft != '', play: answer}
            - {if: draft != '', set: {draft: "", sent: sent + 1}}
      - id: send
        frame: [100% - 54, 100% - 47, 44, 44]
        scale: 0 if draft == '' else 1
        motion: {spring: snappy}
        on: {tap: *send}
        layers: [{frame: [center, center, 28, 28], radius: 14, fill: systemBlue, layers: [{icon: arrow.up, frame: [4, 4, 20, 20], color: white}]}]
  - {id: keys, use: Keyboard, with: {returnKey: send}}
  - {use: StatusBar}
  - id: options
    use: ContextMenu
    with: {shown: menu.shown, at: menu.at, destructive: 1, items: [{title: Reply, icon: reply}, {title: Delete, icon: trash}]}
    on:
      choose: [{set: {menu.shown: false}}, {if: value == 1, remove: messages, at: menu.of, else: {focus: field}}]
      cancel: {set: {menu.shown: false}}
scripts:
  demo:
    - wait: 0.5s
    - tap: field
    - wait: 0.6s
    - type: The 8:12 from platform two
    - wait: 0.3s
    - tap: keys.enterKey
    - wait: 3s
    - longPress: message[4].bubble
    - wait: 0.8s
    - tap: options.choice[1]
    - wait: 0.8s
    - expect: count(messages) == 7 and draft == ''
