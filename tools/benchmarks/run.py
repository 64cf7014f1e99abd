"""Measures Lamina.

Usage: tools/bench [draw] [paths] [costs] [looks] [counts] [gif] [video] [vectors] [check] [reload] [drag] [seek] [length] [growth] [serve] [page] [lsp]   With no word, all of them.
       tools/bench against PROGRAM                                                  Beside another build of lamina.
"""
import mmap
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import counts as instruction_counts
import editor
import growth as jobs_that_grow
import looks as costly_looks
import pages
import paths as turning_paths
import peers
import recordings
import serving
import vectors as vector_files

ROOT = Path(__file__).resolve().parents[2]
LAMINA, PROBE = (ROOT / ".build/release" / name for name in ("lamina", "lamina-probe"))
SCENES = sorted((peers.HERE / "scenes").glob("*.yaml"))
RECORDED = [scene for scene in SCENES if scene.with_suffix(".frames.gz").exists()]
OTHERS = [scene for scene in SCENES if scene.stem in recordings.SCENES]


def peak_megabytes(*words):
    """Through GNU time, as a child of this process would count its parent's memory."""
    command = ["/usr/bin/time", "--format=%M", LAMINA, *words]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    return int(done.stderr.split()[-1]) / 1024


def draw():
    for scenes in RECORDED, OTHERS, [scene for scene in SCENES if scene not in RECORDED + OTHERS]:
        peers.table(peers.draw, LAMINA, scenes)
        print()


def paths():
    peers.table(turning_paths.measure, LAMINA, map(Path, turning_paths.KINDS))


def costs():
    subprocess.run([PROBE, *SCENES], check=True)
    raw = "--format", "rgba", "-o", "-"
    print("\nPeak memory, MB:", ", ".join(f"{scene.stem} {peak_megabytes('export', scene, *raw):.0f}" for scene in SCENES))
    with tempfile.TemporaryDirectory() as scratch:
        scene, peaks = Path(scratch, "many.yaml"), []
        for count in 0, 2000, 20000:
            scene.write_text(f"layers: [{{repeat: {count}, frame: ['mod(index * 6.18 + time * 30, 390)', 0, 5, 5], fill: red}}]")
            peaks.append(peak_megabytes("export", scene, "--to", "0.2s", *raw))
        print(f"Peak memory with 0, 2,000 and 20,000 moving layers, MB: {peaks[0]:.0f}, {peaks[1]:.0f}, {peaks[2]:.0f}")


def looks():
    with tempfile.TemporaryDirectory() as scratch:
        costly_looks.table(LAMINA, Path(scratch))


def counts():
    with tempfile.TemporaryDirectory() as scratch:
        instruction_counts.table(LAMINA, Path(scratch))


def gif():
    for scenes in RECORDED, OTHERS:
        peers.table(peers.gif, LAMINA, scenes)
        print()


def video():
    """An MP4 beside a GIF of the same frames."""
    with tempfile.TemporaryDirectory() as scratch:
        for name in "mail", "music", "push-pop":
            words = "export", "-q", ROOT / f"scenes/{name}.yaml", "--to", "4s", "--fps", "50", "--scale", "2", "-o"
            as_gif, as_mp4 = (peers.seconds(LAMINA, *words, Path(scratch, f"out.{kind}"), rounds=1) for kind in ("gif", "mp4"))
            print(f"{name:10} GIF {as_gif:.2f} s, MP4 {as_mp4:.2f} s, {as_mp4 / as_gif:.1f} times")


def vectors():
    with tempfile.TemporaryDirectory() as scratch:
        svgs = vector_files.table(LAMINA, sorted((ROOT / "scenes").glob("*.yaml")), Path(scratch))
        vector_files.smoothness(svgs[:3])
        vector_files.growth(LAMINA, ROOT / "scenes/replicator.yaml", Path(scratch))


def check():
    rows = (f"  - {{id: row{n}, text: Row number {n}, frame: [16, {n * 20}, 100% - 32, 20], font: {{size: 15}}}}" for n in range(1000))
    with tempfile.TemporaryDirectory() as scratch:
        scene = Path(scratch, "text.yaml")
        scene.write_text("layers:\n" + "\n".join(rows))
        for name, words in ("lamina --version", ["--version"]), ("lamina check, 1,000 layers with text", ["check", scene]):
            print(f"{name}: {statistics.median(peers.seconds(LAMINA, *words, rounds=1) for _ in range(21)) * 1000:.1f} ms")


