"""What layers and events cost, in counts that a busy machine does not change. Start-up is left out."""
import re
import subprocess


def dots(count):
    return f"""scale: 2
layers:
  - repeat: {count}
    frame: ["random(index) * 380 + sin(time * 90 + index) * 8", "random(index, 1) * 830 + cos(time * 70 + index) * 8", 5, 5]
    radius: 2.5
    fill: mix(tomato, navy, random(index, 2))
"""


def taps(bystanders, count):
    return f"""state: {{lit: false}}
layers:
  - {{repeat: {bystanders}, frame: ["mod(index, 40) * 9", floor(index / 40) * 3, 8, 2], fill: silver, motion: {{spring: smooth}}}}
  - {{id: knob, frame: [200 if lit else 20, 760, 50, 50], fill: red, motion: {{spring: snappy}}, on: {{tap: {{set: {{lit: not lit}}}}}}}}
scripts: {{run: [{", ".join(["tap: knob, wait: 0.2s"] * count)}]}}
"""


def inserts(count):
    return f"""state: {{rows: [0]}}
layers: [{{scroll: vertical, layout: column, layers: [{{repeat: rows, key: "${{item}}", height: 20, fill: teal, motion: {{spring: smooth}}, enter: {{opacity: [0, 1]}}}}]}}]
scripts: {{run: [{", ".join(f"{{insert: rows, value: {row + 1}, at: 0}}, wait: 20ms" for row in range(count))}]}}
"""


def export(seconds):
    return "export", "-q", "--format", "rgba", "-o", "/dev/null", "--threads", "1", "--to", f"{seconds}s"


def table(lamina, folder):
    scene, stripped = folder / "scene.yaml", folder / "lamina"
    # Debian's Valgrind cannot read Swift's debug information.
    subprocess.run(["strip", "-o", stripped, lamina], check=True)

    def report(text, *command):
        scene.write_text(text)
        done = subprocess.run([*command, scene], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
        return done.stderr

    def instructions(text, *words):
        counter = "valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"
        return int(re.search(r"I\s+refs:\s+([\d,]+)", report(text, *counter, stripped, *words))[1].replace(",", ""))

    def peak_bytes(count):
        return int(report(dots(count), "/usr/bin/time", "--format=%M", lamina, *export(0.1)).split()[-1]) * 1024

    def tap(bystanders):
        return (instructions(taps(bystanders, 25), "test", "-q") - instructions(taps(bystanders, 5), "test", "-q")) / 20

    def frame(count):
        return (instructions(dots(count), *export(0.24)) - instructions(dots(count), *export(0.04))) / 10

    def inserted(count):
        return instructions(inserts(count), "test", "-q")

    figures = {
        "a tap among 10,000 still layers, over one among 100": tap(10_000) / tap(100),
        "instructions for each row that an insert moves": (inserted(300) - inserted(1)) / (300 * 299 / 2),
        "instructions a frame for a small moving layer": (frame(10_000) - frame(1)) / 10_000,
        "bytes a layer": (peak_bytes(60_000) - peak_bytes(10_000)) / 50_000,
    }
    for name, figure in figures.items():
        print(f"{figure:10,.1f}  {name}")
