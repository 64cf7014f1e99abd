# A list's offset stops at 0 on Android, and a pull refreshes it all the same.
platform: android
import: lamina/ios
state: {busy: false}
layers:
  - id: list
    scroll: vertical
    layout: column
    layers: [{use: RefreshControl, with: {refreshing: busy}, on: {refresh: {set: {busy: true}}}}, {height: 2000}]
scripts:
  short: [{drag: {from: [100, 200], by: [0, 80], hold: 0.1s}}, {wait: 0.5s}, {expect: not busy}]
  long: [{drag: {from: [100, 200], by: [0, 300], hold: 0.1s}}, {wait: 0.5s}, {expect: busy and list.scrollY == 0}]
