# The floating controls of iOS 26. They are part of `lamina/ios`.
components:
  GlassButton:
    x-summary: A floating button of glass. With an icon and no title it is round.
    props:
      title: ""
      icon: ""
      style: {oneOf: [regular, prominent]}
      tint: systemBlue
    layout: row
    align: center
    justify: center
    gap: 6
    padding: [0, 11 if title == '' else 18]
    height: 46
    radius: 23
    glass: {tint: "alpha(tint, 0.86) if style == 'prominent' else '#18181c6b' if dark else '#ffffff75'", bend: 16, depth: 12}
    shadow: {color: "#0000001f", radius: 9, offset: [0, 4]}
    color: white if style == 'prominent' else label
    font: ios.headline
    scale: 1.12 if pressed else 1
    motion: {spring: {duration: 0.35s, bounce: 0.4}, only: [scale]}
    on: {}
    layers:
      - {absolute: true, frame: [0, 0, 100%, 100%], radius: 23, fill: white, opacity: 0.25 if pressed else 0, motion: {duration: 0.2s}}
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
          - {icon: "${item}", frame: [center, center, 24, 24], scale: 1.15 if pressed else 1, motion: {spring: bouncy}}

  GlassTabBar:
    x-summary: A floating tab bar of glass, which sends `change`.
    props:
      items: [{title: Home, icon: home}, {title: Search, icon: search}]
      value: 0
      tint: systemBlue
    events: {change: 0}
    frame: [21, 100% - 83, 100% - 42, 62]
    radius: 31
    glass: {tint: "'#18181ca0' if dark else '#ffffff9e'"}
    shadow: {color: "#00000024", radius: 12, offset: [0, 5]}
    layers:
      - id: thumb
        frame: [4 + (100% - 8) * value / count(items), 4, (100% - 8) / count(items), 100% - 8]
        radius: 27
        fill: "'#ffffff1a' if dark else '#00000012'"
        motion: {spring: {duration: 0.42s, bounce: 0.28}}
      - id: tab
        repeat: items
        frame: [4 + (100% - 8) * index / count(items), 0, (100% - 8) / count(items), 100%]
        color: tint if index == value else label
        scale: 1.14 if pressed else 1
        motion: {spring: {duration: 0.3s, bounce: 0.3}}
        on: {tap: {emit: change, value: index}}
        layers:
          - {icon: "${item.icon}", frame: [center, 9, 27, 27]}
          - {text: "${item.title}", frame: [0, 39, 100%, 13], textAlign: center, font: {size: 10.5, weight: 600, lineHeight: 12}}
