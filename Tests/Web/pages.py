"""Usage: pages.py VISIT LAMINA, in a folder that is empty but for the files of the visit `equality`."""
import base64
import gzip
import hashlib
import io
import json
import re
import subprocess
import sys
import time
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter, PngImagePlugin

sys.path.append(str(Path(__file__).parents[2] / "tools/benchmarks"))
from browser import Browser, eventually  # noqa: E402

LAMINA, FILE = sys.argv[2], Path("scene.yaml")
APP = """
size: [390, 844]
state: {taps: 0, name: "", scale: 1}
screens:
  home:
    fill: "'#000080' if dark else '#0000ff'"
    layers:
      - {id: button, frame: [20, 60, 100, 60], fill: "'#00ffff' if hovered else '#00ff00'",
         cursor: hand,
         on: {tap: [{set: {taps: taps + 1}}, {push: detail}], rightClick: {set: {taps: 3}}, key: {k: {set: {taps: 7}}}}}
      - {frame: [100% - 30, 100% - 30, 30, 30], fill: "#ff0000"}
      - {id: label, text: "Taps: ${taps}", x: 20, y: 130, color: white}
      - {frame: [20, 170, 300, 100], radius: 30, fill: orange, on: {pinch: {set: {scale: event.scale}}}}
      - {id: field, input: name, frame: [130, 60, 220, 30], fill: white, color: "#ff00ff"}
      - {id: list, frame: [20, 300, 300, 250], scroll: vertical, layers: [{height: 9000, fill: {colors: [white, black]}}]}
  detail: {fill: "#ffff00"}
scripts:
  open: [{tap: button}, {wait: 1s}]
  count: [{key: k}]
"""


def run(*words):
    return subprocess.run([LAMINA, *map(str, words)], check=True, capture_output=True, text=True)


def export(text, *options):
    FILE.write_text(text)
    done = run("export", FILE.absolute(), "-o", "page.html", *options)
    assert "warning" not in done.stderr, done.stderr
    return Path("page.html")


def rendered(*options):
    run("render", FILE, "-o", "expected.png", *options)
    return Image.open("expected.png").convert("RGB")


def distance(ours, theirs, blur=0):
    """The largest and the mean difference, in levels."""
    assert ours.size == theirs.size, (ours.size, theirs.size)
    first, second = (np.asarray(each.convert("RGB").filter(ImageFilter.GaussianBlur(blur)), np.int16) for each in (ours, theirs))
    return abs(first - second).max(), abs(first - second).mean()


class Page(Browser):
    def visit(self, file, address=""):
        self.call("Page.navigate", url="about:blank")
        self.call("Page.navigate", url=file.absolute().as_uri() + address)
        eventually(lambda: self.evaluate("location.protocol == 'file:' && 'ready' in document.documentElement.dataset"), 60)

    def pixels(self):
        return Image.open(io.BytesIO(base64.b64decode(self.evaluate("canvas.toDataURL()").split(",")[1]))).convert("RGB")

    def comes_to(self, code, expected):
        eventually(lambda: self.evaluate(code) == expected)

    def rests_like(self, expected, largest=2, blur=0):
        eventually(lambda: distance(self.pixels(), expected, blur)[0] <= largest)

    def at(self, x, y):
        """Converts a point of the scene to one of the page."""
        left, top, zoom = self.evaluate("[canvas.getBoundingClientRect().x, canvas.getBoundingClientRect().y, facts.zoom]")
        return left + x * zoom, top + y * zoom

    def mouse(self, phase, point, **options):
        self.call("Input.dispatchMouseEvent", type="mouse" + phase, x=point[0], y=point[1], **options)

    def click(self, point):
        for phase in "Pressed", "Released":
            self.mouse(phase, point, button="left", clickCount=1)

    def middle(self, selector):
        box = self.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        assert box["width"], selector
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def key(self, key):
        for phase in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=phase, key=key)

    def falls_asleep(self):
        def draws_nothing():
            self.evaluate("window.count = 0; window.plainDraw ??= draw; draw = time => (count++, plainDraw(time))")
            time.sleep(0.4)
            return self.evaluate("count") == 0
        eventually(draws_nothing)


def mismatch(ours, theirs, path=""):
    if isinstance(theirs, dict) and isinstance(ours, dict) and sorted(ours) == sorted(theirs):
        return next(filter(None, (mismatch(ours[key], theirs[key], f"{path}.{key}") for key in theirs)), None)
    if isinstance(theirs, list) and isinstance(ours, list) and len(ours) == len(theirs):
        return next(filter(None, (mismatch(*pair, path) for pair in zip(ours, theirs, strict=True))), None)
    is_near = all(type(each) in (int, float) for each in (ours, theirs)) and abs(ours - theirs) <= 0.01
    return None if is_near or ours == theirs else f"{path} is {str(ours)[:200]}, not {str(theirs)[:200]}"


