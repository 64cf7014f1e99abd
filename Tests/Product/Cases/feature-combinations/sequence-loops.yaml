# Each loop runs its actions, goes back the way it came, and `then` waits for the last.
state: {rounds: 0, done: false}
sequences:
  sway: {loop: 2, autoreverse: true, speed: 2, steps: [{set: {rounds: rounds + 1}}, {to: {box: {x: 100}}, duration: 1s, curve: linear}]}
layers: [{id: box, frame: [0, 0, 10, 10], fill: red}]
scripts:
  check:
    - {play: sway, then: {set: {done: true}}}
    - wait: 0.25s
    - expect: abs(box.x - 50) < 0.01 and rounds == 1
    - wait: 0.5s
    - expect: abs(box.x - 50) < 0.01
    - wait: 0.75s
    - expect: abs(box.x - 100) < 0.01 and rounds == 2 and not done
    - wait: 0.6s
    - expect: box.x == 0 and rounds == 2 and done
