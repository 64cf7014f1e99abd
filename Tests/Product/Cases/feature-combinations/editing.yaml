state: {name: "", note: "", events: ""}
layers:
  - on: {focus: {set: {events: "${events}+"}}, unfocus: {set: {events: "${events}-"}}, key: {x: {set: {events: wrong}}}}
    layers:
      - {id: first, input: name, secure: true, height: 44, fill: gold if focused else white}
      - {id: second, input: note, y: 50, width: 60, lines: 2, font: {lineHeight: 20}}
scripts:
  check:
    - focus: first
    - type: "a🇩🇪e\u0301 \\${x}"
    - expect: "count(name) == 8 and first.focused and first.fill == gold and events == '+'"
    - key: ctrl+left
    - key: left
    - key: left
    - key: shift+end
    - key: backspace
    - key: backspace
    - key: backspace
    - key: backspace
    - key: x
    - expect: name == 'ax'
    - key: tab
    - expect: "second.focused and second.height == 20 and events == '+-+'"
    - {type: one two three four five, instant: true}
    - expect: second.height == 40
    - key: escape
    - expect: not editing
