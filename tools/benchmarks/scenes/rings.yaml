# Gauges that stand still, each a shadowed disc with a ring and an arc, under a veil that comes and goes.
scale: 2
background: systemGray6
layers:
  - repeat: 15
    frame: ["15 + mod(index, 3) * 125", 40 + floor(index / 3) * 156, 110, 110]
    radius: 55
    fill: white
    shadow: {color: "#0003", radius: 8, offset: [0, 4]}
    border: {width: 3, color: systemGray5}
    layers:
      - path: M 55 11 A 44 44 0 0 1 55 99 A 44 44 0 0 1 55 11
        stroke: {width: 8, cap: round, color: "mix(systemTeal, systemPink, index / 14)", end: 0.2 + index * 0.05}
      - {text: "${20 + index * 5}", frame: [38, 40, 60, 30], font: {size: 26, weight: 600}}
  - {fill: black, opacity: 0.25 - 0.2 * cos(time * 180)}
scripts:
  run: [wait: 4s]
