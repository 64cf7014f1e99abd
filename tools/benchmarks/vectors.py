"""Lottie and SVG exports beside the GIF: their sizes, their times, and how smoothly Chromium plays the SVGs."""
import gzip
import re
import resource
import statistics
import subprocess

from browser import Browser, eventually

# It counts the frames that the page gets while the animation plays once, and finds the longest wait for one.
COUNT_FRAMES = """new Promise(done => {
    const start = performance.now(), gaps = [];
    let last = start;
    requestAnimationFrame(function step() {
        const now = performance.now();
        gaps.push(now - last);
        last = now;
        now - start < SECONDS * 1000 ? requestAnimationFrame(step) : done([gaps.length * 1000 / (now - start), Math.max(...gaps.slice(2))]);
    });
})"""


def export(lamina, scene, file, *options):
    """The processor seconds that it takes, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    report = subprocess.run([lamina, "export", scene, "-o", file, *options], capture_output=True, text=True, check=True).stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, report


def table(lamina, scenes, folder):
    """Returns the SVGs with their lengths in seconds, from the largest down."""
    print(f"{'':16} {'GIF kB':>8} {'SVG kB':>8} {'in gzip':>8} {'Lottie':>8} {'in gzip':>8}   the GIF's size and time over the SVG's, and the Lottie's")
    rows, svgs = [], []
    for scene in scenes:
        gif, svg, lottie = (folder / f"{scene.stem}.{suffix}" for suffix in ("gif", "svg", "json"))
        gif_seconds, report = export(lamina, scene, gif, "--scale", "2")
        sizes, ratios = [gif.stat().st_size], []
        for file in svg, lottie:
            seconds, _ = export(lamina, scene, file)
            sizes += [file.stat().st_size, len(gzip.compress(file.read_bytes()))]
            ratios += [sizes[0] / sizes[-1], gif_seconds / seconds]
        rows.append(ratios)
        svgs.append((sizes[1], svg, float(re.search(r"frames?, ([\d.]+) s", report)[1])))
        print(f"{scene.stem:16}", *(f"{size / 1000:8.0f}" for size in sizes), *(f"{ratio:6.1f} x" for ratio in ratios), flush=True)
    for name, summary in ("median", statistics.median), ("least", min):
        print(f"{name:61}", *(f"{summary(column):6.1f} x" for column in zip(*rows, strict=True)))
    return [(svg, seconds) for _, svg, seconds in sorted(svgs, reverse=True)]


def smoothness(svgs):
    with Browser() as browser:
        browser.become(390, 844, 1, phone=False)
        for svg, seconds in svgs:
            page = svg.with_suffix(".html")
            page.write_text(f"<title>{svg.name}</title><body style='margin:0'><img src='{svg.name}'>")
            browser.call("Page.navigate", url=page.as_uri())
            eventually(lambda name=svg.name: browser.evaluate("document.readyState == 'complete' && document.title") == name)
            rate, longest = browser.evaluate(COUNT_FRAMES.replace("SECONDS", str(seconds)))
            print(f"{svg.name} in Chromium: {rate:.0f} frames a second, and {longest:.0f} ms at most between two", flush=True)


def growth(lamina, scene, folder):
    for suffix in "svg", "json":
        file = folder / f"long.{suffix}"
        for seconds in 10, 100:
            taken, _ = export(lamina, scene, file, "--script", "none", "--to", f"{seconds}s")
            print(f"{seconds} s of {scene.stem} as {suffix}: {taken:.2f} s, {file.stat().st_size / 1000:.0f} kB")
