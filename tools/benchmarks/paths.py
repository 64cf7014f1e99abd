"""Lamina beside Blend2D on turning paths: one thread each, every frame from nothing."""
import json
import math
import random
import tempfile
import time
from pathlib import Path

import blend2d
import numpy as np
import peers
from PIL import Image

WIDTH, HEIGHT, FRAMES = 780, 1688, 100
# How many shapes, their radius, their curves, and the width of their stroke if they have one.
KINDS = {"icons": (600, 28, 6, 0), "blobs": (60, 220, 10, 0), "outlines": (200, 70, 8, 5), "hairlines": (40, 320, 40, 1.5)}


def shapes(count, radius, curves):
    draw = random.Random(count)
    for _ in range(count):
        points = [(round(r * math.cos(a), 2), round(r * math.sin(a), 2)) for i in range(3 * curves)
                  for r, a in [(radius * draw.uniform(0.6, 1), i * math.tau / 3 / curves)]]
        yield points, draw.randrange(WIDTH), draw.randrange(HEIGHT), draw.randrange(20, 120), [*draw.randbytes(3), 200]


def ours(lamina, made, stroke, folder):
    layers = []
    for points, x, y, speed, colour in made:
        words, paint = [f"{a} {b}" for a, b in points], "#" + bytes(colour).hex()
        layers.append({"frame": [x, y, 1, 1], "anchor": [0, 0], "rotate": f"time * {speed}",
                       "path": f"M{words[0]}C{' '.join(words[1:] + words[:1])}Z",
                       **({"stroke": {"width": stroke, "color": paint, "join": "round"}} if stroke else {"fill": paint})})
    scene = folder / "scene.json"
    scene.write_text(json.dumps({"size": [WIDTH, HEIGHT], "layers": layers}))
    peers.seconds(lamina, "render", scene, "--at", "1s", "-o", folder / "one.png", rounds=1)
    export = lamina, "export", scene, "--format", "rgba", "-o", "-", "--no-reuse", "--threads", 1, "--to"
    taken = peers.seconds(*export, f"{(FRAMES + 1) / 50}s") - peers.seconds(*export, "0.02s")
    return taken / FRAMES, np.asarray(Image.open(folder / "one.png").convert("RGB"), int)


def theirs(made, stroke):
    """The cost of calling it from Python is left out."""
    image = blend2d.BLImage(WIDTH, HEIGHT)
    context, paths = blend2d.BLContext(image), []
    context.stroke_width, context.stroke_join = stroke or 1, blend2d.BLStrokeJoin.JOIN_ROUND
    for points, *_ in made:
        paths.append(path := blend2d.BLPath())
        path.move_to(*points[0])
        for i in range(1, len(points), 3):
            path.cubic_to(*points[i], *points[i + 1], *points[(i + 2) % len(points)])
        path.close()
    style, paint = (context.set_stroke_style, context.stroke_path) if stroke else (context.set_fill_style, context.fill_path)

    def frame(seconds, paths, clears):
        if clears:
            context.set_fill_style((1.0, 1.0, 1.0, 1.0))
            context.fill_all()
        for path, (_, x, y, speed, colour) in zip(paths, made, strict=True):
            context.reset_transform()
            context.translate(x, y)
            context.rotate(math.radians(seconds * speed))
            style(tuple(level / 255 for level in colour))
            paint(path)
        context.flush()

    def run(paths, clears):
        start = time.perf_counter()
        for number in range(FRAMES):
            frame(number / 50, paths, clears)
        return time.perf_counter() - start
    taken = min(run(paths, True) for _ in range(3)) - min(run([blend2d.BLPath()] * len(paths), False) for _ in range(3))
    frame(1, paths, True)
    return taken / FRAMES, np.array(image.getDataAsNumPy())[..., :3].astype(int)


def measure(lamina, name):
    *kind, stroke = KINDS[name.stem]
    made = list(shapes(*kind))
    with tempfile.TemporaryDirectory() as folder:
        (own, picture), (peer, wanted) = ours(lamina, made, stroke, Path(folder)), theirs(made, stroke)
    peers.require_alike(name.stem, picture, wanted, levels=2)
    return {"Blend2D ms": peer * 1000, "ms": own * 1000, "faster x": peer / own}
