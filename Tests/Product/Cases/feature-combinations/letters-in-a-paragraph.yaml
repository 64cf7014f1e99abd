size: [200, 200]
layers: [{id: t, letters: {scale: 1}, text: ["office 👨‍👩‍👧 ", {text: "مرحبا بالعالم", font: {underline: true}}, " and AVA on\nlines"], width: 180, textAlign: center, font: {size: 24}, color: {colors: [red, blue]}}]
scripts: {check: [{expect: "t.letter[6].width > 20 and t.letter[7].x > t.letter[8].x and t.letter[31].y > t.letter[26].y"}]}
x-checks: [{like: _plain-paragraph.yaml, within: 0.02}]
