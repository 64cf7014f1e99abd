# Large text that grows, as a mask over a photo, above a sheet that blurs.
scale: 2
layers:
  - frame: [0, 0, 100%, 420]
    image: photo.jpg
    mask: {text: "Big\ntype", x: center, y: center, font: {size: 130, weight: 900}, scale: 1 + 0.25 * sin(time * 90)}
  - frame: [20, 430 + 30 * sin(time * 120), 100% - 40, 340]
    radius: 28
    fill: {colors: [systemIndigo, systemPink], from: [0, 0], to: [1, 1]}
    blur: 8 + 8 * sin(time * 100)
    layers: [{repeat: 6, text: Sphinx of black quartz, x: 24, y: 24 + index * 50, font: {size: 28}, color: white}]
scripts:
  run: [wait: 4s]
