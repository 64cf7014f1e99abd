"""Jobs whose cost should grow no faster than their size."""
import subprocess

import numpy as np
import peers
from PIL import Image

ROW = ("{repeat: rows, key: '${item}', height: 20, fill: teal, motion: {spring: smooth},"
       " enter: {opacity: [0, 1], duration: 0.3s}, exit: {opacity: [1, 0], duration: 0.3s}}")
EXPORT = "export", "-q", "--format", "rgba", "-o", "/dev/null", "--scale", "1", "--threads", "1"


def filtered(count, _):
    return EXPORT, f"""
state: {{rows: {list(range(count))}}}
layers: [{{scroll: vertical, layout: column, layers: [{ROW}]}}]
scripts: {{run: [wait: 0.1s, set: {{rows: {list(range(0, count, 10))}}}, wait: 0.5s]}}
"""


def bars(count, _):
    before, after = ([1 + index * step % 97 for index in range(count)] for step in (7, 11))
    return EXPORT, f"""
state: {{values: {before}}}
layers: [{{repeat: values, frame: [index * 390 / {count}, 0, 1, 800 * item / max(values)], fill: teal, motion: {{duration: 0.3s}}}}]
scripts: {{run: [wait: 0.1s, set: {{values: {after}}}, wait: 0.5s]}}
"""


def inserts(count, _):
    steps = ", ".join(f"{{insert: rows, value: {index + 1}, at: 0}}, wait: 20ms" for index in range(count))
    return ("test", "-q"), f"""
state: {{rows: [0]}}
layers: [{{scroll: vertical, layout: column, layers: [{ROW}]}}]
scripts: {{run: [{steps}]}}
"""


def modals(count, _):
    # A stack holds 1,000 screens. The first one counts, and so does the one that is about to come.
    steps = ", ".join(["present: sheet, wait: 0.6s"] * min(count, 998))
    return ("test", "-q"), f"""
screens: {{home: {{fill: white}}, sheet: {{fill: white, layers: [{{text: A sheet, x: 20, y: 60}}]}}}}
scripts: {{run: [{steps}]}}
"""


def photos(count, folder):
    """Each has 12 megapixels, and grain enough to be as large as a phone's."""
    if not (first := folder / "photo-0.jpg").exists():
        smooth = np.asarray(Image.open(peers.HERE / "scenes/photo.jpg").convert("RGB").resize((4000, 3000)))
        grain = np.random.default_rng(1).integers(-8, 9, (3000, 4000, 1), np.int16)
        Image.fromarray(np.clip(smooth + grain, 0, 255).astype(np.uint8)).save(first, quality=90)
    layers = ""
    for index in range(count):
        (folder / f"photo-{index}.jpg").write_bytes(first.read_bytes())
        layers += f"  - {{image: photo-{index}.jpg, frame: [{index % 4 * 97 + 4}, {index // 4 * 97 + 40}, 90, 90], radius: 8}}\n"
    return ("render", "-o", "/dev/null", "--scale", "2", "--threads", "1"), "layers:\n" + layers


JOBS = [
    (filtered, 300, "rows filtered at once, with exit"), (bars, 1000, "bars that each read max(list)"),
    (inserts, 100, "single inserts"), (modals, 100, "stacked modals under test"),
    (photos, 3, "photos of 12 megapixels as thumbnails"),
]


def cost(*command):
    """Processor seconds and peak megabytes, of the best of three runs."""
    def once():
        done = subprocess.run(["/usr/bin/time", "--format=%U %S %M", *command], stderr=subprocess.PIPE, text=True, check=True)
        user, system, kilobytes = map(float, done.stderr.split()[-3:])
        return max(user + system, 0.01), kilobytes / 1024
    return min(once() for _ in range(3))


def table(lamina, folder):
    print(f"{'processor seconds and peak memory':44}{'usual':>18}{'ten times':>18}{'ratio':>8}")
    for job, usual, title in JOBS:
        costs = []
        for count in usual, usual * 10:
            words, text = job(count, folder)
            scene = folder / f"{job.__name__}-{count}.yaml"
            scene.write_text(text)
            costs.append(cost(lamina, *words, scene))
        figures = "".join(f"{seconds:8.2f} s {megabytes:4.0f} MB" for seconds, megabytes in costs)
        print(f"{f'{usual:,} {title}':44}{figures}{costs[1][0] / costs[0][0]:8.1f}", flush=True)
