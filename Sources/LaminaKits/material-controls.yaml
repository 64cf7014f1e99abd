# The part of `lamina/material` that is tapped, dragged or typed into. A control shows the value that it is given, and
# tells of a change by an event: with: {value: wifi}, on: {change: {set: {wifi: value}}}.
x-springs: &springs [material.fastSpatial, {timing: material.effects, only: [fill, color, border, opacity]}]
x-step: &step {spring: {stiffness: 200, damping: 28.284 if reduceMotion else 16.97}, hold: forwards}
# The loading indicator's shapes, in a box of 48 points.
x-shapes:
  - &burst >-
    M22.2 8Q24 3 25.8 8 27.6 13.1 31.9 10 36.3 7 34.8 12.1 33.3 17.2 38.6 17.4 44 17.5 39.7 20.8 35.5 24 39.7 27.2 44 30.5
    38.6 30.6 33.3 30.8 34.8 35.9 36.3 41 31.9 38 27.6 34.9 25.8 40 24 45 22.2 40 20.4 34.9 16.1 38 11.7 41 13.2 35.9 14.7
    30.8 9.4 30.6 4 30.5 8.3 27.2 12.5 24 8.3 20.8 4 17.5 9.4 17.4 14.7 17.2 13.2 12.1 11.7 7 16.1 10 20.4 13.1 22.2 8z
  - &cookie >-
    M21.4 6.7Q24 3.5 26.6 6.7 29.1 9.9 33.2 9.1 37.2 8.3 37.1 12.4 37 16.5 40.6 18.5 44.2 20.4 41.5 23.5 38.8 26.6 40.3 30.4
    41.8 34.2 37.7 34.9 33.6 35.5 32.3 39.4 31 43.3 27.5 41.1 24 39 20.5 41.1 17 43.3 15.7 39.4 14.4 35.5 10.3 34.9 6.2 34.3
    7.7 30.4 9.2 26.6 6.5 23.5 3.8 20.4 7.4 18.5 11 16.5 10.9 12.4 10.8 8.3 14.8 9.1 18.9 9.9 21.4 6.7z
  - &pentagon >-
    M18.6 6.9Q24 3 29.4 6.9L38.6 13.6Q44 17.5 41.9 23.8L38.4 34.7Q36.3 41 29.7 41L18.3 41Q11.7 41 9.6 34.7L6.1 23.8Q4 17.5
    9.4 13.6z
  - &pill >-
    M24 9.5h4a14.5 14.5 0 0 1 0 29h-8a14.5 14.5 0 0 1 0-29z
  - &sunny >-
    M22.1 6.3Q24 4 25.9 6.3L27.6 8.3Q29.5 10.6 32.6 10.3L35.1 10.1Q38.1 9.9 37.9 12.9L37.7 15.4Q37.4 18.5 39.7 20.4L41.7
    22.1Q44 24 41.7 25.9L39.7 27.6Q37.4 29.5 37.7 32.6L37.9 35.1Q38.1 38.1 35.1 37.9L32.6 37.7Q29.5 37.4 27.6 39.7L25.9
    41.7Q24 44 22.1 41.7L20.4 39.7Q18.5 37.4 15.4 37.7L12.9 37.9Q9.9 38.1 10.1 35.1L10.3 32.6Q10.6 29.5 8.3 27.6L6.3 25.9Q4
    24 6.3 22.1L8.3 20.4Q10.6 18.5 10.3 15.4L10.1 12.9Q9.9 9.9 12.9 10.1L15.4 10.3Q18.5 10.6 20.4 8.3z
  - &clover >-
    M20.1 8.1Q24 0 27.9 8.1 31.8 16.2 39.9 20.1 48 24 39.9 27.9 31.8 31.8 27.9 39.9 24 48 20.1 39.9 16.2 31.8 8.1 27.9 0 24
    8.1 20.1 16.2 16.2 20.1 8.1z
  - &oval >-
    M24 11a18.5 13 0 0 1 0 26a18.5 13 0 0 1 0-26z

