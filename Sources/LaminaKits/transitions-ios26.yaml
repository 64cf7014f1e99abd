# The transitions of `platform: ios26`. Every scene has the first. The others take the place of the earlier ones.
transitions:
  # The moving screen has the display's corners. They square off at the very end, since a scene has no display.
  ios26:
    spring: {response: 0.3, dampingFraction: 1}
    velocity: 8.3
    push:
      incoming:
        - {translateX: [100%, 0], corners: continuous, clip: true}
        - {radius: [62, 62, 0], progress: [0, 0.985, 1]}
      outgoing: {translateX: [0, -30%], dim: [0, 0.1]}

  # Below its full height the sheet floats, 8 points from the sides and the foot. The mask gives it a lower edge.
  sheet:
    spring: {response: 0.344, dampingFraction: 1}
    keepBelow: true
    back: pull
    tapOutside: true
    push:
      incoming:
        - {y: 8%, height: 92%, translateY: [100%, 0], anchor: [[0.5, 0], [0.5, 0]]}
        - progress: [0, detent.lowest, detent.middle, 1]
          scale: [&floating "1 - 16 / self.width if detent.lowest < 1 else 1", *floating, *floating, 1]
          mask.radius: [&corners [38, 38, &foot "48 if detent.lowest < 1 else 0", *foot], *corners, *corners, [38, 38, 0, 0]]
          mask.frame:
            - &lowest [0, 0, 100%, "(detent.lowest * 100% - 8) / (1 - 16 / self.width) if detent.lowest < 1 else 100%"]
            - *lowest
            - [0, 0, 100%, "(detent.middle * 100% - 8) / (1 - 16 / self.width) if detent.middle < 1 else 100%"]
            - [0, 0, 100%, 100%]
      outgoing: {dim: [0, 0.2, 0.2], progress: [0, detent.lowest, 1]}

  alert:
    spring: {response: 0.275, dampingFraction: 1}
    keepBelow: true
    back: none
    push:
      incoming: {opacity: [0, 1], scale: [1.2, 1]}
      outgoing: {dim: [0, 0.2]}
    pop:
      outgoing: {opacity: [1, 0]}
      incoming: {dim: [0.2, 0]}

  # The screen grows out of the tapped layer, and can be dragged away in any direction.
  zoom:
    spring: {response: 0.317, dampingFraction: 1}
    back: any
    liftSource: true
    push:
      incoming:
        - scale: [&scale source.width / self.width, 1]
          translateX: [&x source.x + source.width / 2 - 50%, 0]
          translateY: [&y source.y + source.width / self.width * 50% - 50%, 0]
        - mask.frame: [&box [0, 0, 100%, "source.height * self.width / max(source.width, 1)"], &full [0, 0, 100%, 100%]]
          spring: {response: 0.406, dampingFraction: 0.925}
        - {mask.radius: [&radius "source.radius * self.width / max(source.width, 1)", 62, 0], progress: [0, 0.985, 1]}
        - {opacity: [0, 1], spring: {response: 0.156, dampingFraction: 1}}
      outgoing: {dim: [0, 0.15]}
    pop:
      spring: {response: 0.34, dampingFraction: 0.92}
      outgoing:
        - {scale: [1, *scale], translateX: [0, *x], translateY: [0, *y], mask.frame: [*full, *box]}
        - {mask.radius: [0, 62, *radius], progress: [0, 0.015, 1]}
        - {opacity: [1, 0], delay: 0.1s, spring: {response: 0.191, dampingFraction: 1}}
      incoming: {dim: [0.15, 0]}
    # Each point of the drag takes more of the height than of the width, so the mask cuts off the difference.
    gesture:
      outgoing:
        scale: max(1 - 0.00156 * abs(drag.x) - 0.00078 * max(drag.y, 0), 0.3)
        translateX: 0.95 * drag.x
        translateY: 0.61 * drag.y + 50% * min(0.00012 * abs(drag.x) + 0.00076 * max(drag.y, 0), 0.3)
        mask.radius: min(3 * (abs(drag.x) + abs(drag.y)), 62)
        mask.frame:
          - &dragged
            - 0
            - 0
            - 100%
            - >-
              100% - 100% * min(0.00012 * abs(drag.x) + 0.00076 * max(drag.y, 0), 0.3)
              / max(1 - 0.00156 * abs(drag.x) - 0.00078 * max(drag.y, 0), 0.5)
          - *dragged
      incoming: {dim: [0.15, 0]}
