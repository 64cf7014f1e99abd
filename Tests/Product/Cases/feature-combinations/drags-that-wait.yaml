state: {free: false, fastest: 0}
layers:
  - {id: locked, frame: [0, 0, 100, 100], drag: {enabled: free}, on: {drag: {set: {fastest: "max(fastest, drag.velocityX)"}}}}
  - {id: heavy, frame: [0, 200, 100, 100], drag: {after: longPress}}
  - {id: plain, frame: [0, 400, 100, 100], fill: red}
  - {id: lamp, y: 600, fill: blue if plain.pressed else white}
scripts:
  check:
    - drag: {from: locked, by: [100, 0], hold: 0.2s}
    - drag: {from: heavy, by: [100, 0], hold: 0.6s}
    - expect: locked.dragX == 0 and heavy.dragX == 0
    - set: {free: true}
    - drag: {from: locked, by: [100, 0], duration: 0.5s, hold: 0.2s}
    - drag: {from: heavy, path: [[550ms, 0, 0], [100ms, 70, 0]], hold: 0.3s}
    - wait: 1s
    - expect: abs(locked.dragX - 100) < 0.1 and abs(fastest - 200) < 0.1 and abs(heavy.dragX - 70) < 0.1
  press: [{longPress: plain}]
x-checks: [{pixel: [10, 700], is: "#0000ff", args: [--script, press, --at, 0.3s]}]
