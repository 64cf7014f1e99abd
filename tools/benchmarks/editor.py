"""How long `lamina lsp` takes to answer about a scene of 2,000 lines that has just been changed."""
import json
import statistics
import subprocess
import time
from pathlib import Path

SCREEN = """  page{n}:
    state: {{open{n}: false}}
    layers:
      - id: list{n}
        scroll: vertical
        layout: column
        padding: [70, space.wide]
        layers:
          - {{text: Page {n} 😀, font: ios.largeTitle, color: label}}
          - {{use: Row, with: {{title: First, tint: brand.ink}}, on: {{chosen: {{push: page{next}}}}}}}
          - {{use: Button, with: {{title: More}}, on: {{tap: {{set: {{open{n}: not open{n}}}}}}}}}
          - id: card{n}
            height: 260 if open{n} else 120 + count * 2
            radius: 22
            fill: mix(brand.ink, systemIndigo, 0.5)
            shadow: {{color: "#0003", radius: 12, offset: [0, 8]}}
            motion: {{spring: {{duration: 0.5s, bounce: 0.2}}}}
            layers: [{{icon: star, frame: [16, 16, 24, 24], color: white}}]
      - use: StatusBar
      - {{height: 47, opacity: "clamp(list{n}.scrollY / 20, 0, 1)", fill: brand.paper}}
"""
HEAD = """import: lamina/ios
tokens: {brand: {ink: "#102030", paper: white}, space: {wide: 20}}
state: {count: 0}
components:
  Row: {props: {title: Row, tint: red}, events: {chosen: 0}, text: "${title}", color: tint, on: {tap: {emit: chosen}}}
screens:
"""


def measure(lamina, folder):
    text = HEAD + "".join(SCREEN.format(n=n, next=(n + 1) % 100) for n in range(100))
    item = {"uri": (folder / "long.yaml").as_uri()}
    server = subprocess.Popen([lamina, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(method, parameters, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters} | more).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()

    def receive():
        length = int(server.stdout.readline().split()[1])
        return json.loads(server.stdout.read(length + 2))

    def work():
        """Milliseconds of processor time, which a busy machine does not lengthen."""
        return int(Path(f"/proc/{server.pid}/schedstat").read_text().split()[0]) / 1e6

    def at(part, within=text):
        before = within[:within.index(part, len(within) // 2) + len(part) - 1].split("\n")
        return {"position": {"line": len(before) - 1, "character": len(before[-1])}}

    send("initialize", {"rootUri": folder.as_uri()}, id=0)
    receive()
    send("textDocument/didOpen", {"textDocument": item | {"text": text}})
    assert receive()["params"]["diagnostics"] == []
    broken = text.replace("      - id: list60\n", "      - {id: other, fill: brand.i\n      - id: list60\n")
    jobs = [
        ("completion", text, at("+ count")), ("completion", broken, at("other, fill: brand.i", broken)),
        ("completion", text, at("icon: star")), ("hover", text, at("bounce")), ("definition", text, at("use: Row")),
        ("references", text, at("+ count")), ("rename", text, at("+ count") | {"newName": "total"}),
        ("documentSymbol", text, {}), ("documentColor", text, {}), (None, text, {})]
    print(f"{text.count(chr(10))} lines; each time includes taking the changed text")
    for (name, version, parameters), note in zip(jobs, ["", "in a half-typed line", "of icons", *[""] * 7], strict=True):
        times, before = [], work()
        for turn in range(15):
            start = time.perf_counter()
            send("textDocument/didChange", {"textDocument": item, "contentChanges": [{"text": f"{version}# {turn}\n"}]})
            if name:
                send("textDocument/" + name, {"textDocument": item} | parameters, id=1)
            reply = receive()
            while name and "id" not in reply:
                reply = receive()
            times.append((time.perf_counter() - start) * 1000)
            assert not name or reply["result"], reply
        label = f"{name} {note}" if name else "errors, after a pause of 25 ms"
        print(f"{label:34} median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f} ms, working {(work() - before) / 15:5.1f} ms", flush=True)
    server.stdin.close()
    server.wait()
