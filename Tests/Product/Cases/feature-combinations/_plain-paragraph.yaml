size: [200, 200]
layers: [{text: ["office 👨‍👩‍👧 ", {text: "مرحبا بالعالم", font: {underline: true}}, " and AVA on\nlines"], width: 180, textAlign: center, font: {size: 24}, color: {colors: [red, blue]}}]
