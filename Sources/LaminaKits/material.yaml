# Controls modelled on Material 3 Expressive: `import: lamina/material`. This file has the tokens, and the ripple that
# the controls are built on. To change every colour, give another seed: tokens: {material: {seed: teal}}.
tokens:
  material:
    seed: "#6750a4"
    # A role has the lightness of its Material tone, and a share of the seed's chroma.
    hue: ${hue(material.seed)}
    chroma: ${min(chroma(material.seed), 0.13)}
    primary:
      light: "${oklch(0.493, material.chroma, material.hue)}"
      dark: "${oklch(0.835, 0.7 * material.chroma, material.hue)}"
    onPrimary:
      light: white
      dark: "${oklch(0.319, 0.8 * material.chroma, material.hue)}"
    primaryContainer:
      light: "${oklch(0.918, 0.38 * material.chroma, material.hue)}"
      dark: "${oklch(0.406, 0.9 * material.chroma, material.hue)}"
    onPrimaryContainer:
      light: "${oklch(0.406, 0.9 * material.chroma, material.hue)}"
      dark: "${oklch(0.918, 0.38 * material.chroma, material.hue)}"
    secondary:
      light: "${oklch(0.486, 0.28 * material.chroma, material.hue)}"
      dark: "${oklch(0.83, 0.28 * material.chroma, material.hue)}"
    secondaryContainer:
      light: "${oklch(0.917, 0.3 * material.chroma, material.hue)}"
      dark: "${oklch(0.399, 0.28 * material.chroma, material.hue)}"
    onSecondaryContainer:
      light: "${oklch(0.399, 0.28 * material.chroma, material.hue)}"
      dark: "${oklch(0.917, 0.3 * material.chroma, material.hue)}"
    tertiary:
      light: "${oklch(0.488, 0.48 * material.chroma, material.hue + 60)}"
      dark: "${oklch(0.833, 0.48 * material.chroma, material.hue + 60)}"
    tertiaryContainer:
      light: "${oklch(0.917, 0.34 * material.chroma, material.hue + 60)}"
      dark: "${oklch(0.401, 0.46 * material.chroma, material.hue + 60)}"
    onTertiaryContainer:
      light: "${oklch(0.401, 0.46 * material.chroma, material.hue + 60)}"
      dark: "${oklch(0.917, 0.34 * material.chroma, material.hue + 60)}"
    surface:
      light: "${oklch(0.983, 0.07 * material.chroma, material.hue)}"
      dark: "${oklch(0.191, 0.09 * material.chroma, material.hue)}"
    surfaceContainerLow:
      light: "${oklch(0.966, 0.08 * material.chroma, material.hue)}"
      dark: "${oklch(0.225, 0.08 * material.chroma, material.hue)}"
    surfaceContainer:
      light: "${oklch(0.949, 0.1 * material.chroma, material.hue)}"
      dark: "${oklch(0.242, 0.09 * material.chroma, material.hue)}"
    surfaceContainerHigh:
      light: "${oklch(0.932, 0.11 * material.chroma, material.hue)}"
      dark: "${oklch(0.286, 0.1 * material.chroma, material.hue)}"
    surfaceContainerHighest:
      light: "${oklch(0.915, 0.1 * material.chroma, material.hue)}"
      dark: "${oklch(0.329, 0.1 * material.chroma, material.hue)}"
    onSurface:
      light: "${oklch(0.225, 0.08 * material.chroma, material.hue)}"
      dark: "${oklch(0.915, 0.1 * material.chroma, material.hue)}"
    onSurfaceVariant:
      light: "${oklch(0.398, 0.13 * material.chroma, material.hue)}"
      dark: "${oklch(0.829, 0.13 * material.chroma, material.hue)}"
    outline:
      light: "${oklch(0.57, 0.12 * material.chroma, material.hue)}"
      dark: "${oklch(0.656, 0.12 * material.chroma, material.hue)}"
    outlineVariant:
      light: "${oklch(0.829, 0.13 * material.chroma, material.hue)}"
      dark: "${oklch(0.398, 0.13 * material.chroma, material.hue)}"
    inverseSurface:
      light: "${oklch(0.311, 0.08 * material.chroma, material.hue)}"
      dark: "${oklch(0.915, 0.1 * material.chroma, material.hue)}"
    inverseOnSurface:
      light: "${oklch(0.958, 0.09 * material.chroma, material.hue)}"
      dark: "${oklch(0.311, 0.08 * material.chroma, material.hue)}"
    inversePrimary:
      light: "${oklch(0.835, 0.7 * material.chroma, material.hue)}"
      dark: "${oklch(0.493, material.chroma, material.hue)}"
    error: {light: "#b3261e", dark: "#f2b8b5"}

    displaySmall: {size: 35, weight: 400, letterSpacing: -0.7, lineHeight: 44}
    headlineMedium: {size: 27, weight: 400, letterSpacing: -0.4, lineHeight: 36}
    headlineSmall: {size: 23, weight: 400, letterSpacing: -0.3, lineHeight: 32}
    titleLarge: {size: 21, weight: 400, letterSpacing: -0.25, lineHeight: 28}
    titleMedium: {size: 15.5, weight: 500, letterSpacing: 0, lineHeight: 24}
    bodyLarge: {size: 15.5, weight: 400, letterSpacing: 0, lineHeight: 24}
    bodyMedium: {size: 13.5, weight: 400, letterSpacing: 0, lineHeight: 20}
    labelLarge: {size: 13.5, weight: 500, letterSpacing: 0, lineHeight: 20}
    labelMedium: {size: 12, weight: 500, letterSpacing: 0.1, lineHeight: 16}

    # A spatial spring moves things, and overshoots. An effects spring changes colour and opacity, and does not.
    # Under reduced motion, neither does.
    fastSpatial: {spring: {stiffness: 800, damping: "${56.569 if reduceMotion else 33.941}"}}
    spatial: {spring: {stiffness: 380, damping: "${38.987 if reduceMotion else 31.19}"}}
    slowSpatial: {spring: {stiffness: 200, damping: "${28.284 if reduceMotion else 22.627}"}}
    fastEffects: {spring: {stiffness: 3800, damping: 123.288}}
    effects: {spring: {stiffness: 1600, damping: 80}}
    slowEffects: {spring: {stiffness: 800, damping: 56.569}}

