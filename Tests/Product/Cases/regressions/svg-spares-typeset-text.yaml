# Zooming far into an SVG's text leaves text layers in the same font as they are.
size: [120, 160]
layers:
  - {image: _big.svg, frame: [0, 0, 120, 60], opacity: 0.01, animations: [{scale: [1, 100], duration: 1s}]}
  - {text: "${'a' if time < 0.9 else '█'}", x: 20, y: 70, font: {size: 60}}
x-checks:
  - {pixel: [35, 105], is: black, args: [--at, 1s]}
  - {run: [export, -o, a.gif, --to, 1.2s]}
