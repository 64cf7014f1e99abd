# Two SVG frames as a design tool exports them, and nothing drawn again. `transition: smart` moves the layers that both
# have, and `parts` animates some by name. Drag the cloud, or tap the sun.
size: [390, 640]
scale: 2
background: systemGroupedBackground
transition: smart
x-rays: &rays {rotate: time * 15}
x-bar: &bar {scaleY: [0, 1], spring: bouncy}

screens:
  today:
    layers:
      - id: card
        image: art/forecast.svg
        x: center
        y: center
        radius: 32
        clip: true
        shadow: {color: "#0003", radius: 14, offset: [0, 10]}
        parts:
          Sun: {id: sun, cursor: hand, scale: 0.9 if pressed else 1, motion: {spring: snappy}, on: {tap: {push: daylight}}}
          Rays: *rays
          Far Cloud: {animations: [{translateX: [-90, 20], duration: 9s, curve: easeInOut, loop: forever, autoreverse: true}]}
          Near Cloud: {id: cloud, cursor: grab, drag: {snap: [[0, 0]], spring: bouncy}}
          Bar 1: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.10s}]}
          Bar 2: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.16s}]}
          Bar 3: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.22s}]}
          Bar 4: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.28s}]}
          Bar 5: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.34s}]}
  daylight:
    on: {tap: pop}
    layers:
      - id: card
        image: art/daylight.svg
        clip: true
        parts:
          Rays: *rays
          Times: {opacity: "remap(transition.progress, [0.85, 1], [0, 1])"}

scripts:
  demo:
    - wait: 0.7s
    - drag: {from: cloud, to: [262, 185], duration: 0.4s, hold: 0.2s}
    - wait: 0.7s
    - tap: sun
    - wait: 1.2s
    - expect: top == 'daylight'
    - drag: {from: [4, 400], by: [280, 0], duration: 0.8s}
    - wait: 1s
    - expect: top == 'today'
