# Trims, dashes, morphs and a path to move along.
size: [240, 200]
background: clear
layers:
  - frame: [10, 10, 80, 80]
    path: M40 4A36 36 0 1 1 39.99 4
    stroke: {width: 8, color: systemIndigo, cap: round}
    animations: [{rotate: [0, 900], stroke.end: [0, 1], stroke.start: [0, 0.6], duration: 1.2s}]
  - {frame: [100, 10, 60, 80], path: M0 0L60 0M0 30L60 50M0 80H60, stroke: {width: 6, color: black}, animations: [{stroke.end: [0, 1], duration: 1.2s, curve: linear}]}
  - {frame: [170, 10, 60, 80], path: M0 0H60V80H0, stroke: {width: 5, color: crimson, dash: [12, 6]}, animations: [{stroke.start: [0, 0.7], stroke.dashOffset: [0, 30], duration: 1.2s}]}
  - {frame: [10, 110, 80, 80], fill: orange, fillRule: evenodd, animations: [{path: ["M0 0H80V80H0zM20 20H60V60H20z", "M40 0L80 70L0 70zM40 30L55 60H25z"], spring: bouncy}]}
  - {width: 24, height: 12, fill: green, along: {path: M110 180C130 80 200 80 225 180, turn: true}, animations: [{along.progress: [0, 1], duration: 1.2s}]}
scripts: {demo: [{wait: 1.2s}]}
