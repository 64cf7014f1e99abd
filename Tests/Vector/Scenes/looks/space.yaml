# A cube that turns, and a trail of particles.
size: [240, 200]
layers:
  - frame: [80, 40, 80, 80]
    preserve3D: true
    perspective: 400
    rotateX: -25
    layers:
      - preserve3D: true
        rotateY: time * 150
        layers:
          - {repeat: [red, green, blue, orange], fill: item, anchorZ: 40, translateZ: 40, rotateY: index * 90}
          - {fill: gray, anchorZ: 40, translateZ: 40, rotateX: 90}
  - frame: [20 + 200 * time, 175, 0, 0]
    emitter: {trail: true, rate: 7, life: 2s, speed: 0}
    layers: [{frame: [0, 0, 14, 14], radius: 7, fill: navy}]
scripts: {demo: [{wait: 1s}]}
