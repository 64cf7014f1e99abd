# iOS 26's glass over pictures and text. Scroll under the bars, change tabs, drag the lens, or tap the moon.
scale: 2
import: [lamina/ios, parts/places.yaml]
state: {section: 0, night: false}

layers:
  - appearance: "${'dark' if night else 'inherit'}"
    fill: systemBackground
    layers:
      - id: feed
        scroll: vertical
        layout: column
        padding: [0, 0, 110, 0]
        layers:
          - repeat: places
            layout: column
            layers:
              - {image: "${item.art}", height: 330}
              - {text: "${item.name}", padding: [18, 20, 6, 20], font: ios.title, color: label}
              - {text: "${story}", padding: [0, 20, 24, 20], font: ios.body, color: label}
      - id: lens
        frame: [135, 190, 120, 120]
        radius: 60
        glass: {frost: 0, bend: 34, depth: 44, tint: "#ffffff14", saturation: 1.15}
        shadow: {color: "#0003", radius: 10, offset: [0, 6]}
        drag: {}
        scale: 1.15 if dragging else 1
        motion: {spring: bouncy, only: [scale]}
      - {id: moon, use: GlassButton, x: 16, y: 56, with: {icon: dark_mode}, on: {tap: {set: {night: not night}}}}
      - {use: GlassToolbar, x: 100% - 108 - self.width, y: 56, with: {items: [ios_share, favorite_border]}}
      - {use: GlassButton, x: 100% - 16 - self.width, y: 56, with: {title: Book, style: prominent}}
      - id: bar
        use: GlassTabBar
        with:
          items: [{title: Explore, icon: explore}, {title: Trips, icon: luggage}, {title: Saved, icon: bookmark}, {title: Me, icon: person}]
          value: section
        on: {change: {set: {section: value}}}

scripts:
  demo:
    - {scrollTo: feed, y: 330, duration: 1.4s}
    - {wait: 1.2s}
    - {tap: "bar.tab[2]"}
    - {wait: 0.6s}
    - {tap: moon}
    - {scrollTo: feed, y: 700, duration: 1.4s}
    - {wait: 1.6s}
    - {expect: section == 2 and night}
