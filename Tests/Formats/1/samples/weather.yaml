# Two SVG frames as a design tool exports them, and nothing drawn again: `parts` moves their layers by name.
# Drag the cloud, or tap the sun.
size: [390, 640]
scale: 2
background: systemGroupedBackground
x-rays: &rays {rotate: time * 15}
x-bar: &bar {scaleY: [0, 1], spring: bouncy}

transitions:
  dissolve: {spring: smooth, push: {incoming: {opacity: [0, 1]}}}

screens:
  today:
    layers:
      - image: art/forecast.svg
        x: center
        y: center
        shadow: {color: "#0003", radius: 14, offset: [0, 10]}
        parts:
          Sun:
            id: sun
            shared: sun
            scale: 0.9 if pressed else 1
            motion: {spring: snappy}
            on: {tap: {push: daylight, transition: dissolve}}
          Rays: *rays
          Far Cloud: {animations: [{translateX: [-90, 20], duration: 9s, curve: easeInOut, loop: forever, autoreverse: true}]}
          Near Cloud: {id: cloud, drag: {snap: [[0, 0]], spring: bouncy}}
          Sky: {dim: "clamp(-cloud.dragY / 300, 0, 0.2)"}
          Bar 1: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.10s}]}
          Bar 2: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.16s}]}
          Bar 3: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.22s}]}
          Bar 4: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.28s}]}
          Bar 5: {anchor: [0.5, 1], animations: [{<<: *bar, delay: 0.34s}]}
  daylight:
    on: {tap: pop}
    layers:
      - image: art/daylight.svg
        parts:
          Sun: {shared: sun}
          Rays: *rays
          Times: {translateY: 40 * (1 - transition.progress)}

scripts:
  demo:
    - wait: 0.7s
    - drag: {from: cloud, to: [262, 185], duration: 0.4s, hold: 0.2s}
    - wait: 0.7s
    - tap: sun
    - wait: 1.2s
    - expect: top == 'daylight'
    - tap: [195, 560]
    - wait: 1s
