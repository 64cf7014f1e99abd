# Letters, rolling digits, a font that grows, rules, an icon and an emoji.
size: [240, 200]
state: {count: 98}
layers:
  - {text: Letters, x: 10, y: 8, font: {size: 30, weight: bold}, letters: {animations: [{opacity: [0, 1], translateY: [24, 0], rotate: [40, 0], delay: index * 60ms, spring: bouncy}]}}
  - {text: "${count}", x: 160, y: 8, font: {size: 30}, contentTransition: roll}
  - {text: Grows, x: 10, y: 56, font: {size: 18 + 14 * time, underline: true}, color: crimson}
  - {text: Spaced, x: 10, y: 104, font: {size: 22, letterSpacing: 8 * time}}
  - {text: "Hi 🎉", x: 10, y: 150, font: {size: 24}}
  - {text: "${floor(time * 20)} kB", x: 130, y: 60, font: {size: 26}}
  - {icon: favorite, frame: [170, 130, 50, 50], color: "mix(pink, red, time)"}
scripts: {demo: [{wait: 0.1s}, {set: {count: 99}}, {wait: 0.4s}, {set: {count: 100}}, {wait: 0.5s}]}