components:
  Button:
    x-summary: "A button in one of five styles, whose corners tighten under a finger. Give it `on: {tap: …}`."
    props:
      title: Button
      icon: ""
      style: {oneOf: [filled, tonal, elevated, outlined, text]}
    let:
      content: >-
        material.onPrimary if style == 'filled' else material.onSecondaryContainer if style == 'tonal'
        else material.onSurfaceVariant if style == 'outlined' else material.primary
    use: Ripple
    with: {ink: content}
    layout: row
    align: center
    justify: center
    touchTarget: 48
    gap: 8
    padding: [10, 12 if style == 'text' else 16]
    radius: 8 if pressed else self.height / 2
    fill: >-
      material.primary if style == 'filled' else material.secondaryContainer if style == 'tonal'
      else material.surfaceContainerLow if style == 'elevated' else clear
    border: {color: material.outlineVariant if style == 'outlined' else clear}
    shadow: {color: "'#0000004d' if style == 'elevated' else clear", radius: 1.2, offset: [0, 1]}
    color: content
    font: material.labelLarge
    motion: [{timing: material.fastSpatial, only: [radius]}, {timing: material.effects, only: [fill, color]}]
    layers:
      - {icon: "${icon}", width: 20, hidden: icon == ''}
      - {text: "${title}"}

  IconButton:
    x-summary: "A round button with an icon. Give it `on: {tap: …}`."
    props:
      icon: more_vert
      style: {oneOf: [standard, filled, tonal]}
    let:
      content: material.onPrimary if style == 'filled' else material.onSecondaryContainer if style == 'tonal' else material.onSurfaceVariant
    use: Ripple
    with: {ink: content}
    touchTarget: 48
    layout: row
    padding: 8
    radius: 8 if pressed else self.height / 2
    fill: material.primary if style == 'filled' else material.secondaryContainer if style == 'tonal' else clear
    motion: {timing: material.fastSpatial, only: [radius]}
    layers: [{icon: "${icon}", color: content}]

  FloatingActionButton:
    x-summary: A screen's main action, at its bottom right. It widens while it has a `title`. `lift` raises it over a bar.
    props: {icon: add, title: "", expanded: true, lift: 0}
    let: {isWide: expanded and title != ''}
    use: Ripple
    with: {ink: material.onPrimaryContainer}
    x: 100% - 16 - self.width
    y: 100% - 16 - self.height - safe.bottom - lift
    layout: row
    align: center
    padding: 16
    radius: 16
    fill: material.primaryContainer
    shadow: [{color: "#0000004d", radius: 1.5, offset: [0, 1]}, {color: "#00000026", radius: 4, spread: 3, offset: [0, 4]}]
    color: material.onPrimaryContainer
    font: material.titleMedium
    motion: {timing: material.spatial, only: [y]}
    layers:
      - {icon: "${icon}"}
      - layout: row
        width: fit if isWide else 0
        opacity: 1 if isWide else 0
        motion: [material.spatial, {timing: material.effects, only: [opacity]}]
        layers: [{text: "${title}", padding: [0, 4, 0, 10]}]

  Switch:
    x-summary: "A switch that shows `value`, and sends `change` with the opposite value."
    props: {value: false}
    events: {change: false}
    width: 52
    height: 32
    touchTarget: 48
    radius: 16
    fill: material.primary if value else material.surfaceContainerHighest
    border: {width: 2, color: material.primary if value else material.outline}
    motion: {timing: material.effects, only: [fill, border]}
    on: {tap: {emit: change, value: not value}}
    layers:
      - id: knob
        frame: [24 if value else 4, 4, 24, 24]
        radius: 12
        scale: 28 / 24 if pressed else 1 if value else 16 / 24
        fill: material.onPrimary if value else material.outline
        motion: *springs
        layers: [{icon: check, frame: [4, 4, 16, 16], color: material.primary, opacity: 1 if value else 0, motion: material.effects}]

  Slider:
    x-summary: "A slider that shows `value`, from 0 to 1, and sends `change` as it is dragged."
    props: {value: 0.5}
    events: {change: 0}
    height: 44
    touchTarget: 48
    drag: {axis: x, moves: false}
    on:
      press: &slide {emit: change, value: "clamp((event.x - 2) / (self.width - 4), 0, 1)"}
      drag: *slide
    layers:
      - {frame: [0, center, "max(thumb.x - 6, 0)", 16], radius: [8, 2, 2, 8], fill: material.primary}
      - frame: [thumb.x + 10, center, "max(100% - thumb.x - 10, 0)", 16]
        radius: [2, 8, 8, 2]
        fill: material.secondaryContainer
        clip: true
        layers: [{frame: [100% - 10, center, 4, 4], radius: 2, fill: material.primary}]
      - id: thumb
        frame: ["(100% - 4) * clamp(value, 0, 1)", 0, 4, 100%]
        radius: 2
        scaleX: 0.5 if pressed or dragging else 1
        fill: material.primary
        motion: [material.fastSpatial, {only: [x], spring: {response: 0.05 if dragging else 0.157, dampingFraction: 1}}]

  Chip:
    x-summary: A chip. While `value` is true it is filled, and has a tick. A tap sends `change` with the opposite value.
    props: {title: Chip, icon: "", value: false}
    events: {change: false}
    use: Ripple
    layout: row
    align: center
    padding: [6, 8]
    touchTarget: 48
    radius: 8
    fill: alpha(material.secondaryContainer, 1 if value else 0)
    border: {color: "alpha(material.outlineVariant, 0 if value else 1)"}
    color: material.onSecondaryContainer if value else material.onSurfaceVariant
    font: material.labelLarge
    motion: {timing: material.effects, only: [fill, border, color]}
    on: {tap: {emit: change, value: not value}}
    layers:
      - width: 18 if value or icon != '' else 0
        height: 18
        motion: material.spatial
        layers:
          - icon: ${'check' if value or icon == '' else icon}
            frame: [center, 0, 18, 18]
            scale: parent.width / 18
            contentTransition: fade
            motion: {timing: material.effects, only: [icon]}
      - {text: "${title}", padding: [0, 8]}

  TextField:
    x-summary: A field that edits the state passed as `text`. Its `label` floats up while it has the focus or any text.
    props:
      text: ""
      label: Name
      style: {oneOf: [filled, outlined]}
    let:
      isFilled: style == 'filled'
      isRaised: entry.focused or entry.text != ''
      accent: material.primary if entry.focused else material.onSurfaceVariant
    layout: column
    radius: [4, 4, 0, 0]
    fill: material.surfaceContainerHighest if isFilled else clear
    font: material.bodyLarge
    on: {tap: {focus: entry}}
    layers:
      - id: entry
        input: text
        padding: ["(24 if isFilled else 16) + (20 if isFilled else 4) * max(textScale - 1, 0)", 16, 8 if isFilled else 16, 16]
        color: material.onSurface
        tint: material.primary
      - absolute: true
        hidden: not isFilled
        frame: [0, 100% - self.height, 100%, 2 if entry.focused else 1]
        fill: accent
        motion: material.effects
      # The outline opens a gap for the label.
      - absolute: true
        hidden: isFilled
        frame: [0, 0, 100%, 100%]
        path: >-
          M${20 + 0.75 * caption.width if isRaised else 12} 0H${self.width - 4}q4 0 4 4V${self.height - 4}q0 4-4 4H4q-4 0-4-4V4q0-4 4-4H12
        scaleX: -1 if direction == 'rtl' else 1
        stroke: {width: 2 if entry.focused else 1, color: material.primary if entry.focused else material.outline}
        motion: material.effects
      - id: caption
        absolute: true
        text: ${label}
        x: 16
        y: (4 if isFilled else -self.height / 2) if isRaised else center
        anchor: [0, 0.5]
        scale: 0.75 if isRaised else 1
        color: accent
        motion: [material.spatial, {timing: material.effects, only: [color]}]

  LoadingIndicator:
    x-summary: A shape that turns, and becomes another every 650 ms. With `contained` it lies on a disc.
    props: {contained: false}
    width: 48
    height: 48
    # It turns clockwise in every language.
    direction: ltr
    radius: self.width / 2
    fill: material.primaryContainer if contained else clear
    layers:
      # It turns steadily by 50 degrees a shape, and by 90 more on a spring.
      - frame: [center, center, 48, 48]
        scale: parent.width / 48
        animations: [{rotate: [0, 360], duration: 4.68s, curve: linear, loop: forever}]
        layers:
          - path: *burst
            fill: material.onPrimaryContainer if contained else material.primary
            animations:
              - duration: 2.6s
                curve: linear
                loop: forever
                group:
                  - {<<: *step, rotate: [0, 90], delay: 0ms}
                  - {<<: *step, rotate: [90, 180], delay: 650ms}
                  - {<<: *step, rotate: [180, 270], delay: 1300ms}
                  - {<<: *step, rotate: [270, 360], delay: 1950ms}
              - duration: 4.55s
                curve: linear
                loop: forever
                group:
                  - {<<: *step, path: [*burst, *cookie], delay: 0ms}
                  - {<<: *step, path: [*cookie, *pentagon], delay: 650ms}
                  - {<<: *step, path: [*pentagon, *pill], delay: 1300ms}
                  - {<<: *step, path: [*pill, *sunny], delay: 1950ms}
                  - {<<: *step, path: [*sunny, *clover], delay: 2600ms}
                  - {<<: *step, path: [*clover, *oval], delay: 3250ms}
                  - {<<: *step, path: [*oval, *burst], delay: 3900ms}
