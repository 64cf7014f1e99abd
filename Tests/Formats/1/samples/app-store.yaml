# A card grows into its page. The picture and the heading have the same `shared` key on both screens, and so fly.
scale: 2
background: systemBackground
import: [lamina/ios, parts/places.yaml]

transitions:
  grow:
    spring: {duration: 0.5s, bounce: 0.14}
    push:
      incoming: {opacity: [0, 1], progress: [0.1, 0.8]}
      outgoing: {scale: [1, 0.94]}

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
            height: 400
            image: ${item.art}
            radius: 20
            corners: continuous
            shadow: {color: "#0004", radius: 14, offset: [0, 10]}
            shared: picture ${item.name}
            scale: 0.96 if pressed else 1
            motion: {spring: snappy, only: [scale]}
            on: {tap: {push: story, with: {place: item}}}
            layers: [{use: Heading, x: 20, y: 20, with: {place: item}}]
      - {height: 47, fill: ios.glass, backdropBlur: 16, opacity: "clamp(feed.scrollY / 20, 0, 1)"}
      - use: StatusBar
      - use: TabBar
        with: {items: [{title: Today, icon: today}, {title: Saved, icon: bookmark}, {title: Search, icon: search}]}

  story:
    props: {place: "${places[0]}"}
    transition: grow
    layers:
      - id: picture
        frame: [0, 0, 100%, 480]
        image: ${place.art}
        shared: picture ${place.name}
        layers:
          - {use: Heading, x: 20, y: 62, with: {place: place}}
          - id: close
            frame: [100% - 54, 60, 34, 34]
            radius: 17
            fill: "#0005"
            on: {tap: pop}
            layers: [{icon: close, frame: [center, center, 20, 20], color: white}]
      - frame: [0, 480, 100%, fit]
        translateY: (1 - transition.progress) * 80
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
    - drag: {from: [4, 600], to: [260, 600], duration: 0.7s}
    - wait: 0.9s
    - expect: top == 'today'
