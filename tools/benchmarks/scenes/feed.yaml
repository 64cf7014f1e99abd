# A feed of photos and text that scrolls under a frosted bar.
scale: 2
background: systemGray6
layers:
  - id: feed
    scroll: vertical
    layout: column
    padding: [110, 16]
    gap: 16
    layers:
      - repeat: 200
        layout: column
        radius: 16
        clip: true
        fill: white
        shadow: {color: "#0002", radius: 6, offset: [0, 3]}
        layers:
          - {image: photo.jpg, height: 170}
          - {text: "Story ${index + 1}", padding: [12, 14, 2, 14], font: {size: 19, weight: 600}}
          - text: Five or six big jet planes zoomed quickly by the tower, and a wizard's job is to vex chumps quickly in fog.
            padding: [0, 14, 14, 14]
            font: {size: 14}
            color: secondaryLabel
  - {height: 96, backdropBlur: 16, fill: "#fffa"}
scripts:
  run: [{scrollTo: feed, y: 6000, duration: 8s, curve: linear}, {wait: 4s}]
