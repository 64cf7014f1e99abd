# iOS 26. Slide along the tab bar, scroll to shrink it, or open the menu. A picture zooms into its page, which a drag
# in any direction closes, and a row's page goes back from anywhere. In the window, X tries the other platforms.
platform: ios26
scale: 2
import: [lamina/ios, parts/places.yaml]
background: systemBackground
state: {section: 0, guided: true}

screens:
  home:
    color: label
    layers:
      - id: feed
        scroll: vertical
        layout: column
        padding: [106, 16, 110, 16]
        gap: 12
        layers:
          - {text: Explore, font: ios.largeTitle}
          - repeat: places
            id: entry
            layout: column
            layers:
              - id: picture
                image: ${item.art}
                aspectRatio: 1.5
                radius: 26
                on: {tap: {push: place, with: {shown: index}, transition: zoom}}
              - id: row
                use: ListRow
                with: {title: "${item.name}", detail: "${item.days} days", divider: false}
                fill: clear
                on: {tap: {push: place, with: {shown: index}}}
      - {height: 90, fill: {colors: [systemBackground, "alpha(systemBackground, 0)"], stops: [0.3, 1]}}
      - id: more
        use: GlassMenu
        x: 100% - 62
        y: safe.top + 8
        with: {items: [{title: Filters, icon: tune}, {title: Show on a Map, icon: map}, {title: Share, icon: ios_share}]}
        on: {choose: {present: filters, if: value == 0}}
      - id: bar
        use: GlassTabBar
        with:
          items: [{title: Explore, icon: explore}, {title: Trips, icon: luggage}, {title: Saved, icon: bookmark}, {title: Me, icon: person}]
          value: section
          offset: feed.scrollY
        on: {change: {set: {section: value}}}
  place:
    props: {shown: 0}
    fill: secondarySystemGroupedBackground
    layout: column
    color: label
    layers:
      - {image: "${places[shown].art}", aspectRatio: 1.5}
      - {text: "${places[shown].name}", padding: [20, 20, 8, 20], font: ios.largeTitle}
      - {text: "${story}", padding: [0, 20], font: ios.body}
      - {use: GlassButton, absolute: true, x: 16, y: safe.top + 8, with: {icon: chevron_left}, on: {tap: pop}}
  filters:
    detents: [0.42, 1]
    fill: systemGray6
    layout: column
    padding: 16
    gap: 16
    layers:
      - {text: Filters, padding: [8, 0, 0, 0], textAlign: center, font: ios.headline, color: label}
      - use: ListGroup
        radius: 22
        fill: {light: white, dark: systemGray5}
        layers:
          - {use: ListRow, fill: clear, with: {title: With a Guide, chevron: false}, layers: [{use: Switch, with: {value: guided}, on: {change: {set: {guided: value}}}}]}
          - {use: ListRow, fill: clear, with: {title: Length, detail: Up to a Week}}
          - {use: ListRow, fill: clear, with: {title: Season, detail: Spring, divider: false}}
      - {id: done, use: Button, with: {title: Show 5 Trips}, radius: 25, on: {tap: dismiss}}
layers: [{use: StatusBar}]

scripts:
  demo:
    - wait: 0.3s
    - drag: {from: "bar.tab[0]", to: "bar.tab[2]", duration: 0.7s, curve: easeInOut, hold: 0.2s}
    - wait: 0.4s
    - tap: more
    - wait: 0.7s
    - tap: "more.choice[0]"
    - wait: 0.9s
    - tap: done
    - wait: 0.5s
    - drag: {from: [200, 600], by: [0, -220], duration: 0.6s, curve: easeInOut, hold: 0.1s}
    - wait: 0.4s
    - tap: "entry[1].picture"
    - wait: 0.8s
    - drag: {from: [200, 400], by: [30, 220], duration: 0.5s, hold: 0.1s}
    - wait: 0.7s
    - tap: "entry[1].row"
    - wait: 0.7s
    - drag: {from: [100, 560], by: [190, 0], duration: 0.5s, hold: 0.1s}
    - wait: 0.7s
    - expect: top == 'home' and section == 2
