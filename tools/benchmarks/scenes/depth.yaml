# Cards that turn in perspective.
scale: 2
background: "#20222c"
layers:
  - repeat: 6
    frame: ["22 + mod(index, 2) * 183", 40 + floor(index / 2) * 260, 163, 230]
    rotateY: 55 * sin(time * 90 + index * 50)
    rotateX: 20 * cos(time * 70 + index * 30)
    perspective: 600
    radius: 18
    image: photo.jpg
    layers: [{text: "Card ${index + 1}", x: 14, y: 12, color: white, font: {size: 22, weight: 700}}]
scripts:
  run: [wait: 4s]