def drag():
    """A frame of the window while a layer is dragged, beside the 16.7 ms that a frame has at 60 Hz."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([PROBE, "drag", scratch], env=os.environ | {"XDG_CONFIG_HOME": scratch, "XDG_STATE_HOME": scratch}, check=True)


def seek():
    subprocess.run([PROBE, "seek", *sorted((ROOT / "scenes").glob("*.yaml"))], check=True)


def length():
    """An export, and one ten times as long."""
    for seconds in 10, 100:
        words = "export", "-q", ROOT / "scenes/replicator.yaml", "--script", "none", "--scale", "1", "--to", f"{seconds}s", "-o", "/dev/null", "--format", "gif"
        print(f"A GIF of {seconds} s: {peers.seconds(LAMINA, *words, rounds=1):.2f} s, {peak_megabytes(*words):.0f} MB")


def growth():
    """Each job, and the same with ten times the work."""
    with tempfile.TemporaryDirectory() as scratch:
        jobs_that_grow.table(LAMINA, Path(scratch))
        time_saves([Path(scratch, "photos-30.yaml")])


def serve():
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(peers.HERE / "scenes/photo.jpg", scratch)
        serving.measure(LAMINA, Path(scratch))


def page():
    with tempfile.TemporaryDirectory() as scratch:
        pages.measure(LAMINA, sorted((ROOT / "scenes").glob("*.yaml")), Path(scratch))


def lsp():
    with tempfile.TemporaryDirectory() as scratch:
        editor.measure(LAMINA, Path(scratch))


def against(other):
    """The two builds take turns, so that both meet the same load on the machine."""
    raw = "--format", "rgba", "-o", "-", "--fps", "50"
    jobs = {"start-up": ["--version"]}
    jobs |= {f"draw {scene.stem}": ["export", scene, *raw, "--threads", "1"] for scene in SCENES}
    for scene in sorted((ROOT / "scenes").glob("*.yaml")):
        jobs[f"test {scene.stem}"] = ["test", scene]
        jobs[f"run {scene.stem}"] = ["export", scene, *raw, "--scale", "0.25"]
    ratios = []
    for name, words in jobs.items():
        turns = [[peers.seconds(program, *words, rounds=1) for program in (other, LAMINA)] for _ in range(7)]
        theirs, ours = map(min, zip(*turns, strict=True))
        ratios.append(theirs / ours)
        print(f"{name:24} {theirs * 1000:8.1f} ms there, {ours * 1000:8.1f} ms here: {ratios[-1]:.2f} x", flush=True)
    print(f"geometric mean: {statistics.geometric_mean(ratios):.2f} x")


def marked(text, blue):
    """The scene with a small square of a telltale colour above all else."""
    mark = f"{{z: 999, frame: [0, 0, 30, 30], fill: '#0102{blue:02x}'}}"
    text, count = re.subn(r"(?m)^layers:( \[)?", lambda found: f"layers: [{mark}, " if found[1] else f"layers:\n  - {mark}", text)
    return text if count else f"{text}\nlayers: [{mark}]\n"


def wait_for(screen, blue):
    start = time.perf_counter()
    while not any(screen.find(bytes([blue, 2, 1, pad]) * 8, 0) >= 0 for pad in (0, 255)):
        if time.perf_counter() - start > 20:
            sys.exit("the window never showed the save")
        time.sleep(0.001)
    return (time.perf_counter() - start) * 1000


def reload():
    with tempfile.TemporaryDirectory() as scratch:
        time_saves(sorted(Path(shutil.copytree(ROOT / "scenes", Path(scratch, "scenes"))).glob("*.yaml")))


def time_saves(scenes):
    """From closing the file to the new pixels in the X server's frame buffer."""
    with tempfile.TemporaryDirectory() as scratch:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24", "-fbdir", scratch, "-nolisten", "tcp", "-noreset"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        try:
            environment = os.environ | {"DISPLAY": ":" + server.stdout.readline().strip(), "SDL_VIDEODRIVER": "x11"}
            with Path(scratch, "Xvfb_screen0").open("rb") as file:
                screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
            for number, scene in enumerate(scenes):
                # A scene's marks differ from those of the scene before it, which may still be on the screen.
                text, first, times = scene.read_text(), 10 + number % 20 * 10, []
                scene.write_text(marked(text, first))
                player = subprocess.Popen([LAMINA, "play", scene], env=environment)
                try:
                    wait_for(screen, first)
                    for blue in range(first + 1, first + 8):
                        time.sleep(0.3)
                        scene.write_text(marked(text, blue))
                        times.append(wait_for(screen, blue))
                finally:
                    player.terminate()
                    player.wait()
                print(f"{scene.stem:16} median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f} ms", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "against":
        sys.exit(against(sys.argv[2]))
    parts = {part.__name__: part for part in (draw, paths, costs, looks, counts, gif, video, vectors, check, reload, drag, seek, length, growth, serve, page, lsp)}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    for word in sys.argv[1:] or parts:
        print(f"\n== {word}", flush=True)
        parts[word]()
