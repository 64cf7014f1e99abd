# A variant's motion times all that changes as it goes on, and nothing else.
size: [400, 200]
state: {wide: false, down: false, late: false}
layers:
  - id: box
    frame: [center, 0, 100, 50]
    fill: red
    motion: {duration: 1s, curve: linear}
    variants:
      wide: {when: wide, width: 300, motion: {duration: 0.2s, curve: linear}}
      down: {when: down, scale: 0.5, motion: {duration: 0.1s, curve: linear}}
  - {id: plain, frame: [0, 100, 50, 50], variants: {late: {when: late, x: 100, motion: {duration: 1s, curve: linear}}}}
scripts:
  centred: [{set: {wide: true}}, {wait: 0.1s}, {expect: abs(box.width - 200) < 0.01 and abs(box.x - 100) < 0.01}]
  out: [{set: {wide: true, down: true}}, {wait: 1s}, {set: {down: false}}, {wait: 0.5s}, {expect: abs(box.scale - 0.75) < 0.001}]
  together: [{set: {wide: true, down: true}}, {wait: 0.1s}, {expect: abs(box.width - 200) < 0.01 and box.scale == 0.5}]
  again: [{set: {late: true}}, {wait: 1s}, {set: {late: false}}, {expect: plain.x == 0}, {set: {late: true}}, {wait: 0.5s}, {expect: abs(plain.x - 50) < 0.01}]
  byAction: [{set: {late: true}}, {wait: 1s}, {set: {late: false}, duration: 2s, curve: linear}, {wait: 1s}, {expect: abs(plain.x - 50) < 0.01}]
x-checks:
  - {run: [handoff, --to, swiftui], says: "(?s)boxIntoWide.*duration: 0.2"}
  - {run: [inspect, --at, 0.1s], says: "\"variants\": \\[\\s*\"wide\"\\s*\\]"}
