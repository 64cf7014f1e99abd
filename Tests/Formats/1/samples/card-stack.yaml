# Flick the top card away. Its release aims at one of three snap points; at an outer one it goes under the pile.
size: [390, 640]
scale: 2
background: systemGroupedBackground
import: [lamina/ios, parts/places.yaml]
state: {pile: [0, 1, 2, 3, 4]}

layers:
  - {text: "Where next?", x: center, y: 30, font: ios.title, color: label}
  - id: card
    repeat: pile
    key: ${item}
    z: -index
    frame: [center, 88 + index * 28, 310, 430]
    scale: 1 - index * 0.07
    opacity: 1 if index < 3 else 0
    motion: {spring: snappy, only: [y, scale, opacity]}
    rotate: drag.x / 18
    drag: {snap: [[0, 0], [-520, 40], [520, 40]]}
    on:
      release: {if: event.index > 0, move: pile, from: index, to: 4}
      settle: {if: event.index > 0, dragTo: "card[${index}]", instant: true}
    image: ${places[item].art}
    radius: 28
    corners: continuous
    clip: true
    shadow: {color: "#0003", radius: 12, offset: [0, 8]}
    color: white
    layers:
      - {text: "${places[item].name}", x: 24, y: 348, font: {size: 28, weight: bold, letterSpacing: -0.6}}
      - {text: "${places[item].kind} · ${places[item].days} days", x: 24, y: 386, font: ios.subheadline, opacity: 0.8}
      - repeat: [{icon: favorite, side: 1, tint: systemPink}, {icon: close, side: -1, tint: black}]
        frame: [24 if item.side > 0 else 100% - 88, 24, 64, 64]
        radius: 32
        fill: white
        opacity: clamp(drag.x * item.side / 70, 0, 1)
        scale: 0.6 + 0.4 * clamp(drag.x * item.side / 70, 0, 1)
        layers: [{icon: "${item.icon}", frame: [center, center, 34, 34], color: item.tint}]
  - {use: PageControl, x: center, y: 586, with: {pages: 5, value: "pile[0]"}}

scripts:
  demo:
    - wait: 0.4s
    - drag: {from: [195, 320], to: [290, 300], duration: 0.4s, hold: 0.2s}
    - wait: 0.7s
    - expect: pile[0] == 0
    - drag: {from: [170, 340], to: [330, 320], duration: 0.22s}
    - wait: 0.8s
    - drag: {from: [230, 340], to: [70, 360], duration: 0.22s}
    - wait: 1s
    - expect: pile[0] == 2
