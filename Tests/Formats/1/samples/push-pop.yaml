# Two ways to push a screen. The first card slides the new screen over this one, as iOS does; the second pins them
# side by side for 0.3 s. Tap a card, swipe back from the left edge, or change a number here and save.
scale: 2
background: systemGroupedBackground
import: [lamina/ios, parts/places.yaml]

transitions:
  pinned:
    duration: 0.3s
    curve: easeOut
    push:
      incoming: {translateX: [100%, 0]}
      outgoing: {translateX: [0, -100%]}

components:
  Card:
    props: {place: "${places[0]}", caption: ""}
    height: 300
    radius: 24
    corners: continuous
    clip: true
    image: ${place.art}
    shadow: {color: "#0003", radius: 12, offset: [0, 8]}
    scale: 0.96 if pressed else 1
    motion: {spring: snappy}
    layout: column
    justify: end
    padding: 20
    color: white
    layers:
      - {text: "${caption}", font: {size: 13, weight: semibold, letterSpacing: 0.4}, opacity: 0.8}
      - {text: "${place.name}", font: {size: 28, weight: bold, letterSpacing: -0.5}}

screens:
  home:
    layout: column
    padding: [72, 20]
    gap: 20
    layers:
      - {text: Journeys, font: ios.largeTitle, color: label}
      - id: stock
        use: Card
        with: {place: "places[0]", caption: THE STOCK PUSH}
        on: {tap: {push: detail, with: {place: "places[0]"}}}
      - id: custom
        use: Card
        with: {place: "places[2]", caption: THE PINNED SLIDE}
        on: {tap: {push: detail, with: {place: "places[2]"}, transition: pinned}}

  detail:
    props: {place: "${places[0]}"}
    layers:
      - {width: 100%, height: 360, image: "${place.art}"}
      - id: back
        frame: [16, 58, 44, 44]
        radius: 22
        backdropBlur: 10
        fill: "#fff4"
        opacity: 0.5 if pressed else 1
        on: {tap: pop}
        layers: [{icon: chevron_left, frame: [center, center, 30, 30], color: white}]
      - frame: [0, 360, 100%, fit]
        layout: column
        padding: 20
        gap: 14
        color: label
        layers:
          - {text: "${place.name}", font: ios.largeTitle}
          - {text: "${story}", font: ios.body, color: secondaryLabel}
          - use: ListGroup
            layers:
              - repeat:
                  - {title: Length, icon: schedule, tint: systemOrange}
                  - {title: Landscape, icon: landscape, tint: systemGreen}
                  - {title: Best season, icon: wb_sunny, tint: systemBlue}
                use: ListRow
                with:
                  title: ${item.title}
                  icon: ${item.icon}
                  tint: item.tint
                  detail: ${[format(place.days, 0), place.kind, 'Spring'][index]}${' days' if index == 0 else ''}
                  chevron: false
                  divider: index < 2
                animations:
                  - {opacity: [0, 1], translateY: [16, 0], delay: 0.1s + 50ms * index, spring: smooth}
          - {use: Button, with: {title: Plan this journey}}

layers:
  - {use: StatusBar, with: {tint: label if top == 'home' else white}, motion: {duration: 0.2s}}

scripts:
  demo:
    - wait: 0.4s
    - tap: stock
    - wait: 1.2s
    - tap: back
    - wait: 0.8s
    - tap: custom
    - wait: 1.2s
    - expect: top == 'detail'
    - pop
    - wait: 0.7s
