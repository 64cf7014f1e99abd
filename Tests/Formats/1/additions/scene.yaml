lamina: 1
import: lamina/ios
size: [200, 400]
safeArea: [20, 0, 10, 0]
state:
  draft: ""
  clock: {value: 1, rate: 2}
  rows: [{name: a, done: false}, {name: b, done: true}, {name: c, done: false}]
let: {unit: 40}
sequences:
  intro: [{to: {title: {y: 30}}, duration: 1s, curve: linear}, {from: {title.letter: {opacity: 0}}, stagger: 0.1s}]
layers:
  - {id: title, text: Hi there, y: safe.top, letters: {}, on: {appear: {play: intro}}}
  - {id: field, input: draft, placeholder: Name, frame: [0, 60, 200, unit], glass: true}
  - layout: grid
    y: 100
    columns: 2
    gap: [4, 0]
    layers:
      - {id: cell, repeat: rows, where: not item.done, reorder: true, aspectRatio: 2.5, fill: red, hueRotate: 90, on: {tap: {set: {item.done: true}}}}
  - id: map
    frame: [0, 200, 200, 200]
    scroll: both
    zoom: [1, 3]
    layers: [{id: mark, icon: star.fill, shadow: [{radius: 2}, {radius: 6, spread: 2}], x: "remap(clock, [0, 10], [0, 100])"}]
  - {id: sparks, frame: [100, 100, 0, 0], emitter: {burst: 5, life: 9s}, layers: [{frame: [0, 0, 4, 4], fill: blue, opacity: 1 - age}]}
