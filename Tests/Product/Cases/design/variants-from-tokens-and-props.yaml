# A token or a prop is read as if it were written in place, and an instance adds to its component's variants.
state: {mode: {oneOf: [idle, busy]}, shown: false, size: {oneOf: [1, 2, 3], default: 2}}
tokens:
  pressable: {down: {when: pressed, scale: 0.9}}
  slide: {translateY: [100%, 0], duration: 1s, curve: linear}
  pulses: [{opacity: [0, 1], duration: 1s, curve: linear, loop: forever}]
  speeds: {slow: {duration: 2s, curve: linear}, fast: {spring: {duration: 0.1s, bounce: 0}}, named: {spring: snappy}}
components:
  Toast:
    props: {appear: {opacity: [0, 1], spring: bouncy}, looks: {}}
    height: 40
    hidden: not shown
    enter: appear
    variants: looks
  Button:
    frame: [0, 300, 100, 40]
    on: {tap: []}
    variants: {down: {when: pressed, scale: 0.5}, busy: {when: mode == 'busy', opacity: 0.5}}
layers:
  - {id: token, frame: [0, 0, 50, 50], on: {tap: []}, variants: pressable, animations: pulses}
  - {id: named, use: Toast, y: 100, with: {appear: slide, looks: {busy: {when: mode == 'busy', x: 30}}}}
  - {id: written, use: Toast, y: 200, with: {appear: {translateX: [50%, 0], duration: 1s, curve: linear}}}
  - {id: button, use: Button, variants: {busy: {when: mode == 'busy', rotate: 10}}}
  - {id: picked, frame: [100 if shown else 0, 400, 10, 10], motion: "speeds['slow' if mode == 'idle' else 'fast']"}
  - {id: keyed, frame: [0, 420, 10, 10], animations: [{x: [0, 100], timing: speeds.slow if size == 2 else speeds.named}]}
scripts:
  enter:
    - set: {shown: true}
    - wait: 0.5s
    - expect: abs(named.translateY - 20) < 0.01 and abs(written.translateX - 97.5) < 0.01
    - expect: abs(token.opacity - 0.5) < 0.01 and abs(picked.x - 25) < 0.01 and abs(keyed.x - 25) < 0.01
  busy:
    - set: {mode: busy, shown: true}
    - wait: 0.5s
    - expect: named.x == 30 and button.opacity == 1 and button.rotate == 10 and picked.x == 100
x-checks:
  - {warns: ""}
