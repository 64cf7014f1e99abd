# A scroll, and a push with a shared picture.
size: [200, 280]
screens:
  home:
    layers:
      - id: list
        frame: [0, 20, 190, 260]
        scroll: vertical
        layout: column
        padding: 10
        gap: 10
        layers: [{id: row, repeat: 12, shared: "${index}", height: 60, radius: 12, fill: "mix(orange, teal, index / 11)", on: {tap: {push: detail, transition: fade}}}]
  detail: {fill: ivory, layers: [{shared: "3", height: 140, fill: purple}, {text: Detail, x: 12, y: 160}]}
scripts:
  demo: [{drag: {from: [100, 220], by: [0, -100], duration: 0.3s, hold: 0.2s}}, {tap: "row[3]"}, {wait: 0.5s}]
