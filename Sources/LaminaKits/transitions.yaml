# The transitions that every scene has. A scene's own of the same name takes their place.
x-standard: &standard [0.4, 0, 0.2, 1]
x-fadeOut: &fadeOut {opacity: [1, 0], duration: 90ms, curve: [0.4, 0, 1, 1]}
x-fadeIn: &fadeIn {opacity: [0, 1], delay: 90ms, duration: 210ms, curve: [0, 0, 0.2, 1]}

transitions:
  ios:
    spring: {response: 0.344, dampingFraction: 1}
    push:
      incoming: {translateX: [100%, 0], shadow.color: ["#0000", "#0002"], shadow.radius: 6}
      outgoing: {translateX: [0, -30%], dim: [0, 0.1]}

  slide:
    duration: 0.3s
    curve: easeOut
    push:
      incoming: {translateX: [100%, 0]}
      outgoing: {translateX: [0, -100%]}

  fade:
    duration: 0.25s
    push:
      incoming: {opacity: [0, 1]}

  smart:
    spring: smooth
    match: true

  none:
    duration: 0
    back: none

  sheet:
    duration: 0.5s
    curve: [0.32, 0.72, 0, 1]
    keepBelow: true
    back: pull
    tapOutside: true
    background: black
    push:
      incoming: {y: 8%, height: 92%, translateY: [100%, 0], radius: [[12, 12, 0, 0], [12, 12, 0, 0]], corners: continuous, clip: true}
      outgoing:
        - {dim: [0, 0.1], corners: continuous, clip: true}
        # Scaled about its top, and only once the sheet is well over half way up.
        - {scale: [1, 1, 0.9165], translateY: [0, 0, 7% - 4.175%], radius: [0, 0, 12], progress: [0, 0.6, 1]}

  cover:
    spring: {response: 0.4, dampingFraction: 1}
    back: none
    push:
      incoming: {translateY: [100%, 0]}
      outgoing: {dim: [0, 0.1]}

  alert:
    duration: 0.25s
    curve: easeOut
    keepBelow: true
    back: none
    push:
      incoming: {opacity: [0, 1], scale: [1.15, 1]}
      outgoing: {dim: [0, 0.3]}
    pop:
      outgoing: {opacity: [1, 0]}
      incoming: {dim: [0.3, 0]}

  # The screen starts as wide as the tapped layer, cut to its shape.
  zoom:
    spring: {response: 0.42, dampingFraction: 0.9}
    push:
      incoming:
        - scale: [source.width / self.width, 1]
          translateX: [source.x + source.width / 2 - 50%, 0]
          translateY: [source.y + source.width / self.width * 50% - 50%, 0]
          mask.frame: [[0, 0, 100%, "source.height * self.width / max(source.width, 1)"], [0, 0, 100%, 100%]]
          mask.radius: ["source.radius * self.width / max(source.width, 1)", 0]
        - {opacity: [0, 1, 1], progress: [0, 0.25, 1]}
      outgoing: {dim: [0, 0.25]}

  flip:
    duration: 0.6s
    background: black
    curve: easeInOut
    push:
      incoming: {rotateY: [180, 0], perspective: 400%, backface: hidden}
      outgoing: {rotateY: [0, -180], perspective: 400%, backface: hidden}

  cube:
    duration: 0.55s
    background: black
    curve: easeInOut
    push:
      incoming: {rotateY: [90, 0], dim: [0.5, 0], anchorZ: 50%, perspective: 300%, backface: hidden}
      outgoing: {rotateY: [0, -90], dim: [0, 0.5], anchorZ: 50%, perspective: 300%, backface: hidden}

  # A circle about the tapped layer's centre, which ends large enough to hold the screen's farthest corner.
  reveal:
    duration: 0.5s
    curve: *standard
    push:
      incoming:
        mask.radius: 100000
        mask.frame:
          - [source.x + source.width / 2, source.y + source.height / 2, 0, 0]
          - - source.x + source.width / 2 - source.reach
            - source.y + source.height / 2 - source.reach
            - 2 * source.reach
            - 2 * source.reach

  sharedAxis:
    duration: 300ms
    curve: *standard
    push:
      incoming: [{translateX: [30, 0]}, *fadeIn]
      outgoing: [{translateX: [0, -30]}, *fadeOut]
    pop:
      incoming: [{translateX: [-30, 0]}, *fadeIn]
      outgoing: [{translateX: [0, 30]}, *fadeOut]

  fadeThrough:
    duration: 300ms
    push: &through
      incoming: {<<: *fadeIn, scale: [0.92, 1]}
      outgoing: *fadeOut
    pop: *through
