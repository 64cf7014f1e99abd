# A photo grid. Pinch for more or fewer columns, hold a photo to move it, or tap it. Then pinch or double-tap to zoom,
# and pull it away in any direction. With a mouse, Alt gives two fingers.
import: lamina/ios
scale: 2
background: systemBackground
state:
  columns: 3
  photos: [alps, coast, dunes, forest, night, coast, night, alps, dunes, dunes, forest, coast, night, alps, forest, alps, dunes, night,
    coast, forest, alps, night, dunes, coast, forest, night, alps, coast, dunes, forest]
transitions:
  viewer:
    spring: {response: 0.4, dampingFraction: 0.9}
    back: any
    push: {incoming: {opacity: [0, 1]}}
screens:
  library:
    state: {columnsBefore: 3}
    layers:
      - id: grid
        scroll: vertical
        inset: [143, 0, 84, 0]
        layout: grid
        columns: columns
        gap: 2
        on:
          pinch: {set: {columns: "clamp(round(columnsBefore / event.scale), 2, 6)"}}
          release: {set: {columnsBefore: columns}}
        layers:
          - id: cell
            repeat: photos
            reorder: true
            image: art/${item}.svg
            aspectRatio: 1
            shared: photo${index}
            scale: 1.08 if dragging else 1
            radius: 8 if dragging else 0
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
      - {id: close, icon: chevron.left, frame: [4, safe.top, 44, 44], scale: 0.8, color: white, on: {tap: pop}}
      - {text: "${number + 1} of ${count(photos)}", x: center, y: safe.top + 11, font: ios.headline, color: white}
      - {use: StatusBar, with: {tint: white}}
scripts:
  demo:
    - wait: 0.5s
    - pinch: {at: [195, 400], scale: 0.7, duration: 0.4s}
    - wait: 0.8s
    - drag: {from: "cell[1]", path: [[650ms, 0, 0], [120ms, 25, 45], [120ms, 60, 110], [120ms, 90, 170], [120ms, 98, 196]], hold: 0.4s}
    - wait: 0.7s
    - expect: columns == 4 and photos[10] == 'coast'
    - tap: cell[4]
    - wait: 0.8s
    - doubleTap: [260, 330]
    - wait: 0.8s
    - pinch: {at: [195, 420], scale: 0.35, duration: 0.4s}
    - wait: 0.7s
    - drag: {from: [195, 420], by: [50, 220], duration: 0.6s, curve: easeInOut, hold: 0.1s}
    - wait: 0.9s
    - expect: top == 'library'
