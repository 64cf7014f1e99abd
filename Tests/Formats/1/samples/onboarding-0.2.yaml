# A pager with parallax and a worm for its indicator. The last button becomes a check mark, with confetti.
import: lamina/ios
scale: 2
tokens:
  pages:
    - {title: Save without thinking, body: Round up every purchase and watch the change add up., art: dunes, icon: savings, tint: "#f2603f"}
    - {title: See where it goes, body: Every payment is sorted for you as it lands., art: alps, icon: insights, tint: "#5b5bf0"}
    - {title: Go further, body: No fees abroad in 140 currencies., art: coast, icon: flight, tint: "#0f9d7c"}
screens:
  intro:
    let: {tint: "remap(pager.page, [0, 1, 2], [pages[0].tint, pages[1].tint, pages[2].tint])", between: "mod(pager.page, 1)"}
    layers:
      - id: pager
        scroll: horizontal
        paging: true
        layers:
          - repeat: pages
            x: index * 100%
            let: {away: index - scroll.page}
            layers:
              - {height: 500, clip: true, layers: [{image: "art/${item.art}.svg", frame: [-away * 60%, 0, 100%, 100%]}]}
              - frame: [center, 456, 88, 88]
                radius: 26
                corners: continuous
                fill: item.tint
                shadow: {color: "alpha(item.tint, 0.4)", radius: 12, offset: [0, 8]}
                translateX: away * 160
                rotate: away * 40
                layers: [{icon: "${item.icon}", frame: [center, center, 44, 44], color: white}]
              - {text: "${item.title}", x: center, y: 572, font: {size: 28, weight: bold}, translateX: away * 60}
              - {text: "${item.body}", frame: [48, 616, 100% - 96, fit], textAlign: center, opacity: 0.6, translateX: away * 140}
      - frame: [center, 700, 52, 8]
        layers:
          - {repeat: 3, frame: [index * 22, 0, 8, 8], radius: 4, fill: "#d1d1d6"}
          - x: 22 * (floor(pager.page) + remap(between, [0.5, 1], [0, 1]))
            width: remap(between, [0, 0.5, 1], [8, 30, 8])
            radius: 4
            fill: tint
      - id: next
        frame: [24, 100% - 104, 100% - 48, 56]
        radius: 28
        fill: tint
        shared: button
        on: {tap: {if: pager.page < 1.5, scrollTo: pager, page: round(pager.page) + 1, else: {push: done, transition: fade}}}
        layers:
          - {text: "${'Next' if pager.page < 1.5 else 'Get started'}", frame: [0, center, 100%, fit], textAlign: center,
             color: white, font: ios.headline, contentTransition: fade}
      - {use: StatusBar, with: {tint: white}}
  done:
    on: {appear: {play: cheer}}
    sequences:
      cheer:
        - {to: {badge: {scale: 0.86}}, delay: 0.3s, duration: 0.15s}
        - play: confetti
        - {to: {badge: {scale: 1}}, from: {tick: {stroke.end: 0}}, spring: bouncy}
        - {from: {title.word: {opacity: 0, translateY: 16}, note: {opacity: 0}}, spring: smooth, stagger: 80ms, overlap: 0.4s}
    layers:
      - frame: [center, 360, 0, 0]
        emitter: {name: confetti, burst: 140, life: [1.8s, 2.6s], speed: [250, 1100], angle: [-165, -15], spin: [-400, 400], gravity: 520, friction: 3}
        layers:
          - repeat: ["#ff5e57", "#ffc93c", "#34c759", "#32ade6", "#af52de", "#ff9ff3"]
            frame: [0, 0, 7 + index * 0.6, 13]
            fill: item
            scaleY: cos(age * (1400 + index * 170))
            opacity: remap(age, [0.75, 1], [1, 0])
      - id: badge
        frame: [center, 300, 120, 120]
        radius: 60
        fill: pages[2].tint
        shared: button
        layers: [{id: tick, path: M36 62L53 79L85 43, stroke: {width: 9, color: white, cap: round, join: round}}]
      - {id: title, text: You’re all set, x: center, y: 452, font: {size: 30, weight: bold}, words: {}}
      - {id: note, text: Your card is on its way., x: center, y: 496, opacity: 0.6}
      - {use: StatusBar, with: {tint: black}}
scripts:
  demo:
    - wait: 0.5s
    - drag: {from: [340, 300], by: [-260, 0], duration: 0.8s}
    - wait: 0.8s
    - tap: next
    - wait: 1s
    - tap: next
    - wait: 3.2s
    - expect: top == 'done' and title.word[2].opacity == 1
