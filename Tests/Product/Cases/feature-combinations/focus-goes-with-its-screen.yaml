import: lamina/ios
state: {query: "", cancelled: false}
screens:
  home: {layers: [{id: search, use: SearchBar, y: 60, with: {text: "${query}"}, on: {cancel: {set: {cancelled: true}}}}, {id: own, use: TextField, y: 120}]}
  next: {}
layers: [{id: keys, use: Keyboard}]
scripts:
  check:
    - tap: search
    - wait: 0.6s
    - tap: keys.shiftKey
    - tap: keys.keyRow[0].key[0]
    - tap: keys.keyRow[0].key[1]
    - tap: keys.numbersKey
    - tap: keys.keyRow[1].key[6]
    - expect: query == 'Qw$'
    - {tap: keys.deleteKey, hold: 0.5s}
    - wait: 1s
    - expect: query == 'Q'
    - tap: search.cancelButton
    - expect: query == '' and cancelled and not editing
    - tap: own
    - type: hi
    - expect: own.text == 'hi'
    - push: next
    - expect: not editing
