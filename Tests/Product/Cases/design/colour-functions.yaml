# The colours are those of CSS, in formulas and in declarations.
tokens: {sky: "hsl(210, 50%, 40%)", plum: "OKLCH(0.6, 0.15, 330, 0.5)"}
layers: [{fill: sky}]
scripts:
  demo:
    - expect: "sky == #336699 and hsl(210, 0.5, 0.4, 0.2) == #33669933 and oklch(0.62796, 0.25768, 29.234) == red"
    - expect: abs(lightness(plum) - 0.6) < 0.001 and abs(chroma(plum) - 0.15) < 0.001 and abs(hue(plum) - 330) < 0.1
    - expect: chroma(gray) == 0 and noise(2.5) == noise(2.5, 0, 0) and noise(3, 1) != noise(3, 2)
