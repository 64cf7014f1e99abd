# To replay: lamina play scene.yaml --script recording.yaml
lamina: 1
scripts:
  recording:
    - wait: 100ms
    - key: space
    - set: {level: 4}
    - {knob: count, of: home, to: 3}
    - {hover: list, at: [50%, 50%]}
    - {wheel: [0, 60], at: list}
    - hover: none
    - drag:
        from: card
        at: [50%, 50%]
        path: [
          [20ms, 40, 0], [20ms, 90, 0],
          ]
        hold: 200ms
    - {tap: card, at: [50%, 50%], hold: 50ms, cancel: true}
    - pinch:
        path: [
          [0ms, 100, 300, 1, 0],
          [100ms, 100, 300, 2, 0],
          ]
        hold: 50ms
    - {tap: field, at: [50%, 50%], hold: 50ms}
    - {type: Ada, instant: true}
    - wait: 2000ms
# --record replaces this file, unless it has been edited. Checksum: 63c3db6
