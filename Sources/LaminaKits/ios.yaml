# Controls modelled on iOS: `import: lamina/ios`. A control shows the value that it is given, and tells of a change
# by an event, so that its user decides: with: {value: wifi}, on: {change: {set: {wifi: value}}}.
tokens:
  ios:
    largeTitle: {size: 33, weight: 700, letterSpacing: -0.6, lineHeight: 41}
    title: {size: 22, weight: 700, letterSpacing: -0.4, lineHeight: 28}
    headline: {size: 16.5, weight: 600, letterSpacing: -0.25, lineHeight: 22}
    body: {size: 16.5, weight: 400, letterSpacing: -0.25, lineHeight: 22}
    subheadline: {size: 14.5, weight: 400, letterSpacing: -0.15, lineHeight: 20}
    footnote: {size: 13, weight: 400, letterSpacing: -0.05, lineHeight: 18}
    glass: {light: "#f9f9f9cc", dark: "#161618cc"}
    panel: {light: "#f5f5f5e6", dark: "#262628e6"}

components:
  Button:
    x-summary: "A button in one of four styles. Give it `on: {tap: …}`."
    props:
      title: Button
      icon: ""
      style: {oneOf: [filled, tinted, gray, plain]}
      tint: systemBlue
    layout: row
    align: center
    justify: center
    gap: 6
    padding: [0, 20]
    height: 50 + 22 * max(textScale - 1, 0)
    radius: 12
    corners: continuous
    fill: tint if style == 'filled' else alpha(tint, 0.16) if style == 'tinted' else tertiarySystemFill if style == 'gray' else clear
    color: white if style == 'filled' else tint
    font: ios.headline
    opacity: (0.3 if style == 'plain' else 0.7) if pressed else 1
    motion: {duration: 0.05s if pressed else 0.3s, curve: easeOut}
    on: {}
    layers:
      - {icon: "${icon}", width: 20, hidden: icon == ''}
      - {text: "${title}"}

  Switch:
    x-summary: "A switch that shows `value`, and sends `change` with the opposite value."
    props: {value: false, tint: systemGreen}
    events: {change: false}
    width: 51
    height: 31
    radius: 15.5
    fill: tint if value else systemFill
    motion: {duration: 0.25s, only: [fill]}
    on: {tap: {emit: change, value: not value}}
    layers:
      - id: knob
        frame: [(15 if pressed else 22) if value else 2, 2, 34 if pressed else 27, 27]
        radius: 13.5
        fill: white
        shadow: {color: "#00000026", radius: 3, offset: [0, 2.5]}
        motion: {spring: {duration: 0.35s, bounce: 0 if reduceMotion else 0.2}}

  SegmentedControl:
    x-summary: "A segmented control that selects one of `items`. It sends `change` with an index."
    props: {items: [First, Second], value: 0}
    events: {change: 0}
    height: 32 + 16 * max(textScale - 1, 0)
    radius: 9
    corners: continuous
    fill: tertiarySystemFill
    color: label
    layers:
      - repeat: count(items) - 1
        frame: [2 + (100% - 4) * (index + 1) / count(items) - 0.5, 8, 1, 100% - 16]
        fill: separator
        opacity: 0 if value == index or value == index + 1 else 0.6
        motion: {duration: 0.2s}
      - id: thumb
        frame: [2 + (100% - 4) * value / count(items), 2, (100% - 4) / count(items), 100% - 4]
        radius: 7
        corners: continuous
        fill: systemGray2 if dark else white
        shadow: {color: "#0000001f", radius: 3, offset: [0, 2]}
        motion: {spring: {duration: 0.2s if reduceMotion else 0.35s, bounce: 0 if reduceMotion else 0.1}}
      - id: segment
        repeat: items
        frame: [2 + (100% - 4) * index / count(items), 0, (100% - 4) / count(items), 100%]
        opacity: 0.3 if pressed and index != value else 1
        motion: {duration: 0.15s}
        on: {tap: {emit: change, value: index}}
        layers:
          - text: ${item}
            frame: [4, center, 100% - 8, fit]
            lines: 1
            textAlign: center
            font: {size: 13, weight: 600 if index == value else 500, letterSpacing: -0.05}

  ListRow:
    x-summary: "A row of a list. Its `layers` go on the right."
    props: {title: Title, detail: "", icon: "", tint: systemBlue, chevron: true, divider: true}
    layout: row
    align: center
    gap: 12
    padding: [0, 16]
    height: 44 + 22 * max(textScale - 1, 0)
    fill: systemGray4 if pressed and chevron else secondarySystemGroupedBackground
    motion: {duration: 0.05s if pressed else 0.35s, only: [fill]}
    font: ios.body
    on: {}
    layers:
      - width: 29
        height: 29
        hidden: icon == ''
        radius: 7
        corners: continuous
        fill: tint
        layers: [{icon: "${icon}", frame: [center, center, 20, 20], color: white}]
      - {text: "${title}", grow: 1, lines: 1, color: label}
      - {text: "${detail}", hidden: detail == '', color: secondaryLabel}
      - slot
      - width: 7
        height: 12
        hidden: not chevron
        path: M1 1l5 5-5 5
        scaleX: -1 if direction == 'rtl' else 1
        stroke: {color: tertiaryLabel, width: 2, cap: round, join: round}
      - absolute: true
        frame: [16 if icon == '' else 57, 100% - 0.5, 100% - (16 if icon == '' else 57), 0.5]
        hidden: not divider
        fill: separator

  ListGroup:
    x-summary: "A rounded column of its `layers`."
    layout: column
    radius: 11
    corners: continuous
    clip: true
    fill: secondarySystemGroupedBackground
    layers: [slot]

  TabBar:
    x-summary: "`items` of `{title, icon}` at the bottom. It sends `change` with an index."
    props:
      items: [{title: Home, icon: home}, {title: Search, icon: search}]
      value: 0
      tint: systemBlue
    events: {change: 0}
    frame: [0, 100% - (49 + safe.bottom), 100%, 49 + safe.bottom]
    fill: ios.glass
    backdropBlur: 16
    font: {scales: false}
    layers:
      - {height: 0.5, fill: separator}
      - id: tab
        repeat: items
        frame: [100% * index / count(items), 0, 100% / count(items), 52]
        color: tint if index == value else systemGray
        motion: {duration: 0.15s}
        on: {tap: {emit: change, value: index}}
        layers:
          - {icon: "${item.icon}", frame: [center, 6, 28, 28], scale: 0.88 if pressed and not reduceMotion else 1, motion: {spring: bouncy}}
          - {text: "${item.title}", frame: [0, 36, 100%, 13], textAlign: center, font: {size: 10, weight: 500, lineHeight: 12}}
      - {frame: [center, 100% - 13, 134, 5], radius: 2.5, fill: label, hidden: safe.bottom < 10}

  ProgressBar:
    x-summary: "A bar that is filled to `value`, from 0 to 1."
    props: {value: 0, tint: systemBlue}
    height: 4
    radius: 2
    fill: systemFill
    layers:
      - {id: fill, width: "100% * clamp(value, 0, 1)", radius: 2, fill: tint, motion: {duration: 0.4s, curve: easeInOut}}

  Spinner:
    x-summary: "An activity indicator."
    props: {tint: secondaryLabel}
    width: 20
    height: 20
    # It turns clockwise in every language.
    direction: ltr
    layers:
      - repeat: 8
        frame: [center, 0, 12.5%, 33%]
        anchor: [0.5, 1.515]
        rotate: index * 45
        radius: self.width / 2
        fill: tint
        animations:
          - {opacity: [1, 0.25, 0.25], times: [0, 0.65, 1], duration: 0.8s, delay: (index - 8) * 0.1s, curve: linear, loop: forever}

  # Give each screen one. The title of the screen below flies into the back button whose `back` names it.
  NavigationBar:
    x-summary: "A navigation bar, one per screen. `offset` is the list's scroll position, which collapses a large title. Its `layers` go on the right."
    props: {title: Title, back: "", large: false, offset: 0, tint: systemBlue}
    height: safe.top + 44
    font: {scales: false}
    layers:
      - frame: [0, safe.top + 44, 100%, 300]
        hidden: not large
        clip: true
        layers:
          - id: largeTitle
            text: ${title}
            x: 16
            y: 3
            translateY: -offset
            anchor: [0, 0.5]
            scale: 1 if reduceMotion else 1 + clamp(-offset / 1200, 0, 0.1)
            font: ios.largeTitle
            color: label
            shared: ${title if large and offset < 40 else ''}
      - id: glass
        opacity: clamp((offset - (44 if large else 0)) / 8, 0, 1)
        fill: ios.glass
        backdropBlur: 16
        layers: [{y: 100% - 0.5, height: 0.5, fill: separator}]
      - id: smallTitle
        text: ${title}
        x: center
        y: safe.top + 11
        font: ios.headline
        color: label
        opacity: (clamp((offset - 30) / 14, 0, 1) if large else 1) * clamp(transition.progress * 1.6 - 0.6, 0, 1)
        shared: ${'' if large and offset < 40 else title}
      - id: backButton
        layout: row
        frame: [0, safe.top, fit, 44]
        padding: [0, 10]
        gap: 6
        align: center
        hidden: back == ''
        opacity: 0.3 if pressed else 1
        motion: {duration: 0.05s if pressed else 0.3s}
        on: {tap: pop}
        layers:
          - width: 12
            height: 20
            path: M10.5 1.5l-8.5 8.5 8.5 8.5
            scaleX: -1 if direction == 'rtl' else 1
            stroke: {color: tint, width: 2.6, cap: round, join: round}
            opacity: clamp(transition.progress * 2 - 1, 0, 1)
          - {text: "${back}", font: ios.body, color: tint, shared: "${back}"}
      - {layout: row, frame: [100% - 16 - self.width, safe.top, fit, 44], align: center, gap: 16, color: tint, font: ios.body, layers: [slot]}

  Slider:
    x-summary: "A slider that shows `value`, from 0 to 1, and sends `change` as it is dragged."
    props: {value: 0.5, tint: systemBlue}
    events: {change: 0}
    height: 32
    drag: {axis: x, moves: false}
    on:
      press: &slide {emit: change, value: "clamp((event.x - 14) / (self.width - 28), 0, 1)"}
      drag: *slide
    layers:
      - {y: center, height: 4, radius: 2, fill: systemFill}
      - frame: [0, center, "14 + (100% - 28) * clamp(value, 0, 1)", 4]
        radius: 2
        fill: tint
        motion: &follow {duration: 0 if dragging else 0.2s, curve: easeOut}
      - id: thumb
        frame: ["(100% - 28) * clamp(value, 0, 1)", center, 28, 28]
        radius: 14
        fill: white
        shadow: {color: "#00000033", radius: 3.5, offset: [0, 2.5]}
        motion: *follow

  # `value` may be a fraction, so that the dots follow a scroller.
  PageControl:
    x-summary: "A dot for each of `pages`. A tap sends `change` with an index."
    props: {pages: 3, value: 0, tint: label}
    events: {change: 0}
    layout: row
    height: 26
    layers:
      - id: dot
        repeat: pages
        width: 17
        on: {tap: {emit: change, value: index}}
        layers:
          - frame: [center, center, 8, 8]
            radius: 4
            fill: tint
            opacity: 1 - 0.75 * min(abs(value - index), 1)
            motion: {duration: 0.2s}
