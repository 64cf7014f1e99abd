# Each instance has its own run and its own waits. Values speak of the layer that they are for.
components:
  Card:
    state: {lit: false}
    height: 50
    sequences: {pop: [{to: {dot: {x: 100% - self.width - index * 10}, self: {opacity: 0.5}}, duration: 0.2s}]}
    on: {tap: [{play: pop}, {set: {lit: true}}, {wait: 1s, name: dim}, {set: {lit: false}}]}
    fill: gold if lit else gray
    layers: [{id: dot, repeat: 2, width: 10}]
layers: [{id: card, repeat: 2, use: Card, y: index * 60}]
scripts:
  check:
    - tap: card[0]
    - wait: 0.5s
    - expect: card[0].dot[0].x == 380 and card[0].dot[1].x == 370 and card[1].dot[0].x == 0 and card[0].opacity == 0.5
    - tap: card[1]
    - wait: 0.5s
    - expect: card[0].fill == gray and card[1].fill == gold
