# At twice the text size the iOS controls grow around their text, and the bars keep their size.
import: lamina/ios
textScale: 2
state: {asking: false, query: ""}
layers:
  - {id: nav, use: NavigationBar}
  - {id: row, use: ListRow, y: 100}
  - {id: button, use: Button, y: 180}
  - {id: search, use: SearchBar, y: 270, with: {text: "${query}"}}
  - {id: swiped, use: SwipeRow, y: 340}
  - {id: toast, use: Toast, with: {shown: true, text: The message was archived, button: Undo}}
  - {id: alert, use: Alert, with: {shown: asking, buttons: [Cancel, Delete this photo from every device]}}
scripts:
  rows: [{expect: nav.smallTitle.height == 22 and row.height == 44 + 22 and button.height == 50 + 22}]
  search: [{focus: search.entry}, {wait: 1s}, {expect: abs(search.cancelButton.x + search.cancelButton.width - 390) < 0.1}]
  swipe: [{drag: {from: [300, 380], by: [-110, 0], hold: 0.3s}}, {wait: 1s}, {expect: abs(swiped.rowFace.dragX + 78 * 1.5) < 0.1}]
  toast: [{wait: 1s}, {expect: toast.height >= 2 * 44 + 30 and toast.y + toast.height == 844 - 34 - 10}]
  alert:
    - set: {asking: true}
    - wait: 1s
    - expect: alert.choice[0].height == 66 and alert.choice[1].y == 66 and alert.choice[1].height >= 2 * 44 + 22
