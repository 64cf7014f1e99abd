# Under reduced motion a sheet fades in at its detent, the screen below stays, and no shared element flies.
reduceMotion: true
matrix: {platform: [ios, ios26, android]}
screens:
  home: {layers: [{id: small, frame: [0, 0, 40, 40], fill: red, shared: k}]}
  options: {detents: [0.5, 1], fill: gold}
  detail: {layers: [{id: large, frame: [100, 100, 200, 200], fill: red, shared: k}]}
state: {top0: 0}
scripts:
  sheet:
    - present: options
    - wait: 0.02s
    - set: {top0: options.bounds.y}
    - wait: 1s
    - expect: abs(options.bounds.y - top0) < 0.01 and top0 > 350 and top0 < 500 and home.bounds.width == 390
    - drag: {from: [200, 600], by: [0, -450], hold: 0.2s}
    - wait: 1s
    - expect: options.bounds.y < 100
    - dismiss
    - wait: 1s
  push: [{push: detail}, {wait: 0.1s}, {expect: large.bounds.x == 100 and small.bounds.x == 0 and detail.opacity < 0.9}]
x-checks:
  - {steady: 0.25}
  - {steady: 2.52}
