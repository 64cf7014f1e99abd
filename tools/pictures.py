"""Draws the pictures of the docs. Run it through tools/gallery."""
import itertools
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from Xlib.display import Display

ROOT = Path(__file__).resolve().parents[1]
LAMINA, PICTURES = ROOT / ".build/release/lamina", ROOT / "docs/pictures"
WINDOW = 1280, 760
# In that window: the scene's top left corner, and the first two rows of the list of variants.
SCENE, BASE, OPEN = (415, 18), (872, 53), (872, 81)


def export(scene, options, gif_options):
    """Returns the picture's name. It is an SVG, unless that would lack something or be larger than the GIF."""
    gif, svg = (PICTURES / f"{scene.stem}.{suffix}" for suffix in ("gif", "svg"))
    subprocess.run([LAMINA, "export", scene, "-o", gif, *options, *gif_options], check=True)
    is_whole = subprocess.run([LAMINA, "export", scene, "-o", svg, "--strict", *options]).returncode == 0
    kept, other = (svg, gif) if is_whole and svg.stat().st_size < gif.stat().st_size else (gif, svg)
    other.unlink(missing_ok=True)
    return kept.name


def link(page, name):
    """Makes a page show this picture in place of the one in the other format."""
    page.write_text(re.sub(rf"pictures/{Path(name).stem}\.(gif|svg)", f"pictures/{name}", page.read_text()))


def front_page(scratch):
    """From the very scene that the README shows."""
    scene = scratch / "toggle.yaml"
    scene.write_text(re.search(r"```yaml\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1])
    link(ROOT / "README.md", export(scene, [], ["--scale", "2"]))


def recipes(scratch):
    (scratch / "art").symlink_to(ROOT / "scenes/art")
    for text, name in re.findall(r"```yaml\n(# (\w+)\.yaml\n.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S):
        (scene := scratch / f"{name}.yaml").write_text(text)
        link(ROOT / "docs/recipes.md", export(scene, ["--touches"], ["--scale", "1.25", "--fps", "25", "--max-size", "500KB"]))


def gallery():
    """Each scene is described by the comment at its top."""
    rows = []
    for scene in sorted((ROOT / "scenes").glob("*.yaml")):
        pointer = "--cursor" if re.search(r"\bhover:", scene.read_text()) else "--touches"
        name = export(scene, ["--width", "150", "--to", "3s", pointer], ["--fps", "20", "--max-size", "330KB"])
        comment = itertools.takewhile(lambda line: line.startswith("#"), scene.read_text().splitlines())
        about = " ".join(line.lstrip("# ") for line in comment).replace("|", "\\|")
        rows.append(f"| ![{scene.stem}](pictures/{name}) | **[{scene.stem}](../scenes/{scene.name})**<br>{about} |")
    head = "# Gallery\n\n`lamina play scenes` shows these whole, at the display's rate. `tools/gallery` makes this page.\n"
    (ROOT / "docs/gallery.md").write_text("\n".join([head, "| | |", "|---|---|", *rows, ""]))


def show_arrow(display):
    """A bare X server's pointer is a cross."""
    connection = Display(display)
    font = connection.open_font("cursor")
    connection.screen().root.change_attributes(cursor=font.create_glyph_cursor(font, 68, 69, (0, 0, 0), (65535, 65535, 65535)))
    connection.sync()


class Hand:
    """Moves the pointer at a pace that a viewer can follow."""

    def __init__(self, send, place):
        self.send, self.place = send, place

    def glide(self, end, steps=9):
        places = ([round(a + (b - a) * (step + 1) / steps) for a, b in zip(self.place, end, strict=True)] for step in range(steps))
        self.send(" ".join(f"mousemove {x} {y} sleep 0.035" for x, y in places))
        self.place = end

    def click(self, place, wait=0.4):
        self.glide(place)
        self.send(f"sleep 0.15 click 1 sleep {wait}")

    def drag(self, start, end):
        self.glide(start)
        self.send("sleep 0.2 mousedown 1 sleep 0.1")
        self.glide(end, steps=22)
        self.send("sleep 0.4 mouseup 1 sleep 0.3")


def design_player(hand):
    def at(x, y):
        return SCENE[0] + x, SCENE[1] + y

    hand.click(at(290, 460))
    hand.send("key i sleep 0.2 click 1 sleep 0.4")
    hand.click(OPEN)
    hand.drag(at(290, 420), at(290, 100))
    hand.click(at(150, 140))
    hand.click(OPEN)
    hand.drag(at(150, 140), at(186, 466))
    hand.click(at(60, 140))
    hand.click(OPEN)
    hand.drag(at(88, 168), at(358, 432))
    for chip in BASE, OPEN, BASE:
        hand.click(chip, wait=1)


def playground(scratch):
    """Films the real window while the tutorial's player is given its open state by hand."""
    scene, film = scratch / "player.yaml", scratch / "film.mkv"
    scene.write_text(re.search(r"```yaml\n(# player\.yaml\n.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)[1])
    size = "x".join(map(str, WINDOW))
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True)]
    try:
        display = ":" + running[0].stdout.readline().strip()
        show_arrow(display)
        environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "XDG_STATE_HOME": str(scratch)}

        def send(words):
            subprocess.run(["xdotool", *words.split()], env=environment, check=True)

        running.append(subprocess.Popen([LAMINA, "play", scene], env=environment))
        send(f"search --sync --name Lamina windowmove 0 0 windowsize {WINDOW[0]} {WINDOW[1]} mousemove 700 380 sleep 1")
        grab = ["-f", "x11grab", "-framerate", "20", "-video_size", size, "-i", display]
        camera = ["ffmpeg", "-nostdin", "-v", "error", *grab, "-c:v", "libx264rgb", "-qp", "0", "-preset", "ultrafast", film]
        running.append(subprocess.Popen(camera))
        design_player(Hand(send, (700, 380)))
        if scene.read_text().count("when: open, ") != 3:
            raise SystemExit(f"The pointer has missed something in the window. The scene is now:\n{scene.read_text()}")
    finally:
        for process in reversed(running):
            process.terminate()
            process.wait()
    palette = "split[a][b];[a]palettegen=stats_mode=full[p];[b][p]paletteuse=dither=none"
    subprocess.run(["ffmpeg", "-v", "error", "-i", film, "-vf", palette, scratch / "film.gif"], check=True)
    subprocess.run(["gifsicle", "-O3", "--lossy=30",  scratch / "film.gif", "-o", PICTURES / "playground.gif"], check=True)


if __name__ == "__main__":
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        front_page(Path(folder))
        recipes(Path(folder))
        playground(Path(folder))
    gallery()
