# `self.pointer` goes through the transforms around a layer, and through its own unless that follows the pointer.
size: [400, 400]
layers:
  - frame: [100, 100, 200, 200]
    scale: 2
    layers:
      - {id: turned, frame: [50, 50, 100, 100], rotate: 90, blur: self.pointer.x / 100, dim: self.pointer.y / 100}
      - {id: tilting, frame: [50, 50, 100, 100], rotateY: self.pointer.x, scale: 3}
  - {layout: row, align: end, frame: [0, 0, 400, 100], layers: [{id: icon, repeat: 3, width: 50, height: "60 if abs(self.pointer.x - 25) < 25 else 40"}]}
scripts:
  demo:
    - hover: [220, 240]
    - expect: abs(turned.blur - 0.7) < 0.001 and abs(turned.dim - 0.4) < 0.001 and abs(tilting.rotateY - 60) < 0.001
    - hover: [70, 10]
    - expect: icon[1].height == 60 and icon[0].height == 40
