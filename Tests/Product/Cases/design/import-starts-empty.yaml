# With no screen of its own the stack is empty until a push, and the scene's own names hide imported ones.
import: _profile.yaml
tokens: {accent: red}
state: {likes: 2}
layers: [{id: dot, frame: [0, 100, 50, 50], fill: accent, on: {tap: {push: profile}}}]
scripts:
  demo:
    - expect: top == '' and dot.fill == red
    - tap: dot
    - play: nod
    - wait: 0.5s
    - expect: top == 'profile' and like.opacity == 1 and dot.x == 50
x-checks:
  - {warns: ""}
