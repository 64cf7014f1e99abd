# A spring step lasts its response, and its tail runs on.
state: {done: false}
sequences:
  hop: [{to: {box: {x: 100}}, spring: {response: 0.4, dampingFraction: 1}}, {set: {done: true}}]
layers: [{id: box, frame: [0, 0, 10, 10], fill: red}]
scripts:
  check:
    - play: hop
    - wait: 0.39s
    - expect: not done
    - wait: 0.01s
    - expect: done and abs(box.x - 100 * (1 - (1 + 6.283185) * pow(2.718282, -6.283185))) < 0.01
    - wait: 1s
    - expect: box.x == 100
