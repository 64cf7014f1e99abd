"""Usage: visits.py VISIT LAMINA, in an empty folder."""
import http.client
import json
import re
import socket
import struct
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import websocket
import yaml
from PIL import Image, ImageChops

sys.path.append(str(Path(__file__).parents[2] / "tools/benchmarks"))
from browser import Browser, eventually, serving  # noqa: E402

LAMINA, FILE = sys.argv[2], Path("scene.yaml")
SCENE = """
size: [300, 400]
state: {taps: 0, name: "", scale: 1}
screens:
  home:
    fill: "'#000080' if dark else '#0000ff'"
    layers:
      - {id: button, frame: [20, 60, 100, 60], fill: "#00ff00", on: {tap: [{set: {taps: taps + 1}}, {push: detail}]}}
      - {frame: [100% - 10, 100% - 10, 10, 10], fill: "'#008000' if reduceMotion else '#ff0000'"}
      - {id: label, text: "Taps: ${taps}", x: 20, y: 130, color: white, on: {key: {k: {set: {taps: 7}}}}}
      - {frame: [20, 170, 200, 100], radius: 30, fill: {colors: [orange, purple]}, shadow: {radius: 9},
         on: {pinch: {set: {scale: event.scale}}}}
      - {input: name, frame: [130, 60, 150, 30], fill: "'#ff00ff' if focused else white"}
      - {y: safe.top + 5, width: 10 * scale, height: 4, fill: white, hidden: scale == 1}
      - {id: puck, frame: [20, 300, 60, 60], fill: white, drag: {axis: x}}
  detail: {fill: "#ffff00"}
"""
SCREEN = {"kind": "screen", "mode": "bare", "size": [300, 400], "density": 1, "safe": [0, 0, 0, 0]}


def run(*words):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True).stdout


def rendered(*options):
    run(LAMINA, "render", FILE, "-o", "expected.png", *options)
    return Image.open("expected.png").convert("RGB")


def phone():
    with Browser() as browser:
        def shows(color, x, y):
            eventually(lambda: browser.picture().getpixel((2 * x, 2 * y)) == color)

        def comes_to(expected):
            eventually(lambda: not ImageChops.difference(browser.picture().crop((0, 0, *expected.size)), expected).getbbox())

        with serving(LAMINA, FILE, "--port", 0, "--record", "take.yaml") as server:
            browser.become(340, 440, 2)
            browser.open(server.url + "#bare")
            comes_to(rendered("--scale", 2))
            browser.open(server.url)
            comes_to(rendered("--scale", 2, "--size", "340x440"))
            browser.become(340, 440, 2, reduced_motion=True)
            shows((0, 128, 0), 335, 435)
            browser.become(340, 440, 2)
            shows((255, 0, 0), 335, 435)

            browser.tap(50, 80)
            shows((255, 255, 0), 2, 200)
            browser.touch("Start", (4, 200))
            for x in 30, 120, 260:
                browser.touch("Move", (x, 200))
            browser.touch("End")
            comes_to(rendered("--scale", 2, "--size", "340x440", "--set", "taps=1"))

            FILE.write_text(SCENE.replace("#00ff00", "#00ffff"))
            comes_to(rendered("--scale", 2, "--size", "340x440", "--set", "taps=1"))
            FILE.write_text(SCENE + "'<img src=x onerror=alert(1)>': 1\n")
            eventually(lambda: "unknown key '<img src=x" in browser.evaluate("document.body.innerText"))
            assert browser.evaluate("document.images.length") == 0
            FILE.write_text(SCENE)
            browser.call("Input.dispatchKeyEvent", type="keyDown", key="k", text="k")
            browser.become(440, 340, 2, dark=True)
            comes_to(rendered("--scale", 2, "--size", "440x340", "--set", "taps=7", "--appearance", "dark"))

            browser.touch("Start", (100, 220))
            browser.touch("Start", (100, 220), (140, 220))
            browser.touch("Move", (80, 220), (160, 220))
            browser.touch("End")
            # This phone has no notch.
            shows((255, 255, 255), 18, 7)
            # The focus has to come inside the touch's own handler, or an iPhone keeps its keyboard down.
            browser.evaluate("addEventListener('touchend', () => window.focusAtTouch = document.activeElement.id)")
            browser.tap(200, 70)
            assert eventually(lambda: browser.evaluate("window.focusAtTouch")) == "typing"
            shows((255, 0, 255), 278, 62)
            browser.call("Input.dispatchKeyEvent", type="keyDown", key="k", text="k")
            browser.call("Input.insertText", text=" ${<👩‍👩‍👧")
            browser.call("Input.dispatchKeyEvent", type="rawKeyDown", key="Backspace")
            browser.call("Input.imeSetComposition", text="にほん", selectionStart=3, selectionEnd=3)
            browser.call("Input.insertText", text="日本")
            # A tap commits the word that is being composed.
            browser.call("Input.imeSetComposition", text="go", selectionStart=2, selectionEnd=2)
            browser.tap(270, 70)
            browser.call("Input.dispatchKeyEvent", type="rawKeyDown", key="Escape")
            shows((255, 255, 255), 278, 62)
        assert server.returncode == 0
        state = json.loads(run(LAMINA, "inspect", FILE, "--script", "take.yaml", "--at", "900s"))["state"]
        assert state == {"taps": 7, "name": "k ${<日本go", "scale": 2}, state

        eventually(lambda: "Waiting" in browser.evaluate("document.body.innerText"))
        with serving(LAMINA, FILE, "--port", urlsplit(server.url).port, "--size", "440x340", "--appearance", "light"):
            comes_to(rendered("--scale", 2, "--size", "440x340"))


