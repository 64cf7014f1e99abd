"""Plays exported files in other programs, and compares what they show with Lamina's own frames."""
import ctypes
import io
import json
import math
import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

LAMINA = os.environ["LAMINA"]
# rlottie shows only whole frames, of which a Lottie has 60 a second. These lie between Lamina's samples.
FIRST_FRAME, FRAME_STEP = 4, 12


class Export:
    """A scene's file, with Lamina's pictures of some instants."""

    def __init__(self, scene, suffix, *options, drawing=()):
        self.name, self.file = Path(scene).stem, Path(f"{Path(scene).stem}.out.{suffix}").absolute()
        self.warnings = lamina("export", scene, "-o", self.file, *options, *drawing).stderr.decode()
        self.size = tuple(map(int, re.search(r"(\d+) × (\d+)", self.warnings).groups()))
        self.warnings = re.findall(r"warning: (.*)", self.warnings)
        self.pictures = frames(scene, self.size, *drawing)
        self.frames = [FIRST_FRAME + FRAME_STEP * index for index in range(len(self.pictures))]

    def faults(self, player, pictures):
        assert len(pictures) == len(self.pictures) > 1
        found = ((frame, difference(*pair)) for frame, *pair in zip(self.frames, self.pictures, pictures))
        return [f"{self.name} in {player}, frame {frame}: {fault}" for frame, fault in found if fault]


def lamina(*words):
    done = subprocess.run([LAMINA, *map(str, words)], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done


def frames(scene, size, *options):
    raw = lamina("export", scene, "--format", "rgba", "-o", "-", "--scale", 1, "--from", f"{FIRST_FRAME / 60:.9f}s",
                 "--fps", 60 / FRAME_STEP, *options).stdout
    return [Image.fromarray(frame) for frame in np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4)]


def difference(ours, theirs):
    """Nothing if they agree. A blur of one pixel forgives the players' ways of antialiasing."""
    def soft(picture):
        flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
        return np.asarray(flat.convert("RGB").filter(ImageFilter.GaussianBlur(1)), int)
    error = abs(soft(ours) - soft(theirs))
    off = (error.max(2) > 32).mean()
    return f"{off:.1%} of the pixels are off, and the mean by {error.mean():.1f}" if off > 0.003 or error.mean() > 1.5 else None


def thorvg(export):
    import thorvg_python as tvg

    # It snaps upright boxes to whole pixels, so it draws larger.
    engine, size = tvg.Engine(threads=0), [3 * side for side in export.size]
    canvas, animation = tvg.SwCanvas(engine), tvg.LottieAnimation(engine)
    canvas.set_target(*size, cs=tvg.Colorspace.ABGR8888S)
    picture = animation.get_picture()
    picture.load(str(export.file))
    picture.set_size(*size)
    canvas.add(picture)
    pictures = []
    for frame in export.frames:
        animation.set_frame(frame)
        canvas.update()
        canvas.draw(True)
        canvas.sync()
        pictures.append(canvas.get_pillow().reduce(3))
    return pictures


def rlottie(export):
    library = ctypes.CDLL("librlottie.so.0-1")
    library.lottie_animation_from_file.restype = ctypes.c_void_p
    library.lottie_animation_render.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p] + [ctypes.c_size_t] * 3
    animation = library.lottie_animation_from_file(bytes(export.file))
    assert animation, "rlottie cannot read it"
    # It samples a picture without smoothing, so it draws larger too.
    width, height = (3 * side for side in export.size)
    pictures = []
    for frame in export.frames:
        pixels = ctypes.create_string_buffer(4 * width * height)
        library.lottie_animation_render(animation, frame, pixels, width, height, 4 * width)
        pictures.append(Image.frombuffer("RGBa", (width, height), pixels.raw, "raw", "BGRa", 0, 1).reduce(3).convert("RGBA"))
    return pictures


def own_player(export):
    scene = Path(f"{export.name}.player.yaml")
    scene.write_text(json.dumps({"size": export.size, "background": "clear", "layers": [{"lottie": export.file.name, "frame": [0, 0, *export.size]}]}))
    end = (FIRST_FRAME + FRAME_STEP * len(export.frames)) / 60
    return frames(scene, export.size, "--to", f"{end:.9f}s")


def screenshot(browser, page, size):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file, shot = Path(folder, "page.html"), Path(folder, "shot.png")
        file.write_text(f"<!doctype html><meta charset=utf-8><body style='margin:0;background:white'>{page}")
        words = {
            # Its window is higher than the page in it.
            "chromium": ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--hide-scrollbars",
                         "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder}", f"--screenshot={shot}",
                         f"--window-size={size[0]},{size[1] + 200}"],
            "firefox": ["firefox-esr", "--headless", "--offline", "--no-remote", "--profile", folder, "--screenshot", shot,
                        f"--window-size={size[0]},{size[1]}"],
        }[browser]
        subprocess.run([*words, file.as_uri()], check=True, capture_output=True, env=os.environ | {"HOME": folder})
        return Image.open(io.BytesIO(shot.read_bytes()))


def in_browser(browser, exports):
    """Shows every instant of every SVG on one page, each paused in a frame of its own."""
    page, boxes, top = "", [], 0
    for export in exports:
        width, height = export.size
        boxes.append([(index * width, top, (index + 1) * width, top + height) for index in range(len(export.frames))])
        for frame, (left, *_) in zip(export.frames, boxes[-1]):
            paused = export.file.with_suffix(f".{frame}.svg")
            # Asking for the bounds makes Firefox apply the new time before its screenshot.
            seek = ("<script>onload = () => { const svg = document.documentElement; svg.pauseAnimations();"
                    f"svg.setCurrentTime({frame / 60}); svg.getBBox() }}</script>")
            paused.write_text(export.file.read_text().replace("</svg>", seek + "</svg>"))
            page += f"<iframe style='position:absolute;border:0;left:{left}px;top:{top}px' width={width} height={height} src='{paused.as_uri()}'></iframe>"
        top += height
    sheet = screenshot(browser, page, (max(row[-1][2] for row in boxes), top))
    return [[sheet.crop(box) for box in row] for row in boxes]


def svg_faults(browser, exports):
    return [fault for export, shown in zip(exports, in_browser(browser, exports)) for fault in export.faults(browser, shown)]


def lottie_faults(export, *players):
    return [fault for player in players for fault in export.faults(player.__name__, player(export))]


def value(animated, frame):
    """A Lottie property at a frame, as the specification defines it."""
    if not animated["a"]:
        return np.atleast_1d(animated["k"])
    keys = animated["k"]
    before = max((index for index, key in enumerate(keys) if key["t"] <= frame), default=None)
    if before is None or before == len(keys) - 1 or keys[before].get("h"):
        return np.array(keys[before or 0]["s"])
    start, end = keys[before], keys[before + 1]

    def bezier(axis, t):
        return 3 * t * (1 - t) * ((1 - t) * start["o"][axis] + t * start["i"][axis]) + t ** 3
    low, high = 0, 1
    while not math.isclose(low, high, abs_tol=1e-9):
        middle = (low + high) / 2
        low, high = (middle, high) if bezier("x", middle) < (frame - start["t"]) / (end["t"] - start["t"]) else (low, middle)
    return np.array(start["s"]) + (np.array(end["s"]) - start["s"]) * bezier("y", low)


def layers(document):
    """The named layers of a Lottie, by name."""
    lists = [document["layers"]] + [asset.get("layers", []) for asset in document["assets"]]
    return {layer["nm"]: layer for each in lists for layer in each if "nm" in layer}
