# Drawings, their parts, a tint, a photo and a nested Lottie.
size: [240, 200]
layers:
  - {image: art/coast.svg, frame: [5, 5, 110, 90], radius: 14, animations: [{height: [90, 60], duration: 1s}]}
  - {image: art/night.svg, frame: [125, 5, 110, 90], fit: contain}
  - {image: photo.jpg, frame: [5, 110, 70, 80], radius: 10, animations: [{rotate: [0, 20], duration: 1s}]}
  - {lottie: art/upload.json, frame: [80, 110, 80, 80], playback: {speed: 2.4}}
  - {image: art/alps.svg, frame: [170, 120, 60, 60], tint: "mix(red, blue, time)"}
scripts: {demo: [{wait: 1s}]}