def equality():
    """Pixels are equal but for rounding, or nearly so where the browser has scaled an image."""
    instants, faults, exact = json.loads(Path("instants.json").read_text()), [], 0
    assert len(instants) >= 50
    with Page() as page:
        page.become(400, 400, 1, phone=False)
        page.visit(Path("all.html"), "#bare")
        for instant in instants:
            found = page.evaluate(f"""(async () => {{
                await showScene(bundle.scenes.find(scene => scene.name == {json.dumps(instant["scene"])}), "{instant["at"]}s");
                const digest = await crypto.subtle.digest("SHA-1", context.getImageData(0, 0, canvas.width, canvas.height).data);
                return {{inspect: inspect(), digest: [...new Uint8Array(digest)]}};
            }})().catch(error => ({{error: error.stack}}))""")
            expected, fault = Image.open(instant["picture"]), found.get("error") or mismatch(found["inspect"], instant["inspect"])
            if not fault and bytes(found["digest"]) == hashlib.sha1(expected.convert("RGBA").tobytes()).digest():
                exact += 1
            elif not fault:
                largest, mean = distance(page.pixels(), expected, blur=1 if instant["hasImages"] else 0)
                if largest > (40 if instant["hasImages"] else 3) or mean > (1 if instant["hasImages"] else 0.01):
                    fault = f"pixels are off by up to {largest}, and by {mean:.3f} in the mean"
            if fault:
                faults.append(f"{instant['scene']} at {instant['at']} s: {fault}")
    print(f"{exact} of {len(instants)} instants have the same bytes")
    assert not faults, "\n".join(faults)


def phone():
    file = export(APP)
    with Page() as page:
        for width, height in (393, 659), (412, 915), (360, 560):
            page.become(width, height, 2)
            page.visit(file)
            picture = page.picture()
            assert picture.getpixel((0, 0)) == (0, 0, 255) and picture.getpixel((2 * width - 1, 2 * height - 1)) == (255, 0, 0)
            assert abs(page.evaluate("canvas.width / canvas.getBoundingClientRect().width") - 2) < 0.001

        page.become(390, 844, 1)
        page.visit(file)
        page.tap(*page.at(50, 80))
        page.comes_to("inspect().stack", ["home", "detail"])
        page.falls_asleep()
        page.touch("Start", page.at(8, 400))
        for x in 40, 150, 300:
            page.touch("Move", page.at(x, 400))
        page.touch("End")
        page.comes_to("inspect().stack", ["home"])
        page.falls_asleep()

        # The events carry their own times: 200 points in 0.1 s. A fling goes on for 0.4995 s of its speed.
        start, points = time.time() - 0.1, [page.at(100, 520 - 20 * step) for step in range(11)]
        for step, point in enumerate(points):
            page.touch("Move" if step else "Start", point, timestamp=start + 0.01 * step, waits=False)
        page.touch("End", timestamp=start + 0.101)
        time.sleep(0.5)
        page.falls_asleep()
        offset = page.evaluate("inspect().layers['home/list'].scrollY")
        assert abs(offset - (200 + 2000 * 0.4995)) < 60, offset

        page.touch("Start", page.at(150, 220), page.at(190, 220))
        page.touch("Move", page.at(130, 220), page.at(210, 220))
        page.touch("End")
        eventually(lambda: abs(page.evaluate("inspect().state.scale") - 2) < 0.01)

        page.become(390, 700, 1, dark=True)
        eventually(lambda: page.picture().getpixel((2, 2)) == (0, 0, 128) and page.picture().getpixel((388, 698)) == (255, 0, 0))
        assert page.evaluate("inspect().state.taps") == 1

        page.tap(page.middle("#handle")[0] - 8, page.middle("#handle")[1])
        eventually(lambda: page.evaluate("part('bar').offsetWidth"))
        page.tap(*page.middle("#restart"))
        page.comes_to("inspect().state.taps", 0)


