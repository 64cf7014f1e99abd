# A desktop for the mouse: a dock that magnifies, a menu on the right button, and a command palette on Ctrl-K.
size: [1280, 800]
color: white
font: {size: 13}
tokens:
  apps:
    - {name: Files, glyph: folder, tint: "#2f9bff"}
    - {name: Messages, glyph: chat_bubble, tint: "#30d158"}
    - {name: Maps, glyph: map, tint: "#ff9f0a"}
    - {name: Photos, glyph: photo, tint: "#ff6482"}
    - {name: Music, glyph: music_note, tint: "#ff375f"}
    - {name: Terminal, glyph: terminal, tint: "#2c2c2e"}
    - {name: Settings, glyph: settings, tint: "#8e8e93"}
  walls: {Dusk: ["#1d2b64", "#7b4397", "#f8a170"], Lagoon: ["#06283d", "#1679ab", "#7ee8c7"]}
state: {wall: Dusk, menu: false, menuAt: [0, 0], open: false, query: "", picked: 0, zoom: {value: 0, motion: {spring: {duration: 0.25s}}}}
components:
  Panel:
    layout: column
    padding: 6
    radius: 12
    fill: "#1c1c1ed9"
    backdropBlur: 24
    border: {color: "#fff2"}
    shadow: {radius: 20, offset: [0, 16], color: "#0006"}
    enter: {opacity: [0, 1], scale: [0.96, 1], duration: 0.12s}
    exit: {opacity: [1, 0], duration: 0.1s}
    layers: [slot]
layers:
  - fill: {colors: "walls[wall]", from: [0.2, 0], to: [0.8, 1]}
    motion: {duration: 0.6s}
    on:
      press: {set: {menu: false}}
      rightClick: {set: {menu: true, menuAt: [event.x, event.y]}}
      key: {ctrl+k: [{set: {open: true, query: "", picked: 0}}, {focus: palette.field}]}
  - id: dock
    frame: [center, 100% - 80, fit, 72]
    layout: row
    align: end
    gap: 6
    padding: 8
    radius: 22
    glass: {frost: 14, bend: 8}
    on: {hover: {set: {zoom: 1}}, unhover: {set: {zoom: 0}}}
    layers:
      - id: app
        repeat: apps
        let: {away: "min(abs(pointer.x - screen.width / 2 - (index - 3) * 62) / 180, 1)"}
        width: 56 + 26 * zoom * (1 + cos(away * 180))
        aspectRatio: 1
        radius: self.width * 0.23
        corners: continuous
        fill: {colors: ["lighten(item.tint, 0.15)", item.tint]}
        cursor: hand
        animations: {name: hop, translateY: [0, -36, 0], curves: [easeOut, easeIn], duration: 0.6s}
        on: {tap: {play: hop}}
        layers:
          - {icon: "${item.glyph}", frame: [center, center, 58%, 58%]}
          - {text: "${item.name}", x: center, y: -36, padding: [5, 11], radius: 8, fill: "#222c", hidden: not hovered}
  - use: Panel
    hidden: not menu
    frame: ["menuAt[0]", "menuAt[1]", 170, fit]
    anchor: [0, 0]
    layers:
      - id: choice
        repeat: [Dusk, Lagoon]
        text: ${item} wallpaper
        padding: [6, 10]
        radius: 6
        variants: {over: {when: hovered, fill: systemBlue}}
        on: {tap: {set: {wall: "${item}", menu: false}}}
  - id: palette
    use: Panel
    hidden: not open
    frame: [center, 170, 520, fit]
    clip: true
    motion: {spring: snappy}
    on:
      key:
        down: {set: {picked: "min(picked + 1, result.visibleCount - 1)"}}
        up: {set: {picked: "max(picked - 1, 0)"}}
        escape: &close {set: {open: false}}
      submit: *close
    layers:
      - {id: field, input: query, placeholder: Open an app…, padding: 12, font: {size: 20}}
      - id: result
        repeat: apps
        where: contains(lower(item.name), lower(query))
        text: ${item.name}
        padding: [9, 12]
        radius: 7
        variants: {chosen: {when: visibleIndex == picked, fill: "#fff2"}}
        on: {hover: {set: {picked: visibleIndex}}, tap: *close}
scripts:
  demo:
    - hover: [400, 690]
    - {hover: [440, 760], duration: 0.3s, curve: easeOut}
    - {hover: [800, 760], duration: 1.2s, curve: easeInOut}
    - {hover: [900, 300], duration: 0.6s, curve: easeInOut}
    - rightClick: [900, 300]
    - {hover: "choice[1]", duration: 0.5s, curve: easeInOut}
    - tap: choice[1]
    - wait: 0.6s
    - key: ctrl+k
    - wait: 0.4s
    - type: m
    - wait: 0.4s
    - key: down
    - wait: 0.6s
    - expect: wall == 'Lagoon' and palette.result.visibleCount == 4 and picked == 1
    - key: escape
    - wait: 0.4s
