# Android, on the Material kit. The button grows into its page, and a drag from either edge goes back. Hold a row for its
# sheet, pull the list past its end, or change the seed colour here and save.
platform: android
size: [412, 892]
scale: 2
import: lamina/material
tokens: {material: {seed: "#3f6f4f"}}
background: material.surface
state: {snack: false, pinned: false, title: ""}

screens:
  inbox:
    layers:
      - id: list
        scroll: vertical
        layout: column
        inset: [167, 0, 120, 0]
        layers:
          - id: row
            repeat: [Groceries, Trip ideas, Reading list, Workout, Garden, Recipes, Budget, Films, Birthdays, Repairs]
            use: ListItem
            with: {title: "${item}", detail: "Edited ${index + 2} days ago", icon: description, avatar: true}
            on: {tap: {push: note, with: {name: "${item}"}}, longPress: {present: actions}}
      - {use: TopAppBar, with: {title: Notes, large: true, offset: list.scrollY}, layers: [{use: IconButton, with: {icon: search}}]}
      - id: fab
        use: FloatingActionButton
        with: {icon: edit, title: New note, expanded: list.scrollY <= 0, lift: 60 if snack else 0}
        on: {tap: {push: compose, transition: zoom}}
      - {use: Snackbar, with: {shown: snack, text: Note saved, button: Undo}, on: {choose: {set: {snack: false}}}}
  compose:
    fill: material.surfaceContainerLow
    layout: column
    layers:
      - use: TopAppBar
        with: {title: New note, back: true}
        fill: clear
        layers: [{id: save, use: Button, height: 44, with: {title: Save}, on: {tap: [pop, {wait: 0.5s}, {set: {snack: true}}, {wait: 2s}, {set: {snack: false}}]}}]
      - {layout: column, padding: 16, layers: [{use: TextField, with: {text: "${title}", label: Title, style: outlined}}]}
      - {use: ListItem, with: {title: Pin to the top, icon: push_pin}, layers: [{id: pin, use: Switch, with: {value: pinned}, on: {change: {set: {pinned: value}}}}]}
  note:
    props: {name: Note}
    layout: column
    layers:
      - {use: TopAppBar, with: {title: "${name}", back: true, large: true}}
      - {repeat: [The Overstory, Piranesi, Invisible Cities, The Left Hand of Darkness], use: ListItem, with: {title: "${item}", icon: check_box_outline_blank}}
  actions:
    use: BottomSheet
    layers:
      - id: choice
        repeat: [{name: Share, icon: share}, {name: Copy link, icon: link}, {name: Delete, icon: delete}]
        use: ListItem
        with: {title: "${item.name}", icon: "${item.icon}"}
        on: {tap: dismiss}
layers: [{use: StatusBar}, {use: Keyboard}]

scripts:
  demo:
    - wait: 0.3s
    - tap: fab
    - wait: 0.7s
    - tap: pin
    - wait: 0.4s
    - tap: save
    - wait: 1s
    - {tap: "row[2]", at: [25%, 50%], hold: 0.2s}
    - wait: 0.8s
    - drag: {from: [4, 500], by: [220, 80], duration: 0.6s, hold: 0.2s}
    - wait: 0.7s
    - longPress: "row[1]"
    - wait: 0.7s
    - tap: "choice[1]"
    - wait: 0.7s
    - expect: top == 'inbox' and pinned
