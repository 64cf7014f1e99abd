# A small Material control takes taps in 48 points, but none from the box of its neighbour.
import: lamina/material
size: [300, 300]
state: {hit: none}
layers:
  - on: {tap: {set: {hit: page}}}
    layers:
      - {id: button, use: Button, x: 20, y: 20, on: {tap: {set: {hit: button}}}}
      - {use: IconButton, x: 200, y: 20, on: {tap: {set: {hit: icon}}}}
      - {use: Chip, x: 20, y: 100, on: {tap: {set: {hit: upper}}}}
      - {use: Chip, x: 20, y: 138, on: {tap: {set: {hit: lower}}}}
      - {use: Switch, x: 200, y: 100, on: {tap: {set: {hit: toggle}}}}
scripts:
  size: [{expect: button.height == 40}]
  above: [{tap: [50, 17]}, {expect: hit == 'button'}]
  beyond: [{tap: [50, 15]}, {expect: hit == 'page'}]
  corner: [{tap: [197, 17]}, {expect: hit == 'icon'}]
  toggle: [{tap: [220, 139]}, {expect: hit == 'toggle'}]
  neighbour: [{tap: [50, 131]}, {expect: hit == 'upper'}]
  nearer: [{tap: [50, 134]}, {expect: hit == 'upper'}, {wait: 1s}, {tap: [50, 136]}, {expect: hit == 'lower'}]
x-checks: [{run: [check, --strict], never: tap target}]
