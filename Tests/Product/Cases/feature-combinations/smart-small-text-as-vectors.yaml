# Matched text of a few points is exported as outlines, without asking FreeType for glyphs that it rejects.
size: [200, 400]
screens: {one: {image: tiny-left.svg}, two: {image: tiny-right.svg}}
scripts: {demo: [{push: two, transition: smart}, {wait: 0.3s}]}
x-checks: [{run: [export, -o, a.svg, --strict], never: Pango}]
