lamina: 1
scripts:
  recording:
    - {rightClick: action, at: [50%, 50%]}
    - {tap: [70, 38], hold: 50ms}
    - {wheel: [0, 30], at: list}
    - drag:
        from: dial
        at: [50%, 50%]
        path: [
          [20ms, 40, 0], [20ms, 95, 0],
          ]
        hold: 200ms
    - wait: 2000ms
    - {tap: photo, at: [50%, 50%], hold: 50ms}
    - wait: 2000ms
