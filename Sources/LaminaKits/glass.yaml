# The floating controls of iOS 26. They are part of `lamina/ios`.
components:
  GlassButton:
    x-summary: A floating button of glass. With an icon and no title it is round.
    props:
      title: ""
      icon: ""
      style: {oneOf: [regular, prominent]}
      tint: systemBlue
    let: {rounding: "23 if title == '' else 23 + 11 * max(textScale - 1, 0)"}
    layout: row
    align: center
    justify: center
    gap: 6
    padding: [0, 11 if title == '' else 18]
    height: 2 * rounding
    radius: rounding
    glass: {tint: "alpha(tint, 0.86) if style == 'prominent' else '#18181c6b' if dark else '#ffffff75'", bend: 16, depth: 12}
    shadow: {color: "#0000001f", radius: 9, offset: [0, 4]}
    color: white if style == 'prominent' else label
    font: ios.headline
    scale: 1.12 if pressed and not reduceMotion else 1
    motion: {spring: {duration: 0.35s, bounce: 0.4}, only: [scale]}
    on: {}
    layers:
      - {absolute: true, frame: [0, 0, 100%, 100%], radius: rounding, fill: white, opacity: 0.25 if pressed else 0, motion: {duration: 0.2s}}
      - {icon: "${icon}", width: 24, hidden: icon == ''}
      - {text: "${title}", hidden: title == ''}

  GlassToolbar:
    x-summary: A floating capsule of icons, which sends `select` with an index.
    props: {items: [reply, folder, delete], tint: label}
    events: {select: 0}
    layout: row
    padding: [0, 4]
    height: 46
    radius: 23
    glass: {tint: "'#18181c6b' if dark else '#ffffff75'", bend: 16, depth: 12}
    shadow: {color: "#0000001f", radius: 9, offset: [0, 4]}
    color: tint
    layers:
      - id: tool
        repeat: items
        width: 48
        on: {tap: {emit: select, value: index}}
        layers:
          - {frame: [center, center, 44, 38], radius: 19, fill: systemFill, opacity: 1 if pressed else 0, motion: {duration: 0.2s}}
          - {icon: "${item}", frame: [center, center, 24, 24], scale: 1.15 if pressed and not reduceMotion else 1, motion: {spring: bouncy}}

  GlassTabBar:
    x-summary: >-
      A floating tab bar of glass, whose lens follows a finger. It sends `change`. `offset` is the list's scroll position,
      which shrinks it to a circle.
    props:
      items: [{title: Home, icon: home}, {title: Search, icon: search}]
      value: 0
      offset: 0
      tint: systemBlue
    events: {change: 0}
    state:
      finger: 0
      # The offset from which the next 64 points of scrolling count.
      mark: 0
      isSmall: false
      small:
        value: 0
        motion: {spring: {response: 0.18 if reduceMotion else 0.36 if isSmall else 0.3, dampingFraction: 1 if reduceMotion else 0.72}}
    let:
      isHeld: (pressed or dragging) and not isSmall
      scrolled: max(offset, 0) - mark
      pitch: (self.width - 8) / count(items)
    frame: [21 + 7 * small, 100% - 83 + 7 * small, "max(mix(100% - 42, 48, small), 48 - 8 * (small - 1))", 62 - 14 * small]
    radius: self.height / 2
    glass: {tint: "'#18181ca0' if dark else '#ffffff9e'"}
    shadow: {color: "#00000024", radius: 12, offset: [0, 5]}
    font: {scales: false}
    scale: 1 if reduceMotion else 1 + 14.6 / self.width if isHeld else 1 if isSmall else 1 - 0.05 * clamp(scrolled / 64, 0, 1)
    motion: {spring: {response: 0.356, dampingFraction: 0.593}, only: [scale]}
    drag: {axis: x, moves: false}
    on:
      press:
        - set: {finger: event.x}
        - {if: not isSmall, emit: change, value: &touched "clamp(floor((finger - 4) / pitch), 0, count(items) - 1)"}
      drag: {set: {finger: event.x}}
      release:
        if: isSmall
        set: &large {isSmall: false, small: 0, mark: "max(offset, 0)"}
        else: {if: "clamp(floor((finger - 4) / pitch), 0, count(items) - 1) != value", emit: change, value: *touched}
      when:
        scrolled >= 64: {set: {isSmall: true, small: 1, mark: offset}}
        scrolled <= -64 or offset <= 0 and mark > 0: {set: *large}
    layers:
      - id: thumb
        let: {slot: "clamp((finger - 4) / pitch - 0.5, 0, count(items) - 1) if dragging else value"}
        frame: [4 + pitch * slot, 4, pitch, 100% - 8]
        radius: 27
        fill: "'#ffffff1a' if dark else '#00000012'"
        opacity: 0 if isHeld else clamp(1 - 3 * small, 0, 1)
        motion:
          - spring:
              response: 0.18 if reduceMotion else 0.271 if dragging else 0.392
              dampingFraction: 1 if reduceMotion else 0.803 if dragging else 0.863
          - {spring: {response: 0.25, dampingFraction: 1}, only: [opacity]}
      - id: tab
        repeat: items
        let:
          isChosen: index == value
          fade: clamp(1 - 2.5 * small, 0, 1)
          nearness: clamp(1 - abs(thumb.x - 4 - pitch * index) / pitch, 0, 1)
        frame: ["mix(4 + pitch * index, center, clamp(small, 0, 1)) if isChosen else 4 + pitch * index", 0, pitch, 100%]
        color: mix(label, tint, clamp(3 * nearness - 1, 0, 1)) if dragging else tint if isChosen else label
        opacity: 1 if isChosen else fade
        scale: 1 + (lens.scaleY - 1) / 2 * nearness
        motion: {duration: 0.15s, only: [color, opacity]}
        layers:
          - {icon: "${item.icon}", frame: [center, 9 + 1.5 * small, 27, 27]}
          - text: ${item.title}
            frame: [center, 39, "max(100%, 72)", 13]
            opacity: fade
            textAlign: center
            font: {size: 10.5, weight: 600, lineHeight: 12}
      - id: lens
        frame: [thumb.x, 4, pitch, 100% - 8]
        scaleX: 1 + 16 / self.width if isHeld and not reduceMotion else 1
        scaleY: 1 + 16 / self.height if isHeld and not reduceMotion else 1
        radius: 27
        glass: {amount: 1 if isHeld else 0, frost: 0, bend: 4, depth: 8, saturation: 1.1, tint: "#ffffff1f"}
        motion: {spring: {response: 0.25, dampingFraction: 1}, only: [scaleX, scaleY, glass]}

  GlassMenu:
    x-summary: >-
      A round button that melts into a menu of `{title, icon}`, which keeps the button's `corner`. It sends `choose` with an
      index.
    props:
      icon: more_horiz
      items: [{title: Copy, icon: content_copy}]
      corner: {oneOf: [topRight, topLeft, bottomRight, bottomLeft]}
      destructive: -1
    events: {choose: 0}
    state:
      isOpen: false
      open:
        value: 0
        motion:
          spring:
            response: 0.15 if reduceMotion else 0.35 if isOpen else 0.49
            dampingFraction: 1 if reduceMotion else 0.75 if isOpen else 0.8
    let: {shown: "clamp(open, 0, 1)", breadth: "clamp(250 * textScale, 250, clamp(screen.width - 32, 250, 400))"}
    width: 46
    height: 46
    z: 1 if open > 0 else 0
    color: label
    font: ios.body
    layers:
      - hidden: not isOpen
        frame: [-screen.width, -screen.height, 2 * screen.width, 2 * screen.height]
        on: {press: {set: &closed {isOpen: false, open: 0}}}
      - merge: 0 if reduceMotion else 96 * shown * (1 - shown)
        glass:
          tint: alpha(rgb(24, 24, 28) if dark else white, 0.45 + 0.3 * shown)
          frost: 5 + 7 * shown
          bend: 16
          depth: 12
        shadow: {color: "#00000024", radius: 9 + 9 * shown, offset: [0, 4]}
        layers:
          - id: button
            radius: 23
            scale: (1.12 if pressed and not reduceMotion else 1) * (1 - 0.75 * open)
            motion: {spring: {duration: 0.15s if reduceMotion else 0.35s, bounce: 0 if reduceMotion else 0.4}, only: [scale]}
            on: {tap: {set: {isOpen: true, open: 1}}}
            layers: [{icon: "${icon}", x: center, y: center, opacity: "clamp(1 - 4 * open, 0, 1)"}]
          # A drop leaves the button sooner than it grows, so that a neck forms between them.
          - id: menu
            let:
              growth: open * abs(open)
              across: (breadth - parent.width) / 2 * (-1 if contains(corner, 'Right') else 1)
              down: (list.height - parent.height) / 2 * (1 if contains(corner, 'top') else -1)
            hidden: not isOpen and open < 0.01
            frame: [center + across * open, center + down * open, "mix(24, breadth, growth)", "mix(24, list.height, growth)"]
            radius: mix(min(self.width, self.height) / 2, 30, shown * shown * shown)
            clip: true
            layers:
              - id: list
                frame: [center, center, breadth, fit]
                layout: column
                padding: 8
                scale: parent.width / breadth
                opacity: shown * shown
                blur: 0 if reduceMotion else 4 * (1 - shown)
                layers:
                  - id: choice
                    repeat: items
                    layout: row
                    align: center
                    gap: 14
                    padding: [11, 16]
                    radius: 22
                    fill: systemFill if pressed else clear
                    color: systemRed if index == destructive else label
                    motion: {duration: 0.15s, only: [fill]}
                    on: {tap: [{set: *closed}, {emit: choose, value: index}]}
                    layers:
                      - {icon: "${item.icon}", width: 22}
                      - {text: "${item.title}", grow: 1, lines: 1}
