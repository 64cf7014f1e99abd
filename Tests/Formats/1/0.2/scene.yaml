lamina: 1
size: [200, 400]
state: {draft: "", keys: 0, level: {value: 1, range: [0, 9]}}
screens:
  home:
    state: {count: 0}
    on: {key: {space: {set: {keys: keys + 1}}}}
    layers:
      - {id: field, input: draft, frame: [0, 0, 200, 40]}
      - {id: list, frame: [0, 40, 200, 100], scroll: vertical, layers: [{height: 1000}]}
      - {id: card, frame: [0, 140, 50, 50], fill: red, drag: {snap: [[0, 0], [100, 0]]}}
      - {id: map, frame: [0, 200, 200, 200], scroll: both, zoom: [1, 3], layers: [{image: ../samples/art/daylight.svg}]}
      - {id: sparks, frame: [100, 100, 0, 0], emitter: {burst: 5, life: 9s}, layers: [{frame: [0, 0, 4, 4], fill: blue}]}
