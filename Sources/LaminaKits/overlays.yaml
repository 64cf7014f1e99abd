# The part of `lamina/ios` that comes over a screen, or out of a list. Each overlay is there while it is `shown`, and
# tells of a choice by an event: with: {shown: asking}, on: {choose: {set: {asking: false}}}.
x-overlay: &overlay
  hidden: not shown
  absolute: true
  frame: [0, 0, 100%, 100%]
  font: ios.body
  color: label
x-panel: &panel {layout: column, radius: 14, corners: continuous, clip: true, fill: ios.panel, backdropBlur: 20}
x-hairline: &hairline {absolute: true, frame: [0, 0, 100%, 0.5], fill: separator}
# Larger text wraps, and its button grows.
x-caption: &caption
  id: choiceTitle
  x: center
  y: center
  maxWidth: 100% - 16 if textScale > 1 else screen.width
  textAlign: ${'center' if textScale > 1 else 'start'}

components:
  Alert:
    x-summary: A question in the middle of the screen. `choose` sends the index of a button; `destructive` is the red one's.
    props: {shown: false, title: Title, message: "", buttons: [OK], destructive: -1, tint: systemBlue}
    events: {choose: 0}
    <<: *overlay
    fill: "#00000040"
    enter: {opacity: [0, 1], duration: 0.2s, curve: easeOut}
    exit: {opacity: [1, 0], duration: 0.2s, curve: easeOut}
    on: {tap: []}
    layers:
      - <<: *panel
        let: {isPair: count(buttons) == 2 and textScale <= 1.25}
        frame: [center, center, "clamp(270 * textScale, 270, clamp(100% - 32, 270, 400))", fit]
        scale: 1 if shown or reduceMotion else 1.15
        motion: {duration: 0.25s if shown else 0, delay: 0 if shown else 0.2s, curve: easeOut, only: [scale]}
        layers:
          - layout: column
            padding: [19, 16]
            gap: 3
            layers:
              - {text: "${title}", font: ios.headline, textAlign: center}
              - {text: "${message}", hidden: message == '', font: ios.footnote, textAlign: center}
          - layout: grid
            columns: 2 if isPair else 1
            layers:
              - id: choice
                repeat: buttons
                height: max(choiceTitle.height + 22, 44)
                fill: systemFill if pressed else clear
                on: {tap: {emit: choose, value: index}}
                layers:
                  - *hairline
                  - {width: 0.5, fill: separator, hidden: index != 1 or not isPair}
                  - <<: *caption
                    text: ${item}
                    color: systemRed if index == destructive else tint
                    font: {weight: 600 if index == (0 if destructive > 0 else count(buttons) - 1) else 400}

  ActionSheet:
    x-summary: Choices that rise from the bottom. `choose` sends the index of one, and Cancel or a tap outside sends `cancel`.
    props: {shown: false, title: "", buttons: [OK], cancelTitle: Cancel, destructive: -1, tint: systemBlue}
    events: {choose: 0, cancel: false}
    <<: *overlay
    enter: {fill: [clear, "#00000040"], duration: 0.3s}
    exit: {fill: ["#00000040", clear], duration: 0.35s}
    fill: "#00000040"
    on: {tap: {emit: cancel}}
    layers:
      - layout: column
        frame: [8, "100% - self.height - max(safe.bottom, 8)", 100% - 16, fit]
        gap: 8
        translateY: 0 if shown or reduceMotion else 100% + safe.bottom + 16
        opacity: 0 if reduceMotion and not shown else 1
        motion: {spring: {duration: 0.33s}, only: [translateY, opacity]}
        font: {size: 19}
        layers:
          - <<: *panel
            layers:
              - {text: "${title}", hidden: title == '', padding: [14, 16], textAlign: center, font: ios.footnote, color: secondaryLabel}
              - id: choice
                repeat: buttons
                height: max(choiceTitle.height + 35, 57)
                fill: systemFill if pressed else clear
                on: {tap: {emit: choose, value: index}}
                layers:
                  - {<<: *hairline, hidden: index == 0 and title == ''}
                  - {<<: *caption, text: "${item}", color: systemRed if index == destructive else tint}
          - id: cancelButton
            height: 57 + 22 * max(textScale - 1, 0)
            radius: 14
            corners: continuous
            fill: systemGray4 if pressed else secondarySystemGroupedBackground
            on: {tap: {emit: cancel}}
            layers: [{text: "${cancelTitle}", x: center, y: center, color: tint, font: {weight: 600}}]

  ContextMenu:
    x-summary: A menu of `{title, icon}` that grows out of the point `at`. It sends `choose` with an index, or `cancel`.
    props: {shown: false, at: [195, 400], items: [{title: Copy, icon: content_copy}], destructive: -1}
    events: {choose: 0, cancel: false}
    <<: *overlay
    enter: {opacity: [0, 1], duration: 0.15s}
    exit: {opacity: [1, 0], duration: 0.2s}
    fill: "#0000001f"
    on: {tap: {emit: cancel}}
    layers:
      - <<: *panel
        let:
          breadth: clamp(250 * textScale, 250, max(parent.width - 24, 250))
          rowHeight: 44 + 22 * max(textScale - 1, 0)
          left: clamp(at[0] - breadth / 2, 12, parent.width - breadth - 12)
          isAbove: at[1] + rowHeight * count(items) + 24 > parent.height - safe.bottom
        frame: [left, "at[1] - 12 - self.height if isAbove else at[1] + 12", breadth, fit]
        anchor: ["(at[0] - left) / breadth", 1 if isAbove else 0]
        scale: 1 if shown or reduceMotion else 0.3
        shadow: {color: "#00000026", radius: 16, offset: [0, 8]}
        motion: {spring: {duration: 0.35s, bounce: 0.2}, only: [scale]}
        layers:
          - id: choice
            repeat: items
            height: rowHeight
            fill: systemFill if pressed else clear
            color: systemRed if index == destructive else label
            on: {tap: {emit: choose, value: index}}
            layers:
              - {<<: *hairline, hidden: index == 0}
              - {text: "${item.title}", frame: [16, center, 100% - 64, fit], lines: 1}
              - {icon: "${item.icon}", frame: [100% - 38, center, 22, 22]}

  Toast:
    x-summary: A short message at the bottom. With a `button`, a tap on that sends `choose`.
    props: {shown: false, text: Done, button: "", tint: systemYellow}
    events: {choose: false}
    hidden: not shown
    absolute: true
    layout: row
    align: center
    let:
      extra: max(toastText.height - 22, 0) if textScale > 1 else 0
      travel: 0 if reduceMotion else 80 + extra + safe.bottom
    frame: [16, 100% - 62 - extra - safe.bottom, 100% - 32, 52 + extra]
    radius: 16
    corners: continuous
    fill: {light: "#1c1c1ef2", dark: "#3a3a3cf2"}
    shadow: {color: "#00000033", radius: 8, offset: [0, 4]}
    font: ios.body
    enter: {translateY: [travel, 0], opacity: [0 if reduceMotion else 1, 1], spring: snappy}
    exit: {translateY: [0, travel], opacity: [1, 0 if reduceMotion else 1], duration: 0.25s, curve: easeIn}
    layers:
      - id: toastText
        text: ${text}
        grow: 1
        lines: 3 if textScale > 1 else 1
        padding: [0, 16]
        color: white
        contentTransition: fade
      - id: choice
        text: ${button}
        hidden: button == ''
        padding: [15, 16]
        font: ios.headline
        color: tint
        opacity: 0.4 if pressed else 1
        on: {tap: {emit: choose}}

  SwipeRow:
    x-summary: >-
      Its `layers` slide left over `actions` of `{title, tint}`. `choose` sends an index. A swipe all the way means the
      first, and the row then stays away.
    props: {actions: [{title: Delete, tint: systemRed}], background: secondarySystemGroupedBackground}
    events: {choose: 0}
    height: 60 + 40 * max(textScale - 1, 0)
    clip: true
    # The actions stop growing at one and a half times their size, so that the row stays in sight.
    let: {width: -rowFace.dragX, pitch: "78 * clamp(textScale, 1, 1.5)", reach: pitch * count(actions)}
    layers:
      - id: choice
        repeat: actions
        # Past half way, the first action takes the others' room.
        let: {share: "1 if index == 0 and width > max(parent.width * 0.6, reach + 20) else (index + 1) / count(actions)"}
        frame: [100% - width * share, 0, width * share, 100%]
        z: -index
        fill: item.tint
        on:
          tap:
            if: index == 0
            dragTo: rowFace
            x: -parent.width
            duration: 0.18s
            then: {emit: choose, value: 0}
            else: [{dragTo: rowFace, x: 0}, {emit: choose, value: index}]
        layers:
          - text: ${item.title}
            frame: [(pitch - self.width) / 2, center, "pitch * max(textScale / 1.5, 1)", fit]
            scale: min(1.5 / textScale, 1)
            textAlign: center
            font: ios.subheadline
            color: white
      - id: rowFace
        fill: background
        drag: {axis: x, x: [-100%, 0], snap: [0, -reach, -100%]}
        on:
          release: {if: event.index == 2, dragTo: rowFace, x: -self.width, duration: 0.18s, then: {emit: choose, value: 0}}
          when: {drag.x < -1 and not dragging and abs(scroll.velocityY) > 20: {dragTo: rowFace, x: 0}}
        layers: [slot]

  RefreshControl:
    x-summary: The first layer of a scrolling column. A pull sends `refresh`, and it spins while it is `refreshing`.
    props: {refreshing: false, tint: secondaryLabel}
    events: {refresh: false}
    state: {isArmed: false}
    height: 56 if refreshing else 0
    # On Android a pull opens no gap, so it lies over the first row.
    z: 1 if platform == 'android' else 0
    motion: {spring: {duration: 0.4s}}
    on:
      when:
        scroll.pull > 72 and dragging and not refreshing: {set: {isArmed: true}}
        isArmed and not dragging: [{emit: refresh}, {set: {isArmed: false}}]
    layers:
      - frame: [center, "14 + min(scroll.y, 0)", 28, 28]
        direction: ltr
        let: {isBusy: refreshing or isArmed}
        opacity: 1 if isBusy else clamp(scroll.pull / 24 - 1, 0, 1)
        scale: 1 if isBusy or scroll.pull > 0 or reduceMotion else 0.4
        motion: {duration: 0.25s}
        layers:
          # The spokes come one by one with the pull, and then go round.
          - repeat: 8
            frame: [center, 0, 12.5%, 33%]
            anchor: [0.5, 1.515]
            rotate: index * 45
            radius: self.width / 2
            fill: tint
            opacity: 1 - 0.75 * mod(time * 1.25 - index / 8, 1) if isBusy else clamp((scroll.pull - 24) / 6 - index, 0, 1)
            motion: {duration: 0.2s}
