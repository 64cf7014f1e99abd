lamina: 1
scripts:
  recording:
    - {tap: field, at: [50%, 50%], hold: 50ms}
    - {type: "a \\${b}", instant: true}
    - key: backspace
    - {tap: "cell[0]", at: [50%, 50%], hold: 50ms}
    - pinch:
        path: [
          [0ms, 100, 300, 1, 0],
          [100ms, 100, 300, 2, 0],
          ]
        hold: 50ms
    - wait: 750ms
