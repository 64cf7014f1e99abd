# The stock push and the pinned one, side by side: two phones, each with a stack of its own.
size: [720, 640]
scale: 1.5
background: systemGray5
import: [lamina/ios, parts/places.yaml]

transitions:
  pinned:
    duration: 0.3s
    curve: easeOut
    push:
      incoming: {translateX: [100%, 0]}
      outgoing: {translateX: [0, -100%]}

components:
  Phone:
    props: {way: ios}
    width: 300
    height: 540
    radius: 36
    corners: continuous
    border: {width: 6, color: "#111"}
    shadow: {color: "#0004", radius: 12, offset: [0, 8]}
    fill: systemBackground
    stack: list
    transition: ${way}

x-both: &open
  - {push: place, in: left, with: {number: index}}
  - {push: place, in: right, with: {number: index}}

screens:
  desk:
    layers:
      - frame: [center, center, 720, 640]
        scale: min(1, screen.width / 720, screen.height / 640)
        layers:
          - {id: left, use: Phone, x: 40, y: 32}
          - {id: right, use: Phone, x: 380, y: 32, with: {way: pinned}}
          - repeat: ["Stock: a spring, with parallax", "Pinned: 0.3 s, ease out"]
            text: ${item}
            frame: [40 + index * 340, 594, 300, 22]
            textAlign: center
            font: ios.subheadline
            color: secondaryLabel

  list:
    fill: systemBackground
    layout: column
    padding: [44, 22]
    gap: 14
    color: label
    layers:
      - {text: Journeys, font: ios.largeTitle}
      - id: row
        repeat: places
        layout: row
        align: center
        gap: 14
        opacity: 0.5 if pressed else 1
        on: {tap: *open}
        layers:
          - {image: "${item.art}", width: 66, height: 66, radius: 14, corners: continuous}
          - {text: "${item.name}", font: ios.headline, grow: 1}
          - {icon: chevron_right, color: tertiaryLabel}

  place:
    props: {number: 0}
    fill: systemBackground
    layout: column
    on: {tap: [{pop: true, in: left}, {pop: true, in: right}]}
    layers:
      - {image: "${places[number].art}", height: 280}
      - {text: "${places[number].name}", font: ios.title, color: label, padding: [20, 22, 8, 22]}
      - {text: "${story}", font: ios.subheadline, color: secondaryLabel, padding: [0, 22]}

scripts:
  demo:
    - wait: 0.5s
    - tap: left/list/row[1]
    - wait: 1.2s
    - tap: right/place
    - wait: 1s