def desktop():
    file = export(APP)
    with Page() as page:
        page.become(1200, 1000, 2, phone=False)
        page.visit(file, "#bare&at=200ms")
        assert page.at(0, 0) == (0, 0) and not page.evaluate("part('bar').offsetWidth")
        assert distance(page.pixels(), rendered("--scale", 2, "--at", "0.2s"))[0] <= 2
        page.falls_asleep()

        page.become(1200, 1000, 2, phone=False, reduced_motion=True)
        page.visit(file, "#bare&at=200ms")
        assert distance(page.pixels(), rendered("--scale", 2, "--at", "0.2s", "--reduce-motion"))[0] <= 2
        assert distance(page.pixels(), rendered("--scale", 2, "--at", "0.2s"))[0] > 50
        page.become(1200, 1000, 2, phone=False)

        page.visit(file)
        assert page.middle("canvas")[0] == 600
        page.rests_like(rendered("--scale", 2, "--script", "none"))
        page.mouse("Moved", page.at(50, 80))
        eventually(lambda: page.pixels().getpixel((100, 160)) == (0, 255, 255))
        page.comes_to("canvas.style.cursor", "pointer")
        for phase in "Pressed", "Released":
            page.mouse(phase, page.at(50, 80), button="right", clickCount=1)
        page.comes_to("[inspect().stack, inspect().state.taps]", [["home"], 3])
        page.mouse("Wheel", page.at(100, 400), deltaX=0, deltaY=120)
        eventually(lambda: page.evaluate("inspect().layers['home/list'].scrollY") > 50)
        page.mouse("Wheel", page.at(100, 220), deltaX=0, deltaY=-120, modifiers=2)
        eventually(lambda: abs(page.evaluate("inspect().state.scale") - 1.2) < 0.002)
        page.falls_asleep()
        page.key("k")
        page.comes_to("inspect().state.taps", 7)

        page.click(page.at(200, 75))
        page.comes_to("document.activeElement.id", "typing")
        page.call("Input.imeSetComposition", text="にほ", selectionStart=2, selectionEnd=2)
        assert page.evaluate("inspect().state.name") == ""
        page.call("Input.insertText", text="日本x")
        page.key("Backspace")
        page.comes_to("inspect().state.name", "日本")
        # The browser has drawn these two, and they take the field's colour.
        eventually(lambda: (np.asarray(page.pixels().crop((260, 120, 320, 180))) == (255, 0, 255)).all(2).sum() > 100)

        page.click(page.middle("#restart"))
        page.comes_to("inspect().state", {"taps": 0, "name": "", "scale": 1})
        page.click(page.middle("#appearance"))
        page.rests_like(rendered("--scale", 2, "--script", "none", "--appearance", "dark"))
        page.click(page.middle("#play"))
        page.comes_to("inspect().stack", ["home", "detail"])
        page.evaluate("part('script').selectedIndex = 1; part('script').dispatchEvent(new Event('change'))")
        page.comes_to("[inspect().stack, inspect().state.taps]", [["home"], 7])

        page.click(page.middle("#speed"))
        page.click(page.middle("#speed"))
        sample = "(now => (draw(now), [now, inspect().time]))(clock())"
        first = page.evaluate(sample)
        time.sleep(0.3)
        second = page.evaluate(sample)
        assert abs((second[1] - first[1]) / (second[0] - first[0]) - 0.25) < 0.001


def bundle_of(file):
    return json.loads(re.search(r'id="bundle">(.*?)</script>', file.read_text())[1])


def images_of(file):
    return [Image.open(io.BytesIO(base64.b64decode(image))) for image in bundle_of(file)["images"]]


def media():
    for number, color in enumerate(["red", "green", "blue", "black"]):
        Image.new("RGB", (1200, 1200), color).save(f"photo{number}.jpg")
    Image.new("RGB", (30, 30), "teal").save("dot.png")
    Image.new("RGB", (10, 10), "red").save("blink.gif", save_all=True, append_images=[Image.new("RGB", (10, 10), "navy")], duration=300)
    drawing = """<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50"><rect width="50" height="20" fill="gold"/>
        <circle id="dot" cx="25" cy="30" r="15" fill="gray" stroke="currentColor" stroke-width="6"/></svg>"""
    Path("badge.svg").write_text(drawing)
    layer = {"ty": 2, "refId": "a", "ks": {"p": {"k": [10, 10]}}}
    assets = [{"id": "a", "u": "", "p": "dot.png", "w": 30, "h": 30}]
    Path("clip.json").write_text(json.dumps({"w": 50, "h": 50, "fr": 30, "op": 30, "layers": [layer], "assets": assets}))
    Path("take.script.yaml").write_text("scripts: {take: [{tap: [10, 10]}, {wait: 1s}, {tap: [10, 10]}, {wait: 1s}]}")
    file = export("""
size: [200, 200]
state: {n: 0, marks: [{icon: star, tint: crimson}, {icon: bolt, tint: "#00808080"}]}
screens:
  home: {on: {tap: {push: detail, with: {word: Ünïcode → 中文 🎉}}}}
  detail:
    props: {word: none}
    on: {tap: {set: {n: "mod(n + 1, 3)"}}}
    layers:
      - {image: "photo${n}.jpg", frame: [0, 0, 40, 40]}
      - {icon: "${marks[mod(n, 2)].icon}", x: 50}
      - {image: badge.svg, x: 100, color: "marks[mod(n, 2)].tint"}
      - {image: badge.svg, x: 150, color: purple, parts: {dot: {fill: "marks[mod(n, 2)].tint", translateX: -5 * n}}}
      - {image: blink.gif, frame: [0, 60, 40, 40]}
      - {lottie: clip.json, frame: [50, 60, 50, 50], playback: {loop: 1}}
      - {text: "${word} ${n}", y: 130, font: {weight: bold, italic: true}}
""")
    # The fourth photo can never show, and the others are carried at three pixels a point.
    assert [image.size for image in images_of(file)].count((120, 120)) == 3
    with Page() as page:
        page.become(200, 200, 2, phone=False)
        page.visit(file, "#bare")
        for _ in range(2):
            page.click((10, 10))
            time.sleep(0.2)
            page.falls_asleep()
        page.rests_like(rendered("--scale", 2, "--script", "take.script.yaml", "--at", "9s"), largest=24, blur=1)


