# A card grows into its page. The two have the same `shared` key, as their headings do, and so fly. Pull the page away
# to close it.
scale: 2
background: systemBackground
import: [lamina/ios, parts/places.yaml]

transitions:
  grow:
    spring: {duration: 0.5s, bounce: 0.14}
    back: any
    push: {outgoing: {dim: [0, 0.35]}}

components:
  Heading:
    props: {place: "${places[0]}"}
    shared: heading ${place.name}
    layout: column
    color: white
    layers:
      - {text: "${place.days} DAYS AWAY", font: {size: 14, weight: semibold, letterSpacing: 0.3}, opacity: 0.8}
      - {text: "${place.name}", font: {size: 30, weight: bold, letterSpacing: -0.7}}

screens:
  today:
    state: {opened: 0}
    layers:
      - id: feed
        scroll: vertical
        layout: column
        padding: [72, 20, 100, 20]
        gap: 24
        layers:
          - {text: Today, font: ios.largeTitle, color: label}
          - id: card
            repeat: places
            aspectRatio: 0.875
            z: 1 if index == opened else 0
            fill: systemBackground
            radius: 20
            corners: continuous
            clip: true
            shadow: {color: "#0004", radius: 14, offset: [0, 10]}
            shared: page ${item.name}
            scale: 0.96 if pressed else 1
            motion: {spring: snappy, only: [scale]}
            on: {tap: [{set: {opened: index}}, {push: story, with: {place: item}}]}
            layers:
              - {image: "${item.art}", width: 100%, aspectRatio: 0.8}
              - {use: Heading, x: 20, y: 20, with: {place: item}}
      - {height: 47, fill: ios.glass, backdropBlur: 16, opacity: "clamp(feed.scrollY / 20, 0, 1)"}
      - use: StatusBar
      - use: TabBar
        with: {items: [{title: Today, icon: today}, {title: Saved, icon: bookmark}, {title: Search, icon: search}]}

  story:
    props: {place: "${places[0]}"}
    transition: grow
    fill: clear
    layers:
      - shared: page ${place.name}
        fill: systemBackground
        radius: 44 * remap(transition.progress, [0.9, 1], [1, 0])
        clip: true
        layers:
          - id: picture
            width: 100%
            aspectRatio: 0.8
            image: ${place.art}
            layers:
              - {use: Heading, x: 20, y: 62, with: {place: place}}
              - id: close
                frame: [100% - 54, 60, 34, 34]
                radius: 17
                fill: "#0005"
                on: {tap: pop}
                layers: [{icon: close, frame: [center, center, 20, 20], color: white}]
          - frame: [0, picture.bottom, 100%, fit]
            layout: column
            padding: 24
            gap: 24
            layers:
              - font: {size: 19, lineHeight: 28, letterSpacing: -0.3}
                color: secondaryLabel
                text: [{text: "Worth the early start. ", font: {weight: semibold}, color: label}, "${story}"]
              - {use: Button, with: {title: Save for later, icon: bookmark, style: tinted}}

scripts:
  demo:
    - wait: 0.4s
    - tap: card[0]
    - wait: 1.2s
    - tap: close
    - wait: 0.8s
    - drag: {from: [200, 700], to: [200, 420], duration: 0.45s, hold: 0.15s}
    - tap: card[1]
    - wait: 1.1s
    - drag: {from: [195, 300], by: [20, 240], duration: 0.7s, curve: easeInOut}
    - wait: 0.9s
    - expect: top == 'today'
