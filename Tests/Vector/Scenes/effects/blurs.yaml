# Shadows, blurs and a backdrop that change.
size: [240, 200]
layers:
  - {frame: [15, 15, 40 + 20 * time, 50], radius: 10, fill: tomato, shadow: {color: "#0008", radius: 2 + 4 * time, offset: [0, 6]}}
  - {frame: [100, 15, 50, 50], fill: teal, blur: 5 * time}
  - {frame: [175, 15, 50, 50], path: M25 0L50 50H0z, fill: gold, shadow: {color: black, radius: 1 + 3 * time, offset: [3, 3]}}
  - {repeat: 6, frame: [index * 40 + 20 * time, 100, 20, 100], fill: "mix(blue, red, index / 5)"}
  - {frame: [30, 120, 160, 80], radius: 16, backdropBlur: 6, backdropSaturation: 0.5, fill: "#fff4", rotate: 5 * time}
scripts: {demo: [{wait: 1s}]}