def mouse():
    FILE.write_text("""
        size: [200, 100]
        state: {open: false}
        layers: [{width: 100, fill: "'#00ff00' if open else '#0000ff'", cursor: hand, on: {rightClick: {set: {open: true}}}}]
        """)
    with Browser() as browser, serving(LAMINA, FILE, "--port", 0) as server:
        def send(phase, x, **options):
            browser.call("Input.dispatchMouseEvent", type="mouse" + phase, x=x, y=50, **options)

        browser.become(200, 100, 1, phone=False)
        browser.open(server.url + "#bare")
        eventually(lambda: browser.picture().getpixel((50, 50)) == (0, 0, 255))
        for x, cursor in (50, "pointer"), (150, "default"):
            send("Moved", x)
            eventually(lambda: browser.evaluate("canvas.style.cursor") == cursor)
        for phase in "Pressed", "Released":
            send(phase, 50, button="right", clickCount=1)
        eventually(lambda: browser.picture().getpixel((50, 50)) == (0, 255, 0))


def status(url, path=None, method="GET", **headers):
    place = urlsplit(url)
    connection = http.client.HTTPConnection(place.hostname, place.port, timeout=20)
    connection.request(method, path or place.path, headers=headers)
    return connection.getresponse().status


def connect(url, **options):
    return websocket.create_connection("ws" + url[4:], 20, http_no_proxy=["*"], **options)


def refusal(url, **options):
    try:
        connect(url, **options).close()
    except websocket.WebSocketBadStatusException as error:
        return error.status_code


