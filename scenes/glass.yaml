# iOS 26's glass. Drag the lens into the card, and they melt together. Scroll under them, change tabs, or tap the heart or the moon.
scale: 2
import: [lamina/ios, parts/places.yaml]
state: {section: 0, night: false, liked: false}
tokens:
  lift: {color: "#0004", radius: 14, offset: [0, 10]}

layers:
  - appearance: "${'dark' if night else 'inherit'}"
    fill: black
    layers:
      - id: feed
        scroll: vertical
        layout: column
        paging: true
        color: white
        layers:
          - repeat: places
            image: ${item.art}
            height: 844
            layers: [{text: "${item.name}", frame: [22, 112, 340, 180], shadow: {color: "#0004", radius: 6}, font: {size: 80, weight: 800, lineHeight: 1, letterSpacing: -2}}]
      - merge: 48
        glass: {frost: 0.5, bend: 30, depth: 40, light: 1, tint: "#10103018", saturation: 1.25}
        shadow: lift
        layers:
          - id: lens
            frame: [170, 190, 200, 200]
            radius: 100
            drag: {}
            scale: 1.08 if dragging else 1
            motion: {spring: bouncy, only: [scale]}
          - frame: [20, 590, 350, 140]
            radius: 48
            corners: continuous
            color: white
            shadow: {color: "#0008", radius: 4}
            layers:
              - {text: Set out at sunrise, x: 32, y: 26, font: ios.headline}
              - {text: "5:40", x: 30, y: 46, font: {size: 60, weight: bold}}
              - {icon: wb_twilight, frame: [258, center, 60, 60]}
      - id: heart
        frame: [22, 400, 130, 120]
        path: M65 116C35 94 2 70 2 39C2 2 50 -8 65 26C80 -8 128 2 128 39C128 70 95 94 65 116Z
        glass: {frost: 1, depth: 26, light: 1, tint: "${'#ff2d55b0' if liked else '#ffffff24'}"}
        shadow: lift
        scale: 0.85 if pressed else 1
        motion: {spring: bouncy}
        on: {tap: {set: {liked: not liked}}}
      - {id: moon, use: GlassButton, x: 16, y: 56, with: {icon: dark_mode}, on: {tap: {set: {night: not night}}}}
      - {use: GlassToolbar, x: 100% - 108 - self.width, y: 56, with: {items: [ios_share, bookmark_border]}}
      - {use: GlassButton, x: 100% - 16 - self.width, y: 56, with: {title: Book, style: prominent}}
      - id: bar
        use: GlassTabBar
        with:
          items: [{title: Explore, icon: explore}, {title: Trips, icon: luggage}, {title: Saved, icon: bookmark}, {title: Me, icon: person}]
          value: section
        on: {change: {set: {section: value}}}

scripts:
  demo:
    - drag: {from: [270, 290], by: [0, 190], duration: 1.2s, hold: 0.2s}
    - {tap: heart}
    - {scrollTo: feed, y: 844, duration: 1.6s}
    - {wait: 1.2s}
    - {tap: "bar.tab[2]"}
    - drag: {from: [270, 480], by: [0, -190], duration: 1.2s, hold: 0.2s}
    - {tap: moon}
    - {scrollTo: feed, y: 1688, duration: 1.6s}
    - {wait: 1.8s}
    - {expect: section == 2 and night and liked}
