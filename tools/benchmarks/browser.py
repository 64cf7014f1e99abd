"""A headless Chromium with a touch screen, and `lamina serve` for it to visit. For the benchmark and the tests."""
import base64
import contextlib
import io
import itertools
import json
import subprocess
import tempfile
import time
from pathlib import Path

import websocket
from PIL import Image


def eventually(condition, within=30):
    deadline = time.monotonic() + within
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came to be"
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def serving(lamina, *words, **options):
    """Gives the process, with its first line as `url`."""
    server = subprocess.Popen([lamina, "serve", *map(str, words)], stdout=subprocess.PIPE, text=True, **options)
    try:
        server.url = server.stdout.readline().strip()
        yield server
    finally:
        server.terminate()
        server.wait()


class Browser:
    def __enter__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = subprocess.Popen(
            ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-first-run",
             "--disable-component-update", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
             "--remote-debugging-port=0", f"--user-data-dir={self.profile.name}", "about:blank"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        note = Path(self.profile.name, "DevToolsActivePort")
        port, path = eventually(lambda: note.exists() and note.read_text().split(), within=60)
        self.socket = websocket.create_connection(f"ws://127.0.0.1:{port}{path}", 60, suppress_origin=True, http_no_proxy=["*"])
        self.numbers, self.session = itertools.count(1), {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        self.profile.cleanup()

    def call(self, method, waits=True, **parameters):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters} | self.session))
        while waits and (reply := json.loads(self.socket.recv())).get("id") != number:
            pass
        assert not waits or "result" in reply, reply
        return waits and reply["result"]

    def evaluate(self, code):
        return self.call("Runtime.evaluate", expression=code, returnByValue=True, awaitPromise=True)["result"].get("value")

    def become(self, width, height, density, dark=False, phone=True, reduced_motion=False):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=density, mobile=phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)
        wishes = {"color-scheme": "dark" if dark else "light", "reduced-motion": "reduce" if reduced_motion else "no-preference"}
        self.call("Emulation.setEmulatedMedia", features=[{"name": f"prefers-{key}", "value": value} for key, value in wishes.items()])

    def open(self, url):
        self.call("Page.navigate", url="about:blank")
        self.call("Page.navigate", url=url)
        eventually(lambda: self.evaluate("document.querySelector('canvas')?.offsetWidth"))

    def touch(self, phase, *points, **options):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.call("Input.dispatchTouchEvent", type="touch" + phase, touchPoints=fingers, **options)

    def tap(self, x, y):
        self.touch("Start", (x, y))
        self.touch("End")

    def picture(self):
        return Image.open(io.BytesIO(base64.b64decode(self.call("Page.captureScreenshot")["data"]))).convert("RGB")
