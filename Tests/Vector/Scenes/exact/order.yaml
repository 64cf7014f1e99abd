# Layers that pass one another, blink, jump and are emitted.
size: [240, 200]
layers:
  - repeat: [red, green, blue]
    frame: [40 + 30 * cos(time * 400 + index * 120), 40 + 20 * sin(time * 400 + index * 120), 50, 50]
    z: sin(time * 400 + index * 120)
    fill: item
  - {frame: [150, 20, 60, 30], fill: black, hidden: "mod(time, 0.3) > 0.155", layers: [{id: inner, frame: [5, 5, 20, 20], fill: white}]}
  - {frame: [140 + 20 * floor(time * 4.1), 70, 20, 30], fill: orange}
  - frame: [120, 160, 0, 0]
    emitter: {rate: 30, life: 0.5s, speed: [80, 160], spin: [-400, 400], gravity: 200}
    layers: [{repeat: [purple, teal], frame: [0, 0, 12, 6], fill: item, scale: "min(age * 8, 1 - age)"}]
scripts: {demo: [{wait: 1.2s}]}
