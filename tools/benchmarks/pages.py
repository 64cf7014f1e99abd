"""Measures exported web pages in a Chromium that has one core."""
import os
import statistics
import subprocess

from browser import Browser, eventually

# Plays the first script frame by frame at 60 frames a second, and times the drawing of each that is due.
PLAY = """(async () => {
    const times = [], start = clock();
    const pause = () => new Promise(resume => setTimeout(resume));
    requestFrame = () => {};
    cancelAnimationFrame(frameRequest);
    wasm.lamina_restart(0, start);
    for (let frame = 0, due = 0; frame < 180 || (facts.isPlayingScript && frame < 900); frame++) {
        const time = start + frame / 60, before = performance.now();
        if (time < due) continue;
        due = wasm.lamina_draw(shown.scale, time);
        wasm.lamina_status();
        facts = {...facts, ...JSON.parse(answer)};
        times.push(performance.now() - before);
        await pause();
    }
    return times;
})()"""
WATCH = """new MutationObserver(() => window.readyAt ??= performance.now())
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]})"""


def busy_milliseconds(browser):
    """The processor time of the page's main thread, which other work on the machine changes little."""
    return next(1000 * each["value"] for each in browser.call("Performance.getMetrics")["metrics"] if each["name"] == "TaskDuration")


def measure(lamina, scenes, scratch):
    print(f"{'':16} {'MB':>5} {'export s':>9} {'first frame ms':>15} {'frame: CPU':>11} {'mean':>6} {'95%':>6} {'most':>6} {'over 16.7':>10}")
    cores = os.sched_getaffinity(0)
    for scene in scenes:
        file = scratch / f"{scene.stem}.html"
        done = subprocess.run([lamina, "export", scene, "-o", file], check=True, capture_output=True, text=True)
        os.sched_setaffinity(0, {max(cores)})
        with Browser() as browser:
            os.sched_setaffinity(0, cores)
            browser.become(390, 844, 2, phone=False)
            browser.call("Page.enable")
            browser.call("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
            # A browser that has just started is still busy with itself.
            for _ in range(2):
                browser.call("Page.navigate", url="about:blank")
                browser.call("Page.navigate", url=file.as_uri() + "#bare")
                first = eventually(lambda: browser.evaluate("window.readyAt"))
            browser.call("Performance.enable", timeDomain="threadTicks")
            before = busy_milliseconds(browser)
            times = sorted(browser.evaluate(PLAY))
            busy = (busy_milliseconds(browser) - before) / len(times)
        print(f"{scene.stem:16} {file.stat().st_size / 1e6:5.2f} {done.stderr.split()[-2]:>9} {first:15.0f} {busy:11.1f}"
              f" {statistics.mean(times):6.1f} {times[len(times) * 95 // 100]:6.1f} {times[-1]:6.1f} {sum(time > 1000 / 60 for time in times):4} of {len(times)}", flush=True)
