"""What merged glass, a mesh and piled panes cost, at 780 × 1688 on one thread."""
import os
import subprocess

# What lies behind the glass moves, so that every frame is drawn afresh.
BACKDROP = "{fill: {colors: [orange, purple], from: [0, sin(time * 90) / 4]}}"
MESH = """scale: 2
layers:
  - fill:
      type: mesh
      columns: 3
      colors: [orange, deeppink, indigo, gold, "mix(white, aqua, 0.5 + sin(time * 70) / 2)", teal, navy, purple, skyblue]
      points: [[0, 0], [0.5 + sin(time * 50) / 5, 0], [1, 0], [0, 0.5], [0.5 + cos(time * 90) / 5, 0.5 + sin(time * 90) / 5],
               [1, 0.5], [0, 1], [0.5, 1], [1, 1]]
"""


def scene(*layers):
    return f"{{scale: 2, layers: [{', '.join([BACKDROP, *layers])}]}}"


def row(count, width, height, keys):
    """Boxes side by side, whose gaps swing around 4 points."""
    return f"{{repeat: {count}, frame: [20 + index * ({width + 4} + 2 * sin(time * 200)), 200, {width}, {height}], radius: 32{keys}}}"


def pile(count):
    return f"{{repeat: {count}, frame: [95 + 90 * sin(index * 137 + time * 40), 300 + 150 * cos(index * 71), 200, 140], radius: 30, glass: true}}"


def frame_milliseconds(lamina, folder, text, frames):
    """Processor time, at its best in five runs. Start-up is left out."""
    file = folder / "looks.yaml"
    file.write_text(text)

    def seconds(count):
        words = "export", file, "-q", "--format", "rgba", "-o", "/dev/null", "--threads", "1", "--fps", "50", "--to", f"{count / 50}s"
        _, status, usage = os.wait4(subprocess.Popen([lamina, *words]).pid, 0)
        if status:
            raise RuntimeError("the export failed")
        return usage.ru_utime + usage.ru_stime
    return (min(seconds(frames + 1) for _ in range(5)) - min(seconds(1) for _ in range(5))) * 1000 / frames


def table(lamina, folder, frames=400):
    def cost(text, count=frames):
        return frame_milliseconds(lamina, folder, text, count)

    def compare(title, first, second):
        print(f"{title:52}{first:7.2f} ms{second:7.2f} ms{second / first:7.1f} x", flush=True)

    print(f"{'a moving mesh that fills the screen':52}{cost(MESH):7.2f} ms", flush=True)
    backdrop = cost(scene())
    for title, *size in ("three buttons", 3, 64, 64), ("two cards", 2, 170, 400):
        plain = cost(scene(row(*size, ", glass: true"))) - backdrop
        merged = cost(scene(f"{{merge: 20, glass: true, layers: [{row(*size, '')}]}}")) - backdrop
        compare(f"{title} of glass, plain and merged", plain, merged)
    few, many = (cost(scene(pile(count)), frames * 2 // count) - backdrop for count in (10, 100))
    compare("10 and 100 overlapping panes", few, many)
