# Without a cutout the battery lies at the end of a low bar, and on the largest phone it is level with the island.
import: lamina/ios
model: iphone-se
background: white
layers: [{use: StatusBar}]
x-checks:
  - {pixel: [354, 10], is: "#000000", within: 4}
  - {pixel: [379, 30], is: "#000000", within: 4, args: [--model, iphone-max]}
  - {pixel: [379, 41], is: "#ffffff", within: 4, args: [--model, iphone-max]}
