# Under rtl the iOS controls follow the finger from the right, chevrons turn round, and the keys keep their places.
import: lamina/ios
direction: rtl
background: white
state: {isOn: false, level: 0, part: 0, page: 0, tab: 0, chosen: -1, query: ""}
layers:
  - {id: nav, use: NavigationBar, with: {title: الإعدادات, back: رجوع, tint: black}}
  - {id: toggle, use: Switch, y: 100, with: {value: isOn}, on: {change: {set: {isOn: value}}}}
  - {id: slider, use: Slider, y: 140, with: {value: level}, on: {change: {set: {level: value}}}}
  - {id: parts, use: SegmentedControl, y: 180, with: {items: [يوم, شهر], value: part}, on: {change: {set: {part: value}}}}
  - {id: dots, use: PageControl, y: 220, with: {value: page}, on: {change: {set: {page: value}}}}
  - {id: row, use: SwipeRow, y: 260, on: {choose: {set: {chosen: value}}}}
  - {id: search, use: SearchBar, y: 340, with: {text: "${query}", cancelTitle: إلغاء عملية البحث}}
  - {id: bar, use: GlassTabBar, with: {value: tab}, on: {change: {set: {tab: value}}}}
  - {id: keys, use: Keyboard}
scripts:
  still: [{wait: 0.1s}]
  switch: [{tap: toggle}, {wait: 1s}, {expect: isOn and abs(toggle.knob.bounds.x - toggle.bounds.x - 2) < 0.1}]
  slider: [{drag: {from: [376, 156], to: [195, 156], hold: 0.2s}}, {expect: abs(level - 0.5) < 0.01}, {tap: [14, 156]}, {expect: level == 1}]
  segments: [{tap: [50, 196]}, {wait: 1s}, {expect: part == 1 and parts.thumb.bounds.x < 3}]
  dots: [{tap: [347, 233]}, {expect: page == 2}]
  swipe:
    - drag: {from: [100, 290], by: [80, 0], hold: 0.3s}
    - wait: 1s
    - expect: abs(row.rowFace.bounds.x - 78) < 0.1
    - tap: [40, 290]
    - wait: 0.5s
    - expect: chosen == 0
  tabs: [{drag: {from: [300, 790], to: [80, 790], hold: 0.2s}}, {expect: tab == 1}]
  typing:
    - focus: search.entry
    - wait: 1s
    - tap: [20, 580]
    - expect: query == 'q' and abs(search.cancelButton.bounds.x) < 0.1 and search.cancelButton.width > 70
x-checks:
  # The tip of the back chevron is at the right.
  - {pixel: [377, 69], is: "#000000", within: 40}
  - {pixel: [370, 69], is: "#ffffff", within: 4}
