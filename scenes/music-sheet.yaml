# A player in a sheet. It opens half way; drag it up, scroll the queue, or pull it down to dismiss it.
scale: 2
background: systemBackground
import: [lamina/ios, parts/places.yaml]
state: {track: 0, playing: true, volume: 0.6}

components:
  Song:
    props: {place: "${places[0]}"}
    layout: row
    align: center
    gap: 14
    height: 68
    padding: [0, 20]
    fill: systemFill if pressed else clear
    layers:
      - {image: "${place.art}", width: 52, height: 52, radius: 8}
      - layout: column
        grow: 1
        layers:
          - {text: "${place.name}", font: ios.body, color: label}
          - {text: "${place.kind} sounds", font: ios.footnote, color: secondaryLabel}
      - {icon: more_horiz, color: secondaryLabel}

screens:
  library:
    layers:
      - scroll: vertical
        layout: column
        padding: [safe.top + 25, 0, safe.bottom, 0]
        layers:
          - {text: Listen, font: ios.largeTitle, color: label, padding: [0, 20, 14, 20]}
          - scroll: horizontal
            indicator: false
            height: 236
            layout: row
            padding: [0, 20, 16, 20]
            gap: 12
            layers:
              - {repeat: places, image: "${item.art}", width: 220, radius: 16, corners: continuous}
          - id: song
            repeat: places
            use: Song
            with: {place: item}
            on: {tap: [{set: {track: index}}, {present: player}]}
      - use: StatusBar

  player:
    detents: [0.55, 1]
    fill: secondarySystemBackground
    layout: column
    color: label
    layers:
      - {height: 22, layers: [{frame: [center, 6, 36, 5], radius: 2.5, fill: tertiaryLabel}]}
      - layout: row
        align: center
        gap: 18
        padding: [12, 24]
        layers:
          - image: ${places[track].art}
            width: 132
            height: 132
            radius: 14
            corners: continuous
            shadow: {color: "#0004", radius: 10, offset: [0, 8]}
            scale: 1 if playing else 0.84
            motion: {spring: bouncy}
          - layout: column
            gap: 2
            layers:
              - {text: "${places[track].name}", font: ios.title}
              - {text: "${places[track].kind} sounds", font: ios.body, color: systemPink}
      - {layout: column, padding: [18, 24], layers: [{use: ProgressBar, with: {value: 0.35, tint: secondaryLabel}}]}
      - layout: row
        justify: center
        align: center
        gap: 44
        layers:
          - {icon: fast_rewind, width: 44, on: {tap: {set: {track: "mod(track - 1, 5)"}}}}
          - id: toggle
            width: 64
            height: 64
            fill: label
            path: ${'M16 12h12v40H16zM36 12h12v40H36z' if playing else 'M18 10l18 11v22L18 54zM36 21l18 11v0L36 43z'}
            scale: 0.85 if pressed else 1
            motion: {spring: snappy}
            on: {tap: {set: {playing: not playing}}}
          - {icon: fast_forward, width: 44, on: {tap: {set: {track: "mod(track + 1, 5)"}}}}
      - layout: row
        align: center
        gap: 10
        padding: [22, 24, 60, 24]
        color: secondaryLabel
        layers:
          - {icon: volume_mute}
          - {id: level, use: Slider, grow: 1, with: {value: volume, tint: systemPink}, on: {change: {set: {volume: value}}}}
          - {icon: volume_up}
      - {text: Up next, font: ios.headline, padding: [0, 20, 8, 20]}
      - id: queue
        grow: 1
        scroll: vertical
        layout: column
        layers:
          - repeat: 15
            use: Song
            with: {place: "places[mod(track + 1 + index, 5)]"}
            on: {tap: {set: {track: "mod(track + 1 + index, 5)"}}}

scripts:
  demo:
    - wait: 0.4s
    - tap: song[2]
    - wait: 0.9s
    - tap: toggle
    - wait: 0.6s
    - tap: toggle
    - wait: 0.3s
    - drag: {from: [215, 750], to: [300, 750], duration: 0.4s, hold: 0.1s}
    - expect: volume > 0.8
    - drag: {from: [280, 450], to: [280, 170], duration: 0.4s}
    - wait: 0.7s
    - drag: {from: [200, 760], to: [200, 640], duration: 0.25s}
    - wait: 1.2s
    - drag: {from: [280, 110], to: [280, 520], duration: 0.22s}
    - wait: 0.9s
    - expect: top == 'library'
