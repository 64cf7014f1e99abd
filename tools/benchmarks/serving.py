"""`lamina serve` on loopback, to a Chromium that stands in for a phone of 780 × 1688 pixels."""
import contextlib
import itertools
import json
import statistics
import time
from pathlib import Path

import websocket
from browser import Browser, serving

# The clock of both is the page's own.
WATCH = """window.frames_ = []; window.touches = [];
    document.querySelector('canvas').addEventListener('frame', event => frames_.push([performance.now(), event.detail]));
    addEventListener('pointerdown', event => touches.push(event.timeStamp), true);"""

SCENE = """
import: lamina/ios
screens:
  home:
    layers:
      - layout: column
        width: 100%
        padding: [70, 20]
        gap: 12
        layers:
          - {text: Trips, font: ios.largeTitle, color: label}
          - repeat: 8
            height: 80
            radius: 16
            fill: systemGray4 if pressed else secondarySystemBackground
            on: {tap: {if: index == 0, push: detail}}
            layers:
              - {image: photo.jpg, frame: [10, 10, 60, 60], radius: 10}
              - {text: "Trip number ${index + 1}", x: 84, y: 18, font: ios.headline, color: label}
              - {text: Three days by the sea and one in town, x: 84, y: 42, font: ios.subheadline, color: secondaryLabel}
  detail:
    on: {tap: pop}
    layers:
      - {image: photo.jpg, height: 400}
      - {text: "TEXT", frame: [20, 420, 350, 400], font: ios.body, color: label}
""".replace("TEXT", "The way is easy to follow, and each bend has a view. " * 11)


def measure_server(server):
    """With a client that draws nothing, so that a browser without a GPU does not set the pace."""
    def work():
        return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{server.pid}/task").glob("*/schedstat")) / 1e6

    def receive():
        frames = []
        with contextlib.suppress(websocket.WebSocketTimeoutException):
            while True:
                if isinstance(message := page.recv(), bytes):
                    page.send('{"kind": "shown"}')
                    frames.append((time.perf_counter(), len(message), work()))
        return frames

    page = websocket.create_connection("ws" + server.url[4:], 1, http_no_proxy=["*"])
    page.send(json.dumps({"kind": "screen", "mode": "phone", "size": [390, 844], "density": 2, "safe": [0] * 4}))
    receive()
    rows = []
    for _ in range(10):
        for phase, at in ("down", 0), ("up", 10):
            page.send(json.dumps({"kind": "touch", "phase": phase, "finger": 1, "at": [200, 150], "time": at}))
        frames = list(itertools.dropwhile(lambda frame: frame[1] < 20_000, receive()))
        first, *moving = (frame for frame in frames if frame[0] <= frames[0][0] + 0.4)
        count = len(moving)
        rows.append((count / (moving[-1][0] - first[0]), sum(frame[1] for frame in moving) / count, (moving[-1][2] - first[2]) / count))
    page.close()
    rate, size, cost = map(statistics.median, zip(*rows, strict=True))
    print(f"the server alone: {rate:.1f} frames a second, each {cost:.1f} ms of work and {size / 1000:.0f} kB: {size * 480 / 1e6:.1f} Mbit/s at 60")


def measure(lamina, folder):
    """`folder` holds photo.jpg."""
    (folder / "served.yaml").write_text(SCENE)
    with serving(lamina, folder / "served.yaml", "--port", 0, "-q") as server, Browser() as browser:
        measure_server(server)
        browser.become(390, 844, 2)
        browser.open(server.url)
        time.sleep(2)
        browser.evaluate(WATCH)
        for _ in range(31):
            browser.touch("Start", (200, 350))
            time.sleep(0.25)
            browser.touch("End")
            time.sleep(0.3)
        frames, touches = browser.evaluate("[frames_, touches]")
        delays = [next(at for at, _ in frames if at > touch) - touch for touch in touches]
        print(f"from a touch to its frame in the page: median {statistics.median(delays):.1f} ms, slowest {max(delays):.1f} ms")
        rates, speeds = [], []
        for _ in range(9):
            browser.evaluate("frames_ = []")
            browser.tap(200, 150)
            time.sleep(1.5)
            # A frame of the push changes most of the screen. The first 0.4 s of it are counted.
            frames = browser.evaluate("frames_")
            first = next(at for at, size in frames if size > 25_000)
            moving = [(at, size) for at, size in frames if first <= at <= first + 400]
            seconds = (moving[-1][0] - first) / 1000
            rates.append((len(moving) - 1) / seconds)
            speeds.append(sum(size for _, size in moving[1:]) * 8 / seconds / 1e6)
            browser.tap(200, 150)
            time.sleep(1.5)
        print(f"a push: median {statistics.median(rates):.1f} frames a second, in {statistics.median(speeds):.1f} Mbit/s (most {max(speeds):.1f})")
