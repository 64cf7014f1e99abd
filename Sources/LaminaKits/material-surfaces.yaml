# The part of `lamina/material` that holds content, frames a screen, or comes over it.
components:
  TopAppBar:
    x-summary: >-
      A top bar, one per screen. `offset` is the list's scroll position, which tints it and collapses a large title. Its
      `layers` go on the right.
    props: {title: Title, back: false, large: false, offset: 0}
    let:
      extra: largeTitle.height if large else 0
      collapse: clamp(offset / max(extra, 16), 0, 1)
    layout: column
    width: 100%
    padding: [safe.top, 0, 0, 0]
    fill: mix(material.surface, material.surfaceContainer, collapse)
    color: material.onSurface
    layers:
      - layout: row
        align: center
        minHeight: 64
        padding: [0, 8]
        gap: 4
        layers:
          - id: backButton
            use: IconButton
            with: {icon: "${'arrow_forward' if direction == 'rtl' else 'arrow_back'}"}
            hidden: not back
            on: {tap: pop}
          - text: ${title}
            grow: 1
            lines: 1
            padding: [0, 8]
            font: material.titleLarge
            opacity: clamp(collapse * 2.5 - 1.5, 0, 1) if large else 1
          - slot
      - height: extra * (1 - collapse)
        clip: true
        layers:
          - id: largeTitle
            text: ${title}
            frame: [0, 100% - self.height, 100%, fit]
            lines: 1
            padding: [0, 16, 12, 16]
            font: material.displaySmall
            opacity: clamp(1 - collapse * 2.5, 0, 1) if large else 0

  NavigationBar:
    x-summary: "`items` of `{title, icon}` at the bottom. It sends `change` with an index."
    props:
      items: [{title: Home, icon: home}, {title: Search, icon: search}]
      value: 0
    events: {change: 0}
    frame: [0, 100% - self.height, 100%, fit]
    layout: grid
    columns: count(items)
    padding: [0, 0, safe.bottom, 0]
    fill: material.surfaceContainer
    font: material.labelMedium
    layers:
      - id: tab
        repeat: items
        let: {isChosen: index == value}
        layout: column
        align: center
        gap: 4
        padding: [8, 0, 4, 0]
        color: material.onSecondaryContainer if isChosen else material.onSurfaceVariant
        motion: {timing: material.effects, only: [color]}
        on: {tap: {emit: change, value: index}}
        layers:
          - width: 56
            height: 32
            radius: 16
            fill: alpha(material.onSurface, 0.1 if pressed else 0)
            motion: {timing: material.effects, only: [fill]}
            layers:
              - frame: [center, 0, 56 if isChosen else 32, 32]
                radius: 16
                fill: material.secondaryContainer
                opacity: 1 if isChosen else 0
                motion: [material.fastSpatial, {timing: material.effects, only: [opacity]}]
              - {icon: "${item.icon}", x: center, y: center}
          # The bar keeps its height, so that what is lifted over it stays clear of it.
          - {text: "${item.title}", lines: 1, font: {scales: false}}
      - absolute: true
        hidden: safe.bottom < 10
        frame: [center, 100% - 13, 108, 4]
        radius: 2
        fill: material.onSurface

  Card:
    x-summary: "A card with its `layers` in a column. Give it `on: {tap: …}`, or `ripple: false` if it only shows them."
    props:
      style: {oneOf: [filled, elevated, outlined]}
      ripple: true
    use: Ripple
    with: {ink: material.onSurface, enabled: ripple}
    layout: column
    padding: 16
    gap: 4
    radius: 12
    fill: material.surfaceContainerHighest if style == 'filled' else material.surfaceContainerLow if style == 'elevated' else material.surface
    border: {color: material.outlineVariant if style == 'outlined' else clear}
    shadow: {color: "'#0000004d' if style == 'elevated' else clear", radius: 1.2, offset: [0, 1]}
    color: material.onSurface
    font: material.bodyMedium
    layers: [slot]

  ListItem:
    x-summary: A row of a list. With `avatar`, its icon lies on a disc. Its `layers` go on the right.
    props: {title: Title, detail: "", icon: "", avatar: false}
    use: Ripple
    layout: row
    align: center
    gap: 16
    padding: [8, 16]
    minHeight: 56 if detail == '' else 72
    color: material.onSurfaceVariant
    font: material.bodyMedium
    layers:
      - layout: row
        hidden: icon == ''
        padding: 8 if avatar else 0
        radius: 20
        fill: material.primaryContainer if avatar else clear
        layers: [{icon: "${icon}", color: material.onPrimaryContainer if avatar else material.onSurfaceVariant}]
      - layout: column
        width: 0
        grow: 1
        layers:
          - {text: "${title}", lines: 1, font: material.bodyLarge, color: material.onSurface}
          - {text: "${detail}", lines: 2, hidden: detail == ''}
      - slot

  BottomSheet:
    x-summary: A screen to `present`, with a handle above its `layers`. It rests at their height, unless given `detents`.
    detents: fit
    layout: column
    padding: [0, 0, safe.bottom, 0]
    fill: material.surfaceContainerLow
    color: material.onSurface
    font: material.bodyLarge
    layers:
      - {height: 36, layers: [{frame: [center, 16, 32, 4], radius: 2, fill: material.outline}]}
      - slot

  Dialog:
    x-summary: A question in the middle of the screen. `choose` sends the index of a button, and a tap outside sends `cancel`.
    props: {shown: false, title: Title, message: "", icon: "", buttons: [OK]}
    events: {choose: 0, cancel: false}
    hidden: not shown
    absolute: true
    frame: [0, 0, 100%, 100%]
    fill: "#00000052"
    enter: {opacity: [0, 1], timing: material.effects}
    exit: {opacity: [1, 0], duration: 150ms, curve: linear}
    on: {tap: {emit: cancel}}
    layers:
      - frame: [center, center, "clamp(100% - 80, 280, 560)", fit]
        layout: column
        padding: [24, 24, 20, 24]
        gap: 16
        radius: 28
        fill: material.surfaceContainerHigh
        scale: 1 if shown or reduceMotion else 0.85
        motion: {timing: material.spatial, delay: 0 if shown else 150ms, only: [scale]}
        on: {tap: []}
        layers:
          - {layout: row, justify: center, hidden: icon == '', layers: [{icon: "${icon}", color: material.secondary}]}
          - text: ${title}
            textAlign: ${'start' if icon == '' else 'center'}
            font: material.headlineSmall
            color: material.onSurface
          - {text: "${message}", hidden: message == '', font: material.bodyMedium, color: material.onSurfaceVariant}
          - layout: row
            wrap: true
            justify: end
            gap: 8
            layers:
              - {id: choice, repeat: buttons, use: Button, with: {title: "${item}", style: text}, on: {tap: {emit: choose, value: index}}}

  Snackbar:
    x-summary: A short message at the bottom. With a `button`, a tap on that sends `choose`. `lift` raises it over a bar.
    props: {shown: false, text: Done, button: "", lift: 0}
    events: {choose: false}
    hidden: not shown
    absolute: true
    frame: [12, 100% - 12 - self.height - safe.bottom - lift, 100% - 24, fit]
    layout: row
    align: center
    padding: [0, 8, 0, 0]
    radius: 4
    fill: material.inverseSurface
    shadow: {color: "#00000033", radius: 4, offset: [0, 3]}
    enter: [{scale: [&small 1 if reduceMotion else 0.8, 1], timing: material.fastSpatial}, {opacity: [0, 1], timing: material.fastEffects}]
    exit: {scale: [1, *small], opacity: [1, 0], timing: material.fastEffects}
    layers:
      - text: ${text}
        width: 0
        grow: 1
        lines: 4 if textScale > 1 else 2
        padding: [14, 16]
        font: material.bodyMedium
        color: material.inverseOnSurface
      - id: choice
        use: Ripple
        with: {ink: material.inversePrimary}
        hidden: button == ''
        layout: row
        padding: [10, 12]
        touchTarget: 48
        radius: 20
        on: {tap: {emit: choose}}
        layers: [{text: "${button}", font: material.labelLarge, color: material.inversePrimary}]
