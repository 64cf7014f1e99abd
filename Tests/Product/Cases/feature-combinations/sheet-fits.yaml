state: {rows: 2}
screens:
  home: {}
  form: {detents: fit, layout: column, padding: 20, layers: [{id: row, repeat: rows, height: 50, fill: red}]}
scripts:
  check:
    - present: form
    - wait: 1s
    - expect: abs(row[0].bounds.y - (844 - 120)) < 0.01
    - set: {rows: 4}
    - wait: 1s
    - expect: abs(row[0].bounds.y - (844 - 220)) < 0.01
    - dismiss
    - wait: 1s
    - expect: top == 'home'
x-checks: [{steady: 2}]
