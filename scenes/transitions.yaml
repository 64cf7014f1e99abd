# A menu of every built-in transition.
scale: 2
background: systemGroupedBackground
import: [lamina/ios, parts/places.yaml]

screens:
  menu:
    layers:
      - scroll: vertical
        layout: column
        padding: [safe.top + 25, 16, safe.bottom + 16, 16]
        gap: 18
        layers:
          - {text: Transitions, font: ios.largeTitle, color: label}
          - use: ListGroup
            layers:
              - id: row
                repeat:
                  - {name: ios, icon: arrow_forward, tint: systemBlue}
                  - {name: slide, icon: view_carousel, tint: systemBlue}
                  - {name: fade, icon: gradient, tint: systemTeal}
                  - {name: none, icon: flash_on, tint: systemGray}
                  - {name: sheet, icon: call_to_action, tint: systemGreen}
                  - {name: cover, icon: arrow_upward, tint: systemGreen}
                  - {name: alert, icon: priority_high, tint: systemRed}
                  - {name: zoom, icon: zoom_out_map, tint: systemOrange}
                  - {name: flip, icon: flip, tint: systemPink}
                  - {name: cube, icon: view_in_ar, tint: systemPink}
                  - {name: reveal, icon: adjust, tint: systemPurple}
                  - {name: sharedAxis, icon: swap_horiz, tint: systemIndigo}
                  - {name: fadeThrough, icon: blur_on, tint: systemIndigo}
                  - {name: smart, icon: auto_awesome, tint: systemPurple}
                use: ListRow
                height: 46
                with: {title: "${item.name}", icon: "${item.icon}", tint: item.tint, divider: index < 13}
                on:
                  tap:
                    if: item.name == 'alert'
                    present: alert
                    else: {push: page, transition: "${item.name}", with: {name: "${item.name}", number: index}}
      # The page has a layer with this id too, so `smart` grows the one into the other.
      - {id: art, image: "${places[3].art}", frame: [100% - 56, safe.top + 25, 40, 40], radius: 10}
      - use: StatusBar

  page:
    props: {name: "", number: 0}
    layout: column
    justify: end
    padding: [48, 24]
    gap: 20
    layers:
      - {id: art, image: "${places[mod(number, 5)].art}", absolute: true, frame: [0, 0, 100%, 100%]}
      - {text: "${name}", font: {size: 48, weight: 800, letterSpacing: -1.5}, color: white}
      - {id: back, use: Button, with: {title: Back, style: tinted, tint: white}, on: {tap: pop}}

  alert:
    transition: alert
    fill: clear
    layers:
      - frame: [center, center, 270, fit]
        layout: column
        radius: 14
        corners: continuous
        fill: ios.glass
        backdropBlur: 20
        color: label
        layers:
          - {text: An alert, font: ios.headline, textAlign: center, padding: [20, 16, 2, 16]}
          - {text: It keeps the screen below in view., font: ios.footnote, textAlign: center, padding: [0, 16, 20, 16]}
          - {height: 0.5, fill: separator}
          - {id: back, use: Button, height: 44, with: {title: OK, style: plain}, on: {tap: dismiss}}

x-steps:
  - &look {wait: 0.8s}
  - &back {tap: back}

scripts:
  demo: [
    {wait: 0.3s}, {tap: "row[0]"}, *look, *back, *look, {tap: "row[4]"}, *look, *back, *look,
    {tap: "row[6]"}, *look, *back, *look, {tap: "row[7]"}, *look, *back, *look, {tap: "row[8]"}, *look, *back, *look,
    {tap: "row[9]"}, *look, *back, *look, {tap: "row[10]"}, *look, *back, *look, {tap: "row[11]"}, *look, *back, *look,
    {expect: top == 'menu'}]
  others: [
    {tap: "row[1]"}, *look, *back, *look, {tap: "row[2]"}, *look, *back, *look, {tap: "row[3]"}, *look, *back, *look,
    {tap: "row[5]"}, *look, *back, *look, {tap: "row[12]"}, *look, *back, *look, {tap: "row[13]"}, *look, *back, *look,
    {expect: top == 'menu'}]
