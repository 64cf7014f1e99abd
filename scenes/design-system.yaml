# A design system: tokens from another file, one button in four styles and three sizes, and a switch from which
# the other appearance spreads over the screen.
scale: 2
import: [lamina/ios, parts/tokens.yaml]

components:
  TokenButton:
    props:
      style: {oneOf: [capsule, circle, icon, text]}
      size: {oneOf: [small, medium, large], default: medium}
      icon: favorite
      title: Follow
      isWorded: ${style == 'capsule' or style == 'text'}
    layout: row
    align: center
    justify: center
    width: fit if isWorded else self.height
    height: control[size].height
    padding: [0, self.height * 0.42 if style == 'capsule' else 4 if style == 'text' else 0]
    radius: self.height / 2
    fill: color.action if style == 'capsule' else color.actionSoft if style == 'circle' else clear
    color: color.onAction if style == 'capsule' else color.action
    font: control[size].font
    opacity: 0.4 if pressed else 1
    motion: {timing: motion.quick, only: [opacity]}
    on: {}
    layers:
      - {icon: "${icon}", width: "control[size].icon", hidden: isWorded}
      - {text: "${title}", hidden: not isWorded}

  Section:
    props: {title: ""}
    layout: column
    gap: 10
    padding: 16
    radius: 20
    corners: continuous
    fill: color.card
    layers:
      - {text: "${title}", font: type.caption, color: color.hint}
      - slot

screens:
  page:
    props: {night: "${dark}"}
    appearance: ${'dark' if night else 'light'}
    fill: color.page
    color: color.text
    layers:
      - scroll: vertical
        layout: column
        padding: [safe.top + 19, 16, 16, 16]
        gap: 14
        layers:
          - layout: row
            align: center
            gap: 10
            padding: [4, 4, 8, 4]
            layers:
              - {text: Tokens, font: type.display, grow: 1}
              - {icon: "${'dark_mode' if night else 'light_mode'}", color: color.hint}
              - id: theme
                use: Switch
                with: {value: night, tint: color.action}
                on: {change: {replace: page, with: {night: value}, transition: reveal}}
          - use: Section
            with: {title: TYPE SCALE}
            layers:
              - repeat: [display, title, headline, body]
                layout: row
                align: center
                layers:
                  - {text: "${['Display', 'Title', 'Headline', 'Body'][index]}", font: "type[item]", grow: 1}
                  - {text: "${type[item].size} / ${type[item].weight}", font: {size: 13, tabular: true}, color: color.hint}
          - use: Section
            with: {title: PALETTE}
            layers:
              - layout: row
                gap: 8
                layers:
                  - repeat: [action, success, warning, danger, text]
                    grow: 1
                    layout: column
                    gap: 6
                    layers:
                      - {height: 54, radius: 14, corners: continuous, fill: "color[item]"}
                      - {text: "${item}", textAlign: center, font: {size: 12}, color: color.hint}
          - use: Section
            with: {title: BUTTONS}
            layers:
              - id: row
                repeat: [large, medium, small]
                layout: row
                align: center
                justify: between
                padding: [4, 0]
                layers:
                  - {id: circle, use: TokenButton, with: {style: circle, size: "${item}"}}
                  - {id: icon, use: TokenButton, with: {style: icon, size: "${item}", icon: ios_share}}
                  - {id: capsule, use: TokenButton, with: {size: "${item}"}}
                  - {id: plain, use: TokenButton, with: {style: text, size: "${item}", title: Later}}
      - use: StatusBar

scripts:
  demo:
    - wait: 0.5s
    - {tap: "row[0].capsule", hold: 0.35s}
    - wait: 0.3s
    - {tap: "row[1].circle", hold: 0.35s}
    - wait: 0.3s
    - tap: theme
    - wait: 1.2s
    - expect: top == 'page'
    - {tap: "row[0].capsule", hold: 0.35s}
    - wait: 0.3s
    - tap: theme
    - wait: 0.9s
