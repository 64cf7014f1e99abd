# Under reduced motion the iOS overlays fade in at their places and at their full size.
import: lamina/ios
reduceMotion: true
state: {open: none}
layers:
  - {id: alert, use: Alert, with: {shown: open == 'alert'}}
  - {id: actions, use: ActionSheet, with: {shown: open == 'actions'}}
  - {id: menu, use: ContextMenu, with: {shown: open == 'menu'}}
  - {id: toast, use: Toast, with: {shown: open == 'toast'}}
scripts:
  actions: [{set: {open: actions}}, {wait: 0.05s}, {expect: actions.cancelButton.bounds.y == 844 - 34 - 57}, {wait: 1s}]
  alert: [{set: {open: alert}}, {wait: 0.05s}, {expect: "alert.choice[0].bounds.width == 270"}]
  menu: [{set: {open: menu}}, {wait: 0.05s}, {expect: "menu.choice[0].bounds.width == 250"}]
  toast: [{set: {open: toast}}, {wait: 0.05s}, {expect: toast.bounds.y == 844 - 34 - 62 and toast.opacity < 0.9}]
x-checks:
  - {steady: 0.02}
