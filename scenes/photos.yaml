# A photo grid. Hold a photo to move it, or tap it. Then pinch or double-tap to zoom, and pull it away in any direction.
# With a mouse, Alt gives two fingers.
import: lamina/ios
scale: 2
background: systemBackground
state:
  photos: [alps, coast, dunes, forest, night, coast, night, alps, dunes, dunes, forest, coast, night, alps, forest, alps, dunes, night,
    coast, forest, alps, night, dunes, coast, forest, night, alps, coast, dunes, forest]
transitions:
  viewer:
    spring: {response: 0.4, dampingFraction: 0.9}
    back: any
    push: {incoming: {opacity: [0, 1]}}
screens:
  library:
    layers:
      - id: grid
        scroll: vertical
        inset: [safe.top + 96, 0, safe.bottom + 50, 0]
        layout: grid
        columns: 3
        gap: 2
        layers:
          - id: cell
            repeat: photos
            reorder: true
            image: art/${item}.svg
            aspectRatio: 1
            shared: photo${index}
            scale: 1.08 if dragging else 1
            radius: 8 if dragging else 0
            shadow: {color: "alpha(black, 0.4 if dragging else 0)", radius: 10, offset: [0, 6]}
            motion: {spring: {duration: 0.4s, bounce: 0.1}}
            on: {tap: {push: viewer, with: {number: index}}}
      - {use: NavigationBar, with: {title: Library, large: true, offset: grid.scrollY}}
      - use: TabBar
        with: {items: [{title: Library, icon: photo.on.rectangle}, {title: For You, icon: heart.fill}, {title: Search, icon: magnifyingglass}]}
      - {use: StatusBar}
  viewer:
    props: {number: 0}
    transition: viewer
    fill: black
    layers:
      - id: lens
        scroll: both
        zoom: [1, 4]
        indicator: false
        on: {doubleTap: {zoomTo: lens, scale: 1 if zoomScale > 1.1 else 2.5, x: event.x, y: event.y}}
        layers:
          - layers: [{id: photo, image: "art/${photos[number]}.svg", frame: [0, center, 100%, 520], shared: "photo${number}"}]
      - opacity: remap(transition.progress, [0.85, 1], [0, 1])
        color: white
        layers:
          - {id: close, icon: chevron.left, frame: [4, safe.top, 44, 44], scale: 0.8, on: {tap: pop}}
          - {text: "${number + 1} of ${count(photos)}", x: center, y: safe.top + 11, font: ios.headline}
      - {use: StatusBar, with: {tint: white}}
scripts:
  demo:
    - wait: 0.5s
    - drag: {from: "cell[3]", path: [[650ms, 0, 0], [120ms, 40, -8], [120ms, 110, -16], [160ms, 190, -12], [160ms, 256, -4]], hold: 0.4s}
    - wait: 0.7s
    - expect: photos[5] == 'forest'
    - tap: cell[1]
    - wait: 0.8s
    - doubleTap: [260, 330]
    - wait: 0.8s
    - pinch: {at: [195, 420], scale: 0.4, duration: 0.4s}
    - wait: 0.7s
    - drag: {from: [195, 420], by: [50, 220], duration: 0.6s, curve: easeInOut, hold: 0.1s}
    - wait: 0.9s
    - expect: top == 'library'
