import: lamina/ios
state: {open: 1, chosen: -1}
layers:
  - {id: alert, use: Alert, with: {shown: open == 1, buttons: [Cancel, Delete]}, on: {choose: {set: {open: 2, chosen: value}}}}
  - {id: sheet, use: ActionSheet, with: {shown: open == 2, buttons: [A, B, C]}, on: {choose: {set: {open: 3, chosen: value}}}}
  - {id: menu, use: ContextMenu, with: {shown: open == 3}, on: {cancel: {set: {open: 0}}}}
scripts:
  check:
    - tap: alert.choice[1]
    - wait: 0.9s
    - expect: chosen == 1
    - tap: sheet.choice[2]
    - wait: 0.9s
    - tap: [10, 10]
    - wait: 0.9s
    - expect: chosen == 2 and open == 0
x-checks: [{steady: 0.1}, {steady: 0.3}, {steady: 1.1}, {steady: 1.45}, {steady: 2.1}, {steady: 2.3}]