def privacy():
    Path("private-folder").mkdir()
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "secret-metadata")
    Image.new("RGB", (8, 8), "red").save("private-folder/shown.png", pnginfo=notes)
    Image.new("RGB", (9, 9), "blue").save("unseen.png")
    Path("art.svg").write_text('<!-- secret-svg --><svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4"/></svg>')
    layer = {"ty": 1, "nm": "secret-layer", "sw": 5, "sh": 5, "sc": "#000000", "ks": {}}
    Path("clip.json").write_text(json.dumps({"w": 5, "h": 5, "fr": 30, "op": 30, "meta": {"a": "secret-author"}, "layers": [layer]}))
    markup = "</script><img src=x onerror=\"window.ran = 1\"><!--"
    file = export(f"""
# secret-comment
size: [200, 200]
tokens: {{unused: secret-token}}
state: {{label: {json.dumps(markup)}, rows: [{{art: {Path("private-folder/shown.png").absolute()}, other: unseen.png}}]}}
components: {{Unused: {{image: unseen.png}}}}
layers:
  - {{repeat: rows, image: "${{item.art}}", frame: [0, 0, 40, 40]}}  # secret-comment
  - {{image: art.svg, x: 50}}
  - {{lottie: clip.json, x: 60}}
  - {{text: "${{label}}", y: 60}}
scripts:
  {json.dumps(markup)}: [{{expect: "label != 'secret-expectation'"}}]
  other: []
""")
    bundle = bundle_of(file)
    archives = [zlib.decompress(base64.b64decode(text)) for text in (bundle["media"], bundle["scenes"][0]["layouts"][0]["archive"])]
    everything = b"".join([file.read_bytes(), gzip.decompress(base64.b64decode(bundle["player"])), *archives,
                           *map(base64.b64decode, bundle["images"])])
    assert markup.encode() in everything
    for word in "secret-", "private-folder", Path.cwd().name, str(Path(__file__).parents[2]) + "/":
        assert word.encode() not in everything, word
    assert sorted(image.size for image in images_of(file)) == [(8, 8), (12, 12)]
    with Page() as page:
        page.become(400, 400, 1, phone=False)
        page.visit(file)
        page.rests_like(rendered(), largest=24, blur=1)
        assert page.evaluate("[window.ran ?? 0, document.images.length, part('script').value]") == [0, 0, markup]
        assert page.evaluate("performance.getEntriesByType('resource').length") == 0
        assert page.evaluate("fetch('data:,').then(() => 'sent', () => 'refused')") == "refused"


def gallery():
    Path("scenes").mkdir()
    for color in "red", "blue":
        Path(f"scenes/{color} & <b>.yaml").write_text(f"{{size: [100, 100], layers: [{{fill: {color}}}]}}")
    run("export", "scenes", "-o", "gallery.html")
    file = Path("gallery.html")
    assert file.stat().st_size < export("{size: [100, 100], layers: []}").stat().st_size + 20_000
    with Page() as page:
        page.become(800, 600, 1, phone=False)
        page.visit(file)
        assert page.evaluate("[...part('posters').children].map(link => link.textContent)") == ["blue & <b>", "red & <b>"]
        for child, color in ("last", (255, 0, 0)), ("first", (0, 0, 255)):
            poster = page.middle(f"#posters a:{child}-child canvas")
            assert page.picture().getpixel(tuple(map(int, poster))) == color
            page.click(poster)
            eventually(lambda color=color: page.evaluate("part('gallery').hidden") and page.pixels().getpixel((50, 50)) == color)
            page.click(page.middle("#back"))
            page.comes_to("part('gallery').hidden", False)


if __name__ == "__main__":
    {visit.__name__: visit for visit in (equality, phone, desktop, media, privacy, gallery)}[sys.argv[1]]()
