# Lottie files as layers: one loops, one waits for a tap, and one follows a slider.
scale: 2
background: systemGroupedBackground
import: lamina/ios
state: {progress: 0.3}

components:
  Tile:
    props: {title: Title}
    layout: column
    align: center
    padding: 16
    gap: 8
    radius: 22
    corners: continuous
    fill: secondarySystemGroupedBackground
    layers: [slot, {text: "${title}", font: ios.subheadline, color: secondaryLabel}]

layers:
  - layout: column
    width: 100%
    padding: [72, 16]
    gap: 16
    layers:
      - {text: Lottie, font: ios.largeTitle, color: label}
      - layout: row
        gap: 16
        layers:
          - {use: Tile, grow: 1, with: {title: Loops}, layers: [{lottie: art/upload.json, width: 130}]}
          - id: like
            use: Tile
            grow: 1
            with: {title: Tap to like}
            on: {tap: {play: liked}}
            layers: [{lottie: art/like.json, width: 130, playback: {name: liked, loop: 1}}]
      - use: Tile
        with: {title: Drag to scrub}
        layers:
          - {lottie: art/upload.json, width: 280, playback: {progress: progress}}
          - {id: slider, use: Slider, width: 100%, with: {value: progress}, on: {change: {set: {progress: value}}}}
  - use: StatusBar

scripts:
  demo:
    - {tap: like}
    - {wait: 0.9s}
    - {drag: {from: slider, by: [150, 0], duration: 1.4s}}
    - {wait: 1s}
    - {expect: progress > 0.9}
