# Boxes that join and part, once in a colour and once with a border and a shadow.
size: [240, 200]
layers:
  - merge: 24
    fill: {colors: [orange, red]}
    layers:
      - {frame: [20, 20, 60, 60], radius: 30}
      - {frame: [90 + 50 * sin(time * 300), 30, 70, 40], radius: 8}
  - merge: 24
    fill: gold
    border: {width: 3, color: navy}
    shadow: {radius: 4, offset: [0, 4]}
    layers:
      - {frame: [20, 110, 60, 60], radius: 16, rotate: time * 40}
      - {frame: [110 + 40 * cos(time * 300), 115, 50, 50], radius: 25}
scripts: {demo: [{wait: 1s}]}
