screens:
  home: {layers: [{id: handle, on: {drag: {if: event.velocityY < 0, push: player, transition: cover, follow: up}}}]}
  player: {fill: red, layers: [{id: art, on: {drag: {pop: true, follow: down}}}]}
scripts:
  check:
    - drag: {from: [200, 800], by: [0, -200], duration: 0.5s, hold: 0.3s}
    - wait: 1s
    - expect: top == 'home'
    - drag: {from: [200, 800], by: [0, -600], duration: 0.5s, hold: 0.3s}
    - wait: 1s
    - expect: top == 'player' and art.bounds.y == 0
    - drag: {from: [200, 100], by: [0, 100], hold: 0.3s}
    - wait: 1s
    - expect: top == 'player'
    - drag: {from: [200, 100], by: [0, 600], hold: 0.3s}
    - wait: 1s
    - expect: top == 'home'
x-checks:
  - {pixel: [10, 665], is: "#ff0000", args: [--at, 0.7s]}
  - {pixel: [10, 640], is: "#ffffff", within: 10, args: [--at, 0.7s]}
  - {steady: 0.8}
  - {steady: 2.6}
