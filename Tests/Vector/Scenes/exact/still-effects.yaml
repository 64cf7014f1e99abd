# Shadows, blurs and filters that only move and fade, and a mask.
size: [240, 200]
components:
  Box: {width: 50, height: 50, radius: 10, fill: tomato, animations: [{translateY: [0, 14], opacity: [1, 0.7], duration: 1s}]}
layers:
  - {use: Box, x: 15, y: 15, shadow: [{color: black, radius: 0, spread: 2}, {color: "#00f8", radius: 6, offset: [time * 8, 8], spread: 3}]}
  - {use: Box, x: 95, y: 15, innerShadow: {color: black, radius: 5, offset: [0, 4]}}
  - {use: Box, x: 175, y: 15, blur: 4}
  - {use: Box, x: 15, y: 115, path: M25 0L50 50H0z, shadow: {color: black, radius: 3, offset: [4, 4]}}
  - {use: Box, x: 95, y: 115, saturation: 1 - time, brightness: 0.8}
  - {use: Box, x: 175, y: 115, mask: {fill: {colors: [black, clear]}, rotate: time * 90}}
scripts: {demo: [{wait: 1s}]}
