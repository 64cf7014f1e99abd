# Each document is a whole scene. `lamina help KEY` shows the shortest one that uses the key.
---
lamina: 1
size: [320, 240]
scale: 2
background: {light: white, dark: "#111"}
---
color: systemIndigo
font: {family: Inter, size: 20}
layers: [{text: Hello}]
---
safeArea: [59, 0, 34, 0]
layers: [{text: Inbox, x: 20, y: safe.top + 8}]
---
import: lamina/ios
layers: [{use: Button, with: {title: Save}}]
---
tokens: {brand: "#5b4bff", space: {small: 8}}
layers: [{fill: brand, radius: space.small}]
---
data: {people: people.json}
layers: [{repeat: people, text: "${item.name}", y: index * 30}]
---
state: {open: false}
layers: [{height: 300 if open else 80, fill: teal, on: {tap: {set: {open: not open}}}}]
---
let: {half: screen.width / 2}
layers: [{width: half, fill: teal}]
---
layers: [{let: {half: self.width / 2}, width: 80, height: 80, radius: half, fill: teal}]
---
components:
  Counter:
    props: {step: 1}
    state: {total: 0}
    events: {change: 0}
    text: ${total}
    on: {tap: [{set: {total: total + step}}, {emit: change, value: total}]}
layers: [{use: Counter, with: {step: 5}}]
---
transition: fade
start: home
screens:
  detail: {fill: gold, on: {tap: {pop: true}}}
  home: {on: {tap: {push: detail}}}
---
transitions:
  rise:
    spring: smooth
    push: {incoming: {translateY: [100%, 0]}, outgoing: {dim: [0, 0.3]}}
    pop: {outgoing: {opacity: [1, 0]}}
screens:
  home: {on: {tap: {push: detail, transition: rise}}}
  detail: {fill: gold}
---
transitions:
  popup:
    keepBelow: true
    tapOutside: true
    back: none
    background: black
    push: {incoming: {opacity: [0, 1, 1], progress: [0, 0.25, 1]}}
screens:
  home: {on: {tap: {present: note, transition: popup}}}
  note: {fill: clear, layers: [{frame: [center, center, 280, 160], fill: gold}]}
---
transitions:
  lift:
    back: [left, right]
    push: {incoming: {translateY: [100%, 0]}}
    gesture: {outgoing: {scale: [1, 0.8]}}
screens:
  home: {on: {tap: {push: detail, transition: lift}}}
  detail: {fill: gold}
---
screens:
  home: {on: {tap: {push: detail, with: {name: Sun}}}}
  detail: {props: {name: Sea}, state: {liked: false}, text: "${name}", on: {tap: {set: {liked: true}}}}
---
screens:
  home: {on: {tap: {push: photo}}}
  photo: {transition: zoom, back: any, fill: gold}
---
screens:
  home: {on: {tap: {present: options}}}
  options: {detents: [0.5, 1], on: {tap: {dismiss: true}}}
---
screens:
  home: {on: {tap: {push: cart}}}
  cart: {on: {tap: {replace: thanks}}}
  thanks: {on: {tap: {popTo: home}}}
---
screens:
  main: {layers: [{stack: feed, modals: true, height: 50%}]}
  feed: {fill: gold}
---
screens:
  home: {layers: [{frame: [20, 80, 90, 90], fill: teal, shared: cover, on: {tap: {push: detail}}}]}
  detail: {layers: [{height: 390, fill: teal, shared: {key: cover, content: keep, fade: through}}]}
---
sequences:
  intro:
    - {from: {row: {opacity: 0}}, stagger: 50ms}
    - {to: {row: {x: 40}}, spring: snappy, overlap: 0.1s}
layers: [{id: row, repeat: 3, text: Row, y: index * 30, on: {tap: {play: intro}}}]
---
layers:
  - id: list
    scroll: vertical
    sequences: {collapse: {progress: list.scrollY / 200, steps: [{to: {cover: {opacity: 0}}}]}}
    layers: [{id: cover, height: 2000, fill: teal}]
---
layers: [{id: box, width: 50, height: 50, fill: teal}]
scripts:
  demo: [{tap: box}, {wait: 0.5s}, {expect: box.width == 50}]
---
stage: {size: [1280, 720], fill: navy, scene: {device: true, scale: 0.7}}
---
matrix: {appearance: [light, dark], direction: [ltr, rtl]}
---
platform: android
model: pixel
---
direction: rtl
textScale: 1.5
reduceMotion: true
---
layers: [{direction: ltr, text: +1 555 0100}]
---
layers: [{id: card, frame: [20, 80, 100% - 40, 120], fill: teal}]
---
layers: [{x: center, y: 80, width: 50%, height: 44, fill: teal}]
---
layers: [{text: Moved, translateX: 100%, translateY: 20}]
---
layers: [{icon: star, rotate: 45, scale: 2, anchor: [0, 0]}]
---
layers: [{icon: reply, scaleX: -1, scaleY: 1.5}]
---
layers: [{fill: teal, rotateX: 10, rotateY: time * 90, perspective: 800, backface: hidden}]
---
layers:
  - frame: [center, center, 100, 140]
    preserve3D: true
    perspective: 700
    layers: [{repeat: 6, fill: teal, rotateY: index * 60, anchorZ: 110, translateZ: 110}]
