"""The frames of some scenes as trees of shown values, for canvas.js. `peers.draw` checks them against Lamina's picture."""
import math

BLACK, WHITE = [0, 0, 0, 1], [1, 1, 1, 1]


def colour(code, alpha=1):
    return [level / 255 for level in bytes.fromhex(code)] + [alpha]


GRAY5, GRAY6, TEAL, PINK = map(colour, ("e5e5ea", "f2f2f7", "5ac8fa", "ff2d55"))


def sin(degrees):
    return math.sin(math.radians(degrees))


def layer(x, y, width, height, *layers, turn=0, scale=1, **keys):
    """It turns and grows about its centre."""
    a, b = scale * sin(turn + 90), scale * sin(turn)
    origin = x + width / 2 - (a * width - b * height) / 2, y + height / 2 - (b * width + a * height) / 2
    return {"matrix": [a, b, -b, a, *origin], "width": width, "height": height, "opacity": 1} | keys | ({"layers": layers} if layers else {})


def text(words, x, y, size, weight=400, color=BLACK):
    return layer(x, y, 330, 1.3 * size, text=words, font={"size": size, "weight": weight}, color=color)


def shadow(alpha, radius, down=0):
    return {"color": [0, 0, 0, alpha], "radius": radius, "offset": [0, down]}


def circle(radius):
    return f"M 55 {55 - radius} A {radius} {radius} 0 0 1 55 {55 + radius} A {radius} {radius} 0 0 1 55 {55 - radius}"


def dials(time):
    def dial(index, swing):
        hues = {"type": "conic", "from": [0.5, 0.5], "to": [0.5, 0], "stops": [0, 0.5, 1], "colors": [TEAL, PINK, TEAL]}
        arc = layer(0, 0, 110, 110, path=circle(43), stroke={"width": 10, "cap": "round", "color": hues, "start": 0, "end": 0.5 + 0.45 * swing})
        needle = layer(0, 0, 110, 110, path="M 52 55 L 55 22 L 58 55 Z", fill=WHITE, turn=180 + 162 * swing)
        ticks = {"width": 5, "dash": [1.5, 4.26], "color": colour("ffffff", 0.4)}
        return layer(15 + index % 3 * 125, 20 + index // 3 * 136, 110, 110, arc, needle, path=circle(55), stroke=ticks)
    return colour("101014"), [dial(index, sin(time * 100 + index * 40)) for index in range(18)]


def rings(time):
    def gauge(index):
        hue = [teal + (pink - teal) * index / 14 for teal, pink in zip(TEAL, PINK, strict=True)]
        arc = layer(0, 0, 110, 110, path=circle(44), stroke={"width": 8, "cap": "round", "color": hue, "start": 0, "end": 0.2 + index * 0.05})
        return layer(15 + index % 3 * 125, 40 + index // 3 * 156, 110, 110, arc, layer(38, 40, 60, 30, **label(index)),
                     radius=55, fill=WHITE, shadow=shadow(0.2, 8, 4), border={"width": 3, "color": GRAY5})

    def label(index):
        return {"text": str(20 + index * 5), "font": {"size": 26, "weight": 600}}
    # The arcs lie within their discs, which lets the canvas cast each shadow straight from the disc.
    gauges = [gauge(index) | {"isBoxed": True} for index in range(15)]
    return GRAY6, [*gauges, layer(0, 0, 390, 844, fill=BLACK, opacity=0.25 - 0.2 * sin(time * 180 + 90))]


def sheet(time):
    up = 0.5 - 0.5 * sin(time * 180 + 90)
    photos = [layer(index % 3 * 131, index // 3 * 121, 128, 118, image="photo.jpg") for index in range(21)]
    rows = [layer(16, 76 + index * 60, 358, 52, text(f"Album {index + 1}", 16, 15, 17), radius=12, fill=GRAY6) for index in range(6)]
    return BLACK, [layer(0, 0, 390, 844, *photos, fill=WHITE, clip=True, radius=12 * up, scale=1 - 0.08 * up, dim=0.3 * up),
                   layer(0, 844 - 460 * up, 390, 480, text("Share 21 photos", 20, 24, 22, 700), *rows,
                         radius=16, fill=WHITE, shadow=shadow(4 / 15, 12))]


def feed(time):
    def story(index, top):
        lines = "Five or six big jet planes zoomed quickly by the", "tower, and a wizard's job is to vex chumps quickly", "in fog."
        return layer(16, top, 358, 271.82, layer(0, 0, 358, 170, image="photo.jpg"), text(f"Story {index + 1}", 14, 182, 19, 600),
                     *(text(line, 14, 208 + 17 * row, 14, color=colour("3c3c43", 0.6)) for row, line in enumerate(lines)),
                     radius=16, clip=True, fill=WHITE, shadow=shadow(2 / 15, 6, 3))
    tops = [(index, 110 + index * 287.82 - 750 * time) for index in range(200)]
    return GRAY6, [*(story(index, top) for index, top in tops if -300 < top < 870),
                   layer(0, 0, 390, 96, backdropBlur=16, fill=colour("ffffff", 2 / 3))]


SCENES = {scene.__name__: scene for scene in (dials, feed, rings, sheet)}


def frames(name):
    """Twenty, over four seconds."""
    return [{"size": [390, 844], "scale": 2, "background": background, "layers": layers}
            for background, layers in (SCENES[name](frame / 5) for frame in range(20))]
