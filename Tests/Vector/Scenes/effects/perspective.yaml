# A card that turns past its edge, and a photo that tilts.
size: [240, 200]
layers:
  - frame: [15, 20, 110, 150]
    radius: 14
    clip: true
    fill: teal
    border: {width: 3, color: navy}
    perspective: 400
    animations: [{rotateY: [0, 200], rotateX: [0, 20], duration: 1s, curve: linear}]
    layers: [{text: Turning, x: 10, y: 20, font: {size: 24, weight: bold}, color: white}, {frame: [50, 100, 90, 90], radius: 45, fill: gold}]
  - {image: photo.jpg, frame: [145, 50, 80, 100], perspective: 500, rotateX: 35 * time}
scripts: {demo: [{wait: 1s}]}