---
layers: [{text: Tap, opacity: 0.5 if pressed else 1, z: 1}]
---
layers: [{text: Good night, hidden: not dark}]
---
layers: [{fill: teal, radius: [24, 24, 0, 0], corners: continuous}]
---
layers: [{height: 40, clip: true, layers: [{height: 80, fill: teal}]}]
---
layers: [{image: art/coast.svg, blur: 8, dim: 0.3}]
---
layers: [{image: art/coast.svg, width: 200, height: 100, fit: contain, tint: teal}]
---
layers: [{image: art/coast.svg, brightness: 1.1, contrast: 1.2, hueRotate: 90, saturation: 0.5}]
---
layers: [{image: art/forecast.svg, parts: {Sun: {rotate: time * 30}}}]
---
layers: [{lottie: art/upload.json, playback: {from: sending, to: sending, speed: 0.5}}]
---
layers: [{lottie: art/like.json, playback: {name: liked, loop: 1}, on: {tap: {play: liked}}}]
---
layers: [{lottie: art/upload.json, playback: {progress: pointer.x / screen.width}}]
---
layers: [{height: 90, fill: "#fff8", backdropBlur: 20, backdropSaturation: 1.8}]
---
layers: [{fill: orange, blend: multiply}]
---
layers: [{appearance: dark, fill: systemBackground}]
---
layers: [{fill: teal, mask: {fill: {colors: [black, clear]}}}]
---
layers: [{fill: {type: linear, colors: [gold, red], stops: [0.2, 1], from: [0, 0], to: [1, 1]}}]
---
layers:
  - fill: {type: mesh, columns: 2, colors: [gold, red, teal, navy], points: [[0, 0], [1, 0], [0, 1], [0.8, 0.8]]}
---
layers:
  - merge: 24
    fill: black
    layers: [{repeat: 2, frame: [100 + index * 80, 100, 72, 72], radius: 36}]
---
layers: [{path: M0 0H90V90H0Z M30 30H60V60H30Z, fillRule: evenodd, fill: teal}]
---
layers: [{path: M20 60L50 90L110 20, stroke: {width: 8, color: green, cap: round, join: round, start: 0.1, end: 0.8}}]
---
layers: [{path: M20 60H300, stroke: {dash: [8, 4], dashOffset: time * 20}}]
---
layers: [{icon: send, along: {path: M20 400Q200 250 370 400, progress: 0.3, turn: true}}]
---
layers: [{radius: 12, border: {width: 2, color: teal}}]
---
layers: [{height: 80, fill: white, shadow: {color: "#0003", radius: 12, offset: [0, 6], spread: -2}}]
---
layers: [{height: 80, fill: white, innerShadow: {color: "#0003", radius: 4, offset: [0, 2], spread: 1}}]
---
layers:
  - frame: [20, 80, 200, 56]
    radius: 28
    glass: {amount: 1, frost: 3, bend: 30, depth: 12, light: 0.6, saturation: 1.2, tint: "#08f3"}
