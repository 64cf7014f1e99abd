# The transitions of `platform: android`. Every scene has the first. The others take the place of those of iOS.
x-backEasing: &backEasing [0.1, 0.1, 0, 1]

transitions:
  android:
    duration: 450ms
    curve: emphasized
    back: [left, right]
    push:
      incoming: [{translateX: [25%, 0]}, &fadeIn {opacity: [0, 1], duration: 337.5ms, curve: linear}]
      outgoing: [{translateX: [0, -25%]}, {opacity: [1, 0], duration: 112.5ms, curve: linear}]
    pop:
      outgoing: [{translateX: [0, 25%]}, {opacity: [1, 0], duration: 90ms, curve: linear}]
      # The last entry gives the scrim of a back gesture its own timing.
      incoming: [{translateX: [-25%, 0]}, *fadeIn, {dim: 0, shadow.color: clear, curve: linear}]
    # Predictive back. From the left edge the screen also moves right, until it is 8 points from that edge.
    gesture:
      curve: *backEasing
      outgoing:
        - &shrink
          scale: [1, 0.9]
          translateX: [0, "(5% - 8) * clamp(drag.x / 16, 0, 1)"]
          translateY: [0, "24 * clamp(drag.y / 50%, -1, 1)"]
        - {radius: [0, 32], clip: true}
      incoming:
        - {translateX: -96, scale: [1, 0.9], radius: [0, 32], clip: true, dim: 0.8 if dark else 0.2}
        # A shadow without blur carries the scrim on around the screen.
        - {shadow.color: "alpha(black, 0.8 if dark else 0.2)", shadow.radius: 0, shadow.spread: 200}

  sheet:
    duration: 450ms
    curve: emphasized
    keepBelow: true
    back: pull
    tapOutside: true
    push:
      incoming: {y: 8%, height: 92%, translateY: [100%, 0], radius: [[28, 28, 0, 0], [28, 28, 0, 0]], clip: true}
      outgoing: {dim: [0, 0.32, 0.32], progress: [0, detent.lowest, 1]}

  alert:
    spring: {response: 0.322, dampingFraction: 0.8}
    keepBelow: true
    back: [left, right]
    push:
      incoming: [{scale: [0.8, 1]}, {opacity: [0, 1, 1], progress: [0, 0.4, 1]}]
      outgoing: {dim: [0, 0.32, 0.32], progress: [0, 0.95, 1]}
    pop:
      duration: 150ms
      curve: linear
      outgoing: {opacity: [1, 0]}
      incoming: {dim: [0.32, 0]}

  # The container transform. The mask is in the screen's own points, so its height is divided by the scale.
  zoom:
    duration: 500ms
    curve: emphasized
    liftSource: true
    push:
      incoming:
        - scale: [&scale source.width / self.width, 1]
          translateX: [&x source.x + source.width / 2 - 50%, 0]
          translateY: [&y source.y + source.width / self.width * 50% - 50%, 0]
          mask.frame:
            - &box [0, 0, 100%, "mix(source.height, 100%, transition.progress) / mix(max(source.width, 1) / self.width, 1, transition.progress)"]
            - *box
        - {mask.radius: [&radius "source.radius * self.width / max(source.width, 1)", 0, 0], progress: [0, 0.75, 1]}
        - {opacity: [0, 1, 1], progress: [0, 0.25, 1]}
      outgoing: {dim: [0, 0.32]}
    pop:
      duration: 400ms
      curve: emphasized
      outgoing:
        - {scale: [1, *scale], translateX: [0, *x], translateY: [0, *y], mask.frame: [*box, *box]}
        - {mask.radius: [0, *radius], progress: [0.3, 0.9]}
        - {opacity: [1, 0], progress: [0.6, 0.9]}
      incoming: {dim: [0.32, 0]}
    gesture:
      curve: *backEasing
      outgoing: {<<: *shrink, mask.radius: [0, 32], mask.frame: [&whole [0, 0, 100%, 100%], *whole]}
      incoming: {dim: 0.32}
