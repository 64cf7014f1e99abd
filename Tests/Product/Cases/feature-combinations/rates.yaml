# `set` works as ever, a condition sees the number pass, and each instance has its own.
state: {speed: 2, rang: false, clock: {value: 0, rate: speed}, loan: {value: 1, rate: 5, plain: true}}
components: {Timer: {state: {age: {value: 0, rate: 10}}, x: age}}
layers: [{id: timer, use: Timer, y: loan.rate, on: {when: {clock >= 12: {set: {rang: true, speed: 0}}}}}]
scripts:
  check:
    - wait: 1s
    - expect: clock == 2 and timer.x == 10 and timer.y == 5
    - set: {clock: 10}
    - wait: 3s
    - expect: rang and abs(clock - 12) < 0.03
