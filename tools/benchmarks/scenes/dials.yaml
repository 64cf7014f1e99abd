# Dials of stroked, dashed and trimmed paths.
scale: 2
background: "#101014"
layers:
  - repeat: 18
    frame: ["15 + mod(index, 3) * 125", 20 + floor(index / 3) * 136, 110, 110]
    path: M 55 0 A 55 55 0 0 1 55 110 A 55 55 0 0 1 55 0
    stroke: {width: 5, dash: [1.5, 4.26], color: "#fff6"}
    layers:
      - path: M 55 12 A 43 43 0 0 1 55 98 A 43 43 0 0 1 55 12
        stroke:
          width: 10
          cap: round
          color: {type: conic, colors: [systemTeal, systemPink, systemTeal]}
          end: 0.5 + 0.45 * sin(time * 100 + index * 40)
      - {path: M 52 55 L 55 22 L 58 55 Z, fill: white, rotate: 180 + 162 * sin(time * 100 + index * 40)}
scripts:
  run: [wait: 4s]
