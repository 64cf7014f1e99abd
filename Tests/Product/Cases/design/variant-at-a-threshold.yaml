# A condition on the time, a scroll position or an animated value is animated too, and holds in a mask.
size: [200, 300]
state: {level: {value: 0, motion: {duration: 1s, curve: linear}}}
layers:
  - {id: list, scroll: vertical, layers: [{height: 2000}]}
  - {id: timed, frame: [0, 0, 20, 20], fill: red, motion: {duration: 1s, curve: linear}, variants: {on: {when: time >= 1, x: 100}}}
  - {id: exact, frame: [0, 30, 20, 20], variants: {on: {when: time > 0.503, x: 100}}}
  - {id: bar, frame: [0, 60, 200, 80], fill: blue, variants: {small: {when: list.scrollY >= 50, height: 40, motion: {duration: 1s, curve: linear}}}}
  - {id: gauge, frame: [0, 150, 20, 20], motion: {duration: 1s, curve: linear}, variants: {high: {when: level >= 50, x: 100}}}
  - {frame: [0, 200, 200, 20], fill: black, mask: {width: 10, fill: black, motion: {duration: 0.1s}, variants: {on: {when: time > 1, width: 200}}}}
scripts:
  time: [{wait: 0.505s}, {expect: exact.x == 100}, {wait: 0.995s}, {expect: abs(timed.x - 50) < 0.01}]
  scroll: [{scrollTo: list, y: 100, duration: 1s, curve: linear}, {wait: 1s}, {expect: abs(bar.height - 60) < 0.5}]
  level: [{set: {level: 100}}, {wait: 1s}, {expect: abs(gauge.x - 50) < 1.1}]
x-checks:
  - {steady: 1.01}
  - {pixel: [150, 210], is: black, args: [--at, 1.4s]}
