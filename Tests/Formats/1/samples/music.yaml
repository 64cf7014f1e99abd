# A mini player over a tab bar. Drag it up, and the artwork grows with the finger. Scrub the bar, pause, or skip.
import: lamina/ios
scale: 2
background: black
tokens:
  travel: ${screen.height - 147}
  songs:
    - {title: High Passes, artist: Alpine Club, art: art/alps.svg, length: 214, tint: "#35507a"}
    - {title: Salt Air, artist: The Tides, art: art/coast.svg, length: 187, tint: "#1f6f7d"}
    - {title: Long Shadows, artist: Dune Sea, art: art/dunes.svg, length: 243, tint: "#9a5330"}
    - {title: Understory, artist: Moss, art: art/forest.svg, length: 201, tint: "#2d5c45"}
    - {title: After Dark, artist: Observatory, art: art/night.svg, length: 266, tint: "#2b2a5e"}
state:
  track: 0
  playing: true
  position: {value: 42, rate: 1 if playing and not scrubber.pressed else 0}
let:
  open: clamp(-player.dragY / travel, 0, 1)
  song: songs[mod(track, 5)]
components:
  Clock:
    props: {seconds: 0, sign: ""}
    text: ${sign}${floor(seconds / 60)}:${floor(mod(seconds, 60) / 10)}${floor(mod(seconds, 10))}
    font: {size: 12, weight: 500, tabular: true}
    opacity: 0.6
  PlayPause:
    icon: ${'pause.fill' if playing else 'play.fill'}
    contentTransition: fade
    on: {tap: {set: {playing: not playing}}}
layers:
  - scale: 1 - 0.08 * open
    radius: 36 * open
    clip: true
    dim: 0.3 * open
    fill: systemBackground
    layers:
      - id: list
        scroll: vertical
        inset: [143, 0, 160, 0]
        layout: column
        layers:
          - repeat: 15
            let: {entry: "songs[mod(index, 5)]"}
            height: 64
            fill: systemFill if pressed else clear
            on: {tap: {set: {track: index, position: 0, playing: true}}}
            layers:
              - {image: "${entry.art}", frame: [20, 8, 48, 48], radius: 6}
              - {text: "${entry.title}", x: 82, y: 12, color: label}
              - {text: "${entry.artist}", x: 82, y: 34, font: ios.footnote, color: secondaryLabel}
      - {use: NavigationBar, with: {title: Library, large: true, offset: list.scrollY}}
  - id: player
    frame: [12 * (1 - open), travel * (1 - open), 100% - 24 * (1 - open), "mix(56, screen.height, open)"]
    radius: mix(14, 44, open)
    corners: continuous
    clip: true
    fill: remap(open, [0, 0.3], [secondarySystemBackground, darken(song.tint, 0.15)])
    motion: {duration: 0.4s, only: [fill]}
    drag: {axis: y, y: [-travel, 0], snap: [0, -travel], moves: false}
    on: {tap: {dragTo: player, y: -travel}, when: {position >= song.length: {set: {track: track + 1, position: 0}}}}
    layers:
      - height: 56
        opacity: remap(open, [0, 0.15], [1, 0])
        color: label
        layers:
          - {text: "${song.title}", x: art.right + 12, y: center, font: {size: 15, weight: 500}}
          - {use: PlayPause, frame: [100% - 54, center, 44, 44], scale: 0.8}
      - frame: ["mix(8, 28, open)", "mix(8, 110, open)", "mix(40, screen.width - 56, open)", self.width]
        id: art
        image: ${song.art}
        contentTransition: fade
        radius: mix(6, 14, open)
        scale: 1 if playing else 1 - 0.22 * open
        motion: {spring: bouncy}
      - frame: [28, art.bottom + 40, 100% - 56, 240]
        opacity: remap(open, [0.5, 0.9], [0, 1])
        color: white
        layers:
          - {text: "${song.title}", font: {size: 22, weight: semibold}, contentTransition: fade}
          - {text: "${song.artist}", y: 28, font: {size: 20}, opacity: 0.6, contentTransition: fade}
          - id: scrubber
            frame: [0, 70, 100%, 44]
            on: {drag: {set: {position: "clamp(event.x / self.width, 0, 0.99) * song.length"}}}
            layers:
              - frame: [0, center, 100%, 14 if pressed else 7]
                radius: 7
                clip: true
                fill: alpha(white, 0.25)
                motion: {spring: snappy}
                layers: [{width: 100% * position / song.length, fill: "alpha(white, 0.8)"}]
          - {use: Clock, y: 106, with: {seconds: position}}
          - {use: Clock, x: 100% - self.width, y: 106, with: {seconds: song.length - position, sign: −}}
          - {icon: backward.fill, frame: [40, 158, 48, 48], on: {tap: {set: {track: track - 1, position: 0}}}}
          - {id: pause, use: PlayPause, frame: [center, 146, 72, 72]}
          - {id: skip, icon: forward.fill, frame: [100% - 88, 158, 48, 48], on: {tap: {set: {track: track + 1, position: 0}}}}
  - use: TabBar
    translateY: 160 * open
    with: {tint: systemPink, items: [{title: Library, icon: library_music}, {title: Search, icon: search}]}
  - {use: StatusBar, with: {tint: "mix(label, white, open)"}}
scripts:
  demo:
    - wait: 0.5s
    - drag: {from: [150, 725], by: [0, -475], duration: 0.9s, curve: easeIn}
    - wait: 0.9s
    - drag: {from: [100, 576], by: [180, 0], duration: 0.7s, hold: 0.2s}
    - wait: 0.4s
    - tap: pause
    - wait: 0.8s
    - tap: skip
    - wait: 0.8s
    - drag: {from: [200, 200], by: [0, 250], duration: 0.2s}
    - wait: 1s
    - expect: player.dragY == 0 and track == 1 and not playing
