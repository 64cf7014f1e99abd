# Glass on merged boxes and on a path, without the refraction that the files lack.
size: [240, 200]
layers:
  - {repeat: 6, frame: [index * 40, 0, 20, 200], fill: "mix(blue, red, index / 5)"}
  - merge: 24
    glass: {bend: 0, depth: 0}
    shadow: {radius: 4}
    layers:
      - {frame: [20, 20, 60, 60], radius: 30}
      - {frame: [110 + 40 * sin(time * 300), 20, 70, 60], radius: 20}
  - {frame: [20 + 60 * time, 100, 120, 90], path: M0 0H120L60 90Z, glass: {bend: 0}}
scripts: {demo: [{wait: 1s}]}
