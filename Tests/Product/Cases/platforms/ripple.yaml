# A ripple starts at the touch, is full after 225 ms even if the finger has left, and has faded 150 ms later.
import: lamina/material
size: [300, 100]
screens:
  home: {layers: [{id: box, use: Ripple, with: {ink: black}, on: {tap: {push: cover}}}]}
  cover: {fill: clear, transition: alert}
transitions: {alert: {keepBelow: true, duration: 0}}
scripts:
  demo: [{tap: [20, 50]}, {wait: 1s}]
x-checks:
  - {pixel: [60, 50], is: "#e6e6e6", args: [--at, 0.075s]}
  - {pixel: [298, 2], is: "#ffffff", args: [--at, 0.075s]}
  - {pixel: [298, 2], is: "#e6e6e6", args: [--at, 0.224s]}
  - {pixel: [150, 50], is: "#ffffff", args: [--at, 0.38s]}
  - {steady: 0.225}