components:
  Ripple:
    x-summary: "A box in which `ink` spreads from each touch, under its `layers`. Give it `on: {tap: …}`."
    props: {ink: "${material.onSurface}", enabled: true}
    state: {touches: [], touchCount: 0, isGrowing: false}
    # The ink reaches its full size before it fades, unless the touch has become a scroll.
    let: {isInked: pressed or (isGrowing and not dragging)}
    clip: true
    on:
      press:
        - set: {touches: [{id: "${touchCount}", x: "${event.x}", y: "${event.y}"}], touchCount: touchCount + 1, isGrowing: true}
        - {wait: 225ms, name: ripple}
        - set: {isGrowing: false}
      when: {not isInked: {set: {touches: []}}}
    layers:
      - repeat: touches
        key: ${item.id}
        where: isInked
        let: {reach: "sqrt(parent.width * parent.width + parent.height * parent.height) / 2 + 10"}
        absolute: true
        frame: [center, center, 2 * reach, 2 * reach]
        radius: reach
        fill: alpha(ink, 0.1 if enabled else 0)
        enter:
          - {scale: ["0.3 * max(parent.width, parent.height) / reach", 1], duration: 225ms, curve: [0.4, 0, 0.2, 1]}
          - translateX: [item.x - parent.width / 2, 0]
            translateY: [item.y - parent.height / 2, 0]
            duration: 225ms
            curve: linear
          - {opacity: [0, 1], duration: 75ms, curve: linear}
        exit: {opacity: [1, 0], duration: 150ms, curve: linear}
      - slot
