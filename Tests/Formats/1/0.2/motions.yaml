lamina: 1
size: [200, 100]
background: white
state: {on: false}
layers:
  - {frame: [10, 10, 20, 20], fill: black, translateX: 150 if on else 0, motion: {duration: 0.6s, curve: easeInOut}}
  - {frame: [10, 70, 20, 20], fill: blue, translateX: 120 if on else 0, motion: {spring: {response: 0.5, dampingFraction: 0.5}}}
scripts:
  demo: [wait: 0.2s, set: {on: true}, wait: 1.8s]
