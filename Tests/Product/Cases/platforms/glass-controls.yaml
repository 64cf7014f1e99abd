# The glass tab bar's lens follows a finger, and the bar shrinks on scrolling. A glass button opens into a menu.
platform: ios26
import: lamina/ios
state: {tab: 0, chosen: -1}
layers:
  - {id: list, scroll: vertical, layers: [{height: 3000}]}
  - {id: bar, use: GlassTabBar, with: {value: tab, offset: list.scrollY}, on: {change: {set: {tab: value}}}}
  - {id: more, use: GlassMenu, x: 320, y: 60, on: {choose: {set: {chosen: value}}}}
scripts:
  lens: [{drag: {from: "bar.tab[0]", to: "bar.tab[1]", hold: 0.6s}}, {expect: tab == 1 and bar.lens.bounds.x > 180}]
  shrinks:
    - {scrollTo: list, y: 60}
    - {wait: 2s}
    - {expect: bar.width == 348}
    - {scrollTo: list, y: 300}
    - {wait: 2s}
    - {expect: bar.width == 48 and bar.height == 48}
    - {tap: bar}
    - {wait: 2s}
    - {expect: bar.width == 348 and tab == 0}
  menu:
    - {tap: more}
    - {wait: 1.5s}
    - {expect: more.menu.bounds.x == 116 and more.menu.bounds.y == 60}
    - {tap: "more.choice[0]"}
    - {wait: 1.5s}
    - {expect: chosen == 0 and more.menu.hidden}
  outside: [{tap: more}, {wait: 1s}, {tap: [50, 600]}, {wait: 1.5s}, {expect: chosen == -1 and more.menu.hidden}]
