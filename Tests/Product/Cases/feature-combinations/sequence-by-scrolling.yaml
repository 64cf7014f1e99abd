sequences:
  header:
    progress: list.scrollY / 200
    steps: [{to: {title: {opacity: 0}}, duration: 1s, curve: linear}, {to: {title: {y: 0, fill: blue}}, duration: 1s, curve: linear}]
layers:
  - {id: list, scroll: vertical, layers: [{height: 2000}]}
  - {id: title, frame: [0, 100, 50, 50], fill: red}
scripts:
  check:
    - expect: title.opacity == 1
    - {scrollTo: list, y: 50, instant: true}
    - expect: title.opacity == 0.5 and title.y == 100
    - {scrollTo: list, y: 150, instant: true}
    - expect: title.opacity == 0 and title.y == 50
    - {scrollTo: list, y: 900, instant: true}
    - expect: title.y == 0 and title.fill == blue