---
layers: [{text: Hello, color: teal, font: {size: 28, weight: bold, italic: true}}]
---
layers: [{text: "12:45", font: {tabular: true, letterSpacing: 1, lineHeight: 1.4, scales: false}}]
---
layers: [{text: [{text: $20, font: {strike: true}}, {text: " $15", font: {underline: true}}]}]
---
layers: [{text: OK, width: 120, height: 44, textAlign: center, verticalAlign: center}]
---
layers: [{text: A title that is far too long to fit, maxWidth: 120, lines: 1}]
---
layers: [{text: "${floor(time)}", contentTransition: roll, motion: {spring: snappy}}]
---
layers: [{text: Hello, letters: {animations: [{opacity: [0, 1], delay: index * 40ms}]}}]
---
layers: [{text: Good morning, words: {animations: [{opacity: [0, 1], delay: index * 0.2s}]}}]
---
layers: [{layout: column, gap: 8, padding: 16, layers: [{text: One}, {text: Two}]}]
---
layers: [{layout: row, width: 100%, align: center, justify: between, layers: [{text: Wi-Fi}, {icon: wifi}]}]
---
layers: [{layout: row, width: 100%, layers: [{text: Wi-Fi, grow: 1}, {icon: wifi}]}]
---
layers: [{layout: row, layers: [{text: Inbox}, {icon: star, absolute: true, x: 100%, y: -8}]}]
---
layers: [{layout: row, wrap: true, gap: 8, layers: [{repeat: 20, text: Tag}]}]
---
layers: [{layout: grid, columns: 3, layers: [{text: Photos, span: 3}, {repeat: 6, aspectRatio: 1, fill: teal}]}]
---
layers: [{layout: grid, columns: {min: 120}, layers: [{repeat: 6, text: Cell}]}]
---
layers: [{layout: grid, minColumnWidth: 120, layers: [{repeat: 6, text: Cell}]}]
---
layers: [{text: OK, minWidth: 80, minHeight: 44, maxHeight: 88, fill: gold}]
---
state: {names: [Ada, Bo, Cy]}
layers: [{repeat: names, key: "${item}", where: item != 'Bo', text: "${item}", y: visibleIndex * 30}]
---
state: {names: [Ada, Bo, Cy]}
layers: [{layout: column, layers: [{repeat: names, reorder: true, text: "${item}"}]}]
---
state: {names: [Ada, Bo]}
layers:
  - on:
      tap: {insert: names, at: 0, value: Cy}
      longPress: {remove: names, at: 0}
      swipe: {down: {move: names, from: 0, to: 1}}
---
layers: [{scroll: vertical, inset: [90, 0, 34, 0], indicator: false, deceleration: fast, layers: [{height: 2000}]}]
---
layers: [{scroll: horizontal, paging: true, layers: [{repeat: [gold, teal], x: index * 100%, fill: item}]}]
---
layers: [{scroll: horizontal, paging: {spring: bouncy}, layers: [{repeat: [gold, teal], x: index * 100%, fill: item}]}]
---
layers: [{scroll: horizontal, snap: children, snapAlign: center, layout: row, layers: [{repeat: 5, width: 300}]}]
---
layers: [{scroll: vertical, scrollAnchor: end, layout: column, layers: [{repeat: 80, text: Hello}]}]
---
layers: [{scroll: vertical, layout: column, layers: [{text: Today, sticky: true}, {height: 2000}]}]
---
layers: [{id: list, scroll: vertical, layers: [{height: 2000}], on: {tap: {scrollTo: list, y: 0}}}]
---
layers: [{id: map, scroll: both, zoom: [1, 4], layers: [{image: art/coast.svg}], on: {doubleTap: {zoomTo: map, scale: 2}}}]
---
layers: [{icon: circle, drag: {axis: x, x: [0, 200], snap: [0, 200], spring: bouncy}}]
---
layers: [{icon: circle, drag: {y: [0, 400], snap: {every: 40}, after: longPress, enabled: not editing}}]
---
layers: [{icon: refresh, drag: {moves: false}, rotate: drag.x}]
---
layers: [{id: knob, icon: circle, drag: {axis: x}, on: {doubleTap: {dragTo: knob, x: 0}}}]
---
state: {page: 0}
layers: [{fill: teal, drag: {axis: x, snap: [0, -390]}, on: {settle: {set: {page: event.index}}}}]
---
state: {at: 0, down: false}
layers: [{on: {press: {set: {down: true}}, drag: {set: {at: event.x}}, release: {set: {down: false}}}}]
---
state: {size: 1}
layers: [{fill: teal, scale: size, on: {pinch: {set: {size: event.scale}, instant: true}}}]
---
state: {tip: false}
layers: [{text: Help, on: {hover: {set: {tip: true}}, unhover: {set: {tip: false}}}}]
---
state: {liked: false}
layers: [{icon: favorite, touchTarget: 48, on: {tap: {set: {liked: not liked}}}}]
---
state: {menu: false}
layers: [{text: File, cursor: hand, on: {rightClick: {set: {menu: true}}, key: {escape: {set: {menu: false}}}}}]
---
state: {seen: false}
layers: [{on: {appear: {set: {seen: true}}, disappear: {set: {seen: false}}}}]
---
state: {n: 0}
layers: [{on: {after: {2s: {set: {n: 3}}}, when: {n == 3: {set: {n: 0}}}}}]
---
state: {n: 0}
layers: [{on: {tap: {set: {n: n + 1}, if: n < 3, else: {set: {n: 0}}}}}]
---
state: {big: false}
layers: [{icon: star, scale: 2 if big else 1, on: {tap: {set: {big: true}, duration: 0.2s, then: {set: {big: false}}}}}]
---
state: {toast: false}
layers: [{on: {tap: [{set: {toast: true}}, {wait: 2s, name: hide}, {set: {toast: false}}], longPress: {stop: hide}}}]
---
state: {code: ""}
layers: [{input: code, placeholder: Password, secure: true, width: 200}]
---
state: {draft: "", busy: false}
layers:
  - {input: draft, width: 200, on: {focus: {set: {busy: true}}, unfocus: {set: {busy: false}}, submit: {focus: none}}}
