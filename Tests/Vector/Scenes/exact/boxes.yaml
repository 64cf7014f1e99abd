# Corners, borders and clips of every kind, on boxes that change size.
size: [240, 200]
state: {open: false}
components:
  Box: {width: 70 if open else 50, height: 50 if open else 70, fill: systemTeal, motion: {spring: bouncy}}
layers:
  - {use: Box, x: 6, y: 10, radius: 14, border: {width: 4, color: navy}}
  - {use: Box, x: 84, y: 10, radius: 22 if open else 12, corners: continuous, border: {width: 3, color: {colors: [red, blue]}}}
  - {use: Box, x: 162, y: 10, radius: [0, 24, 6, 12], dim: 0.4 if open else 0}
  - {use: Box, x: 6, y: 110, radius: 20, clip: true, layers: [{frame: [-10, 20, 100, 20], rotate: 30 if open else -30, fill: gold, motion: {spring: smooth}}]}
  - {use: Box, x: 84, y: 110, opacity: 0.4 if open else 0.9, layers: [{frame: [10, 10, 60, 30], fill: crimson}]}
  - {use: Box, x: 162, y: 110, radius: 2, border: {width: 9, color: "#0008"}, clip: open, layers: [{frame: [30, 40, 44, 44], fill: plum}]}
scripts: {demo: [{set: {open: true}}, {wait: 0.33s}, {set: {open: false}}, {wait: 0.1s}, {set: {open: true}}, {wait: 0.7s}]}
