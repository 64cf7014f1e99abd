# As in CSS, a minimum or a maximum limits a size that is a plain number.
layers: [{id: box, width: 100, height: 10, maxWidth: 40, minHeight: 30}]
scripts: {demo: [{expect: box.width == 40 and box.height == 30}]}