---
layers:
  - y: 100% - 60
    height: 60
    keyboard: true
    hidden: not editing
    on: {tap: {type: a}, longPress: {sendKey: backspace}}
---
layers: [{icon: star, scale: 2 if hovered else 1, motion: {duration: 0.3s, curve: easeOut, delay: 0.1s, only: [scale]}}]
---
tokens: {quick: {duration: 0.15s}}
layers: [{icon: star, scale: 2 if hovered else 1, motion: {timing: quick, delay: 0.1s}}]
---
layers: [{icon: star, scale: 2 if hovered else 1, motion: {spring: {duration: 0.5s, bounce: 0.3}}}]
---
layers: [{icon: star, scale: 2 if hovered else 1, motion: {spring: {response: 0.4s, dampingFraction: 0.7}}}]
---
layers: [{icon: star, scale: 2 if hovered else 1, motion: {spring: {stiffness: 200, damping: 20, mass: 1}}}]
---
layers: [{icon: star, variants: {near: {when: hovered, scale: 2, motion: {spring: bouncy}}}}]
---
layers: [{icon: star, animations: [{scale: [1, 2], duration: 0.5s, loop: forever, autoreverse: true}]}]
---
layers: [{icon: star, animations: [{y: [0, 80, 0], times: [0, 0.7, 1], curves: [easeIn, easeOut], duration: 1s}]}]
---
layers: [{icon: star, animations: [{name: spin, rotate: [0, 360], speed: 0.5, hold: none}], on: {tap: {play: spin}}}]
---
layers: [{icon: star, animations: [{duration: 2s, loop: forever, group: [{scale: [2, 1], duration: 0.3s}]}]}]
---
state: {shown: false}
layers: [{text: Saved, hidden: not shown, enter: {opacity: [0, 1]}, exit: {scale: [1, 0]}}]
---
layers:
  - emitter: {rate: 20, life: 2s, speed: [50, 90], angle: [-120, -60], seed: 3, trail: true}
    layers: [{icon: favorite, opacity: 1 - age}]
---
layers:
  - emitter: {name: cheer, burst: 60, speed: 600, spin: [-300, 300], gravity: 500, friction: 2}
    layers: [{icon: star}]
    on: {tap: {play: cheer}}
---
layers: [{id: save, text: Save, on: {tap: {camera: save, scale: 2}}}]
---
scripts:
  demo: [{longPress: [100, 200]}, {doubleTap: [100, 200]}, {swipe: left}, {key: space}]
---
scripts:
  demo: [{hover: [100, 200]}, {wheel: 120}, {rightClick: [100, 200]}, {marker: end}]
---
scripts:
  demo: [{drag: {from: [20, 400], to: [300, 400], duration: 0.5s, curve: easeOut, hold: 0.2s}}]
---
layers: [{id: card, fill: teal, drag: {axis: x}}]
scripts:
  demo: [{drag: {from: card, at: [10%, 50%], by: [200, 0]}}]
---
scripts:
  demo: [{drag: {from: [20, 400], path: [[0.2s, 80, 0], [0.2s, 80, 60]], cancel: true}}]
---
scripts:
  demo: [{pinch: {at: [195, 400], scale: 2, rotate: 30, by: [0, 40], duration: 0.5s, hold: 0.2s}}]
---
state: {name: ""}
layers: [{id: field, input: name, width: 200}]
scripts:
  demo: [{tap: field}, {type: Ada}]
---
scripts:
  demo: [{snapshot: start}, {snapshot: {name: opening, over: 0.8s}}]
---
layers: [{text: 直, font: {language: ja}}, {text: Wide, y: 40, font: {axes: {opsz: 32}}}]
---
transitions:
  morph: {match: true, spring: bouncy, velocity: 2}
screens:
  home: {layers: [{id: card, height: 90, fill: teal, on: {tap: {push: detail, transition: morph}}}]}
  detail: {layers: [{id: card, height: 400, fill: teal}]}
---
transitions:
  grow: {liftSource: true, push: {incoming: {opacity: [0, 1]}}}
screens:
  home: {layers: [{height: 90, fill: teal, on: {tap: {push: detail, transition: grow}}}]}
  detail: {fill: gold}
---
state: {stayed: false}
screens:
  home: {on: {drag: {push: detail, follow: left}}}
  detail: {fill: gold, on: {backCancelled: {set: {stayed: true}}}}
---
scripts:
  demo: [{pinch: {path: [[0.2s, 195, 400, 1, 0], [0.3s, 195, 400, 2, 30]]}}]