def closing_code(page):
    while (frame := page.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    return struct.unpack("!H", frame.data[:2])[0]


def listeners(port):
    return [line.split()[3] for line in run("ss", "-Hltn", "sport", "=", f":{port}").splitlines()]


def refusals():
    with serving(LAMINA, FILE, "--port", 0) as server:
        url, port = server.url, urlsplit(server.url).port
        assert url == f"http://127.0.0.1:{port}/" and listeners(port) == [f"127.0.0.1:{port}"]
        assert status(url) == status(url, Host="localhost:9") == 200
        assert status(url, Host="other.example") == status(url, Host="127.0.0.1.example") == 403
        assert status(url, Origin="http://other.example") == 403
        assert status(url, "/scene.yaml") == status(url, f"/../..{FILE.resolve()}") == 404
        assert status(url, method="POST") == 405
        assert refusal(url) is None
        assert refusal(url, origin="http://127.0.0.1:9") == refusal(url, origin="null") == 403
        assert refusal(url, suppress_origin=True) == refusal(url, host="other.example", origin="http://other.example") == 403

        for messages, code in (["x" * 16385], 1009), (["{}"], 1003), (["[" * 9000], 1003), (['{"kind": "shown"}'] * 1001, 1008):
            page = connect(url)
            page.sock.sendall(b"".join(websocket.ABNF.create_frame(text, 1).format() for text in messages))
            assert closing_code(page) == code, code
            page.shutdown()
        pages = [connect(url) for _ in range(8)]
        assert closing_code(connect(url)) == 4000
        pages[7].send(json.dumps(SCREEN))
        assert json.loads(pages[7].recv())["size"] == [300, 400]

        second = subprocess.run([LAMINA, "serve", FILE, "--port", str(port)], capture_output=True, text=True, timeout=20)
        assert second.returncode == 1 and f"port {port} is taken" in second.stderr


def slow_link():
    FILE.write_text(SCENE + "layers: [{frame: [0, 0, 200, 200], fill: red, rotate: time * 90}]")
    with serving(LAMINA, FILE, "--port", 0, "--record", "take.yaml") as server:
        page = connect(server.url)

        def frames_before_pong():
            page.send('{"kind": "ping"}')
            return sum(isinstance(message, bytes) for message in iter(page.recv, "{}"))

        def touch(phase, x, at):
            page.send(json.dumps({"kind": "touch", "phase": phase, "finger": 1, "at": [x, 330], "time": at}))

        page.send(json.dumps(SCREEN))
        while not isinstance(page.recv(), bytes):
            pass
        time.sleep(1)
        assert frames_before_pong() == 1
        page.send('{"kind": "shown"}')
        assert isinstance(page.recv(), bytes)

        # Three moves come late and in a bunch, and the rest early.
        touch("down", 50, 5000)
        time.sleep(0.1)
        page.send('{"kind": "shown"}')
        assert isinstance(page.recv(), bytes)
        for x, at in (70, 5016), (90, 5033), (110, 5050), (130, 5500):
            touch("move", x, at)
        touch("up", 130, 5508)
        eventually(lambda: Path("take.yaml").exists() and "drag" in Path("take.yaml").read_text())
    drag = next(step["drag"] for step in yaml.safe_load(Path("take.yaml").read_text())["scripts"]["recording"] if "drag" in step)
    assert drag["path"] == [["16ms", 20, 0], ["17ms", 40, 0], ["17ms", 60, 0], ["450ms", 80, 0]] and drag["hold"] == "8ms", drag


def network():
    run("ip", "link", "set", "lo", "up")
    alone = subprocess.run([LAMINA, "serve", FILE, "--lan"], capture_output=True, text=True, timeout=20)
    assert alone.returncode == 1 and "no network" in alone.stderr
    for line in "link add near type veth peer name far", "address add 192.0.2.1/24 dev near", "link set near up", "link set far up":
        run("ip", *line.split())

    with serving(LAMINA, FILE) as server, socket.socket() as caller:
        assert server.url == "http://127.0.0.1:5264/" and caller.connect_ex(("192.0.2.1", 5264)) != 0
    with serving(LAMINA, FILE, "--lan") as server:
        url = server.url
        assert re.fullmatch(r"http://192\.0\.2\.1:5264/[0-9a-f]{32}/", url) and status(url) == 200
        wrong = url[:-2] + ("1/" if url[-2] == "0" else "0/")
        assert status(url, "/") == status(wrong) == refusal(wrong) == refusal("http://127.0.0.1:5264/") == 404
        assert status(url, Host="other.example:5264") == 403 and refusal(url) is None
    lines = re.sub(r"\x1b.*?m", "", server.stdout.read()).splitlines()
    code = Image.new("L", (len(lines[0]), 2 * len(lines)))
    code.putdata([0 if cell in dark else 255 for line in lines for dark in ("█▀", "█▄") for cell in line])
    code.resize((code.width * 6, code.height * 6), Image.NEAREST).save("code.png")
    assert run("zbarimg", "--nodbus", "--quiet", "--raw", "code.png").strip() == url

    Path("other.yaml").write_text(SCENE)
    for scene, is_same in (FILE, True), ("other.yaml", False):
        with serving(LAMINA, scene, "--lan") as server:
            assert (server.url == url) == is_same


FILE.write_text(SCENE)
globals()[sys.argv[1]]()
