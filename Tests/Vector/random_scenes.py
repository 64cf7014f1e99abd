"""Makes scenes of random layers, whose properties change between two states. Only odd seeds have effects."""
import json
import random
from pathlib import Path

TIMINGS = [{"spring": "bouncy"}, {"spring": "snappy", "delay": "70ms"}, {"duration": "0.4s"}, {"duration": "0.25s", "curve": "linear"}]
PATHS = ["M0 0L50 10L20 50z", "M0 40C10 -10 50 0 60 40", "M5 5H45V45H5zM15 15V35H35V15z"]


def layer(pick, depth, has_effects):
    def either(make):
        return f"{make()} if on else {make()}" if pick.random() < 0.5 else make()

    def number(low, high):
        return either(lambda: round(pick.uniform(low, high), 2))

    def color():
        return either(lambda: f"rgb({pick.randrange(256)}, {pick.randrange(256)}, {pick.randrange(256)}, {pick.choice([1, 1, 0.6])})")

    def paint():
        return color() if pick.random() < 0.7 else {"type": pick.choice(["linear", "angled", "radial"]), "colors": [color(), color()]}

    result = {"frame": [number(-10, 120 - 35 * depth), number(-10, 90 - 25 * depth), number(20, 90), number(20, 70)], "motion": pick.choice(TIMINGS)}
    result |= pick.choice([
        lambda: {"fill": paint(), "radius": number(0, 30), "corners": pick.choice(["circular", "continuous"])},
        lambda: {"fill": paint(), "border": {"width": number(1, 8), "color": paint()}, "radius": number(0, 20)},
        lambda: {"path": pick.choice(PATHS), "fill": paint(), "stroke": {"width": number(2, 7), "color": color(), "end": number(0.2, 1)}},
        lambda: {"text": "${'Yes' if on else 'No'}", "font": {"size": pick.randrange(18, 40)}, "color": color(), "contentTransition": "fade" if has_effects else "none"},
    ])()
    extras = {
        "rotate": lambda: number(-400, 400), "scale": lambda: number(0.3, 1.6), "scaleX": lambda: number(-1, 1.5),
        "opacity": lambda: number(0, 1.3), "clip": lambda: True, "hidden": lambda: pick.choice(["on", "not on"]), "z": lambda: number(-1, 1),
        "mask": lambda: {"radius": 30, "fill": paint()}, "dim": lambda: number(0, 0.5), "anchor": lambda: [0, 1],
    }
    if has_effects:
        extras |= {"shadow": lambda: {"radius": number(1, 5), "offset": [2, 4]}, "blur": lambda: number(0, 3), "saturation": lambda: number(0, 1)}
    if pick.random() < 0.3:
        result["variants"] = {"lit": {"when": "on", "width": pick.randrange(20, 90), "rotate": pick.randrange(90), "motion": pick.choice(TIMINGS)}}
    if pick.random() < 0.15:
        result["direction"] = "ltr"
    if depth < 2 and "fill" in result and "path" not in result and pick.random() < 0.25:
        box = {"frame": [number(20, 60), 10, 30, 30], "radius": 15, "motion": pick.choice(TIMINGS)}
        return result | {"merge": pick.randrange(5, 30), "layers": [{"frame": [0, 0, 40, 40], "radius": 9}, box]}
    result |= {key: extras[key]() for key in pick.sample(sorted(extras), pick.randrange(4))}
    if depth < 2:
        result["layers"] = [layer(pick, depth + 1, has_effects) for _ in range(pick.randrange(3))]
    return result


def write(seed):
    pick = random.Random(seed)
    steps = [step for wait in (pick.randrange(100, 500), 150, 450) for step in ({"set": {"on": "not on"}}, {"wait": f"{wait}ms"})]
    scene = Path(f"random-{seed}.yaml")
    scene.write_text(json.dumps({"size": [200, 160], "direction": "rtl" if seed % 3 == 2 else "ltr", "state": {"on": False}, "layers": [layer(pick, 0, seed % 2) for _ in range(3)], "scripts": {"demo": steps}}))
    return scene
