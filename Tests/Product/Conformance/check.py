#!/usr/bin/env python3
"""Runs a built lamina over the cases here.  Usage: check LAMINA [FOLDER | CASE.json]...   Needs numpy and pillow.

CASE.json lists runs of its scene: the arguments, and the picture, the values or the error that must come out.
Pictures that differ are kept, with the wrong pixels in magenta, in a temporary folder that the report names.
"""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image


def premultiplied(path):
    pixels = np.asarray(Image.open(path).convert("RGBA"), float)
    return np.dstack([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3]])


def wrong_pixels(got, want, slack=5):
    """Off by more than `slack` levels plus 30% of the contrast around the pixel: edges have slack, flat areas have little."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(want, ((1, 1), (1, 1), (0, 0)), "edge"), (3, 3), (0, 1))
    contrast = (around.max((3, 4)) - around.min((3, 4))).max(2)
    return abs(got - want).max(2) > slack + 0.3 * contrast


def picture_fault(made, expected, slack):
    got, want = premultiplied(made), premultiplied(expected)
    if got.shape != want.shape:
        return f"is {got.shape[1]}x{got.shape[0]}, not {want.shape[1]}x{want.shape[0]}"
    wrong = wrong_pixels(got, want, slack)
    if wrong.mean() <= 0.001:
        return None
    marked = np.array(Image.open(made).convert("RGB"))
    marked[wrong] = 255, 0, 255
    Image.fromarray(marked).save(made.with_suffix(".wrong.png"))
    return f"{wrong.sum()} wrong pixels, see {made.with_suffix('.wrong.png')}"


def value_fault(got, want, where=""):
    if isinstance(want, dict) and isinstance(got, dict):
        if where == ".layers" and got.keys() - want.keys():
            return f"should not be drawn: {sorted(got.keys() - want.keys())}"
        faults = (value_fault(got.get(key), inner, f"{where}.{key}") for key, inner in want.items())
    elif isinstance(want, list) and isinstance(got, list) and len(got) == len(want):
        faults = (value_fault(a, b, f"{where}[{i}]") for i, (a, b) in enumerate(zip(got, want)))
    else:
        numbers = all(type(v) in (int, float) for v in (got, want))
        slack = 0.002 if where.endswith((".opacity", ".scale")) else 0.15
        return None if (abs(got - want) <= slack if numbers else got == want) else f"{where[1:]} is {got}, not {want}"
    return next(filter(None, faults), None)


def fault(lamina, scene, run, made):
    command = ["render", "-o", made] if "picture" in run else ["inspect"] if "values" in run else [run.get("command", "check")]
    try:
        done = subprocess.run([lamina, command[0], scene, *command[1:], *run.get("args", [])],
                              capture_output=True, text=True, errors="replace", timeout=20, check=False)
    except subprocess.TimeoutExpired:
        return "no answer in 20 s"
    said = done.stderr.strip()
    if error := run.get("error"):
        place = re.search(r"\.yaml:(\d+):\d+: error: .*", said)
        if done.returncode != 1 or not place:
            return f"exit status {done.returncode}, and: {said[:200]!r}"
        if error.get("lines") and int(place[1]) not in error["lines"]:
            return f"names line {place[1]}, not {error['lines']}"
        words = "\n".join(line for line in said.replace(str(scene), "").splitlines()
                          if not any(own.strip() and line.endswith(own) for own in scene.read_text().splitlines()))
        return None if re.search(error["says"], words, re.IGNORECASE) else f"does not say /{error['says']}/: {said[:200]!r}"
    if done.returncode:
        return f"exit status {done.returncode}: {said[:200]}"
    if "picture" in run:
        return picture_fault(made, run["folder"] / run["picture"], run.get("slack", 5))
    return value_fault(json.loads(done.stdout), run["values"])


def main(lamina, *places):
    places = [Path(place) for place in places] or [Path(__file__).parent / "cases"]
    cases = sorted(case for place in places for case in ([place] if place.is_file() else place.rglob("*.json")))
    scratch, failed = Path(tempfile.mkdtemp(prefix="conformance-")), 0
    for case in cases:
        for number, run in enumerate(json.loads(case.read_text())):
            scene = case.parent / run.get("scene", case.stem + ".yaml")
            if problem := fault(lamina, scene, dict(run, folder=case.parent), scratch / f"{case.stem}-{number}.png"):
                print(f"{case.parent.name}/{case.stem} {' '.join(run.get('args', []))}: {problem}")
                failed += 1
                break
    print(f"{len(cases) - failed} of {len(cases)} cases hold")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
