import Foundation
import TestSupport
import Testing

/// The whole playground in a real window on Weston, which it fills. The scene lies at its own size, from (50, 66).
struct PlaygroundTests {
    private static let scene: String = """
        size: [400, 300]
        state: {warm: false, width: {value: 20, range: [0, 200]}, ink: "#ff0000"}
        transitions: {mine: {duration: 1s, curve: linear, push: {incoming: {translateX: [400, 0]}}}}
        screens:
          home:
            fill: "'#000080' if dark else '#ff8000' if warm else '#0000ff'"
            layers:
              - {id: button, frame: [20, 20, 100, 60], fill: "#00ff00", on: {tap: {push: detail, transition: mine}}}
              - {id: bar, frame: [20, 100, width, 20], fill: ink}
              - {id: puck, frame: [200, 20, 60, 60], radius: 30, fill: white, drag: {axis: both}}
          detail: {fill: "#ffff00"}
        """

    private let desktop: Desktop

    init() throws {
        desktop = try Desktop(.wayland)
        try desktop.folder.write(Self.scene)
    }

    @discardableResult
    private func open(_ option: String = "--appearance=light", environment: [String: String] = [:]) throws -> Process {
        let lamina = try desktop.play("scene.yaml", option, environment: environment)
        try #require(try desktop.shows(0x00FF00, atX: 100, y: 110), "\(desktop.log)")
        return lamina
    }

    /// Pushes, and loops that push, paused at the start of the loop: 250 ms before the press.
    private func pushAndLoop() throws {
        try desktop.input("sleep 0.4 mousemove 100 110 sleep 0.1 click 1 mousemove 700 400")
        try #require(try desktop.shows(0xFFFF00, atX: 52, y: 300))
        try desktop.input("key l key space key Home")
        try #require(try desktop.shows(0x0000FF, atX: 445, y: 300))
    }

    /// Whether the pushed screen's edge comes to lie about here, in the scene's points.
    private func edge(isAt x: ClosedRange<Int>, color: UInt32 = 0xFFFF00) throws -> Bool {
        try eventually {
            try desktop.screenshot(x: 50..<450, y: 300..<301).firstIndex(of: color).map(x.contains) == true
        }
    }

    @Test func whatIsDoneInABrowserShowsInTheWindowAndOnItsTimeline() throws {
        try open()
        try desktop.input("mousemove 700 400 key n")
        let url = try #require(
            eventually { desktop.log.contains("/\n") } ? desktop.log.firstMatch(of: /http(:\S+)/) : nil
        ).1
        try desktop.input("key Escape")
        try desktop.folder.python(
            """
            import json, websocket
            page = websocket.create_connection("ws\(url)", 20, http_no_proxy=["*"])
            page.send(json.dumps({"kind": "screen", "mode": "bare", "size": [400, 300], "density": 1, "safe": [0] * 4}))
            page.recv()
            for phase, time in ("down", 0), ("up", 60):
                page.send(json.dumps({"kind": "touch", "phase": phase, "finger": 1, "at": [50, 50], "time": time}))
            page.close()
            """)
        try #require(try desktop.shows(0xFFFF00, atX: 52, y: 300))
        try desktop.input("key l key space key Home")
        #expect(try desktop.shows(0x0000FF, atX: 445, y: 300))
    }

    @Test func theLayerUnderAnEditorsCursorIsOutlined() throws {
        try open()
        let item =
            #"{"uri": "file://\#(desktop.folder["scene.yaml"])", "text": \#(Self.scene.debugDescription.replacing("\\'", with: "'"))}"#
        let messages = [
            #"{"method": "textDocument/didOpen", "params": {"textDocument": \#(item)}}"#,
            #"{"id": 1, "method": "textDocument/documentHighlight", "params": {"textDocument": \#(item), "position": {"line": 7, "character": 24}}}"#,
        ]
        try desktop.folder.write(messages.map { "Content-Length: \($0.utf8.count)\r\n\r\n" + $0 }.joined(), to: "asked")
        try desktop.start([
            "bash", "-c", "exec \"$0\" lsp < <(cat asked; for _ in {1..600}; do [ -e asked ] && sleep 0.1; done)",
            laminaPath,
        ])
        #expect(try desktop.shows(0xBF5AF2, atX: 120, y: 86))
        try desktop.folder.tool("rm", "asked")
        #expect(try desktop.shows(0x00FF00, atX: 120, y: 86))
    }

    @Test func scrubbingSteppingAndEditingInALoop() throws {
        try open()
        try pushAndLoop()
        // The view shows 2.55 s over 764 points from x = 18, and the push begins 0.505 s into it.
        try desktop.input("mousemove 200 560 mousedown 1 sleep 0.1 mousemove 319 560 sleep 0.1 mouseup 1")
        #expect(try edge(isAt: 185...215))
        try desktop.input(
            "key Home key --delay 20 shift+Right shift+Right shift+Right shift+Right Right Right Right Right Right Right Left"
        )
        #expect(try edge(isAt: 190...215))

        // The button has moved from under the tap, and the push is twice as slow.
        let edited = Self.scene.replacing("[20, 20, 100, 60]", with: "[280, 130, 100, 60]").replacing("1s", with: "2s")
        try desktop.folder.write(edited.replacing("#ffff00", with: "#ff00ff"))
        #expect(try edge(isAt: 295...308, color: 0xFF00FF))
        // The loop has grown with it: it comes to its end, and round again.
        try desktop.input("key space")
        #expect(try edge(isAt: 0...1, color: 0xFF00FF))
        #expect(try desktop.shows(0x0000FF, atX: 300, y: 300))
    }

    @Test func aRecordingReplaysToTheFramesThatWereShown() throws {
        let lamina = try open("--record=take.yaml")
        try desktop.input(
            "mousemove 280 116 mousedown 1 sleep 0.05 mousemove 290 140 sleep 0.03 mousemove 270 200 sleep 0.03 mousemove 230 250 mouseup 1"
        )
        try desktop.input(
            "mousemove 100 110 sleep 0.05 mousedown 1 sleep 0.07 mouseup 1 mousemove 700 400 sleep 0.4 key space sleep 0.3"
        )
        // Inside the rounded corners.
        let shown = try desktop.screenshot(x: 50..<450, y: 76..<356)
        lamina.interrupt()
        try #require(eventually { !lamina.isRunning })
        try #require(lamina.terminationStatus == 0)
        let text = String(decoding: try desktop.folder.read("take.yaml"), as: UTF8.self)
        #expect(text.contains("- {tap: button, at: [30%, 41%], hold: "), "\(text)")
        #expect(text.contains("from: puck"), "\(text)")
        let end = text.matches(of: /(\d+)ms/).reduce(0) { $0 + (Int($1.1) ?? 0) }
        let frame = [UInt8](
            try desktop.folder.tool(
                laminaPath, "export", "scene.yaml", "--script", "take.yaml", "--from", "\(end)ms", "--to", "\(end)ms",
                "--format", "rgba", "-o", "-"
            ).bytes)
        let exported = stride(from: 16_000, to: 464_000, by: 4).map { (start: Int) -> UInt32 in
            frame[start..<start + 3].reduce(0) { $0 << 8 | UInt32($1) }
        }
        let isSame = exported == shown
        #expect(isSame)
        #expect(shown.contains(0xFFFF00))
        #expect(shown.contains(0x0000FF))
    }

    @Test func keysWriteTheLoopTheFrameAndTheScript() throws {
        let lamina = try open()
        try pushAndLoop()
        try desktop.input("key p key g key w key ctrl+q")
        try #require(eventually { !lamina.isRunning })
        let facts = try desktop.folder.python(
            """
            from PIL import Image, ImageSequence
            still, film = Image.open("scene-1.png").convert("RGB"), Image.open("scene-1.gif")
            frames = [(frame.convert("RGB").getpixel((5, 290)), frame.info["duration"]) for frame in ImageSequence.Iterator(film)]
            print(still.size, still.getpixel((50, 50)), film.size, frames[0][0], frames[-1][0], round(sum(f[1] for f in frames), -2))
            """)
        #expect(facts == "(400, 300) (0, 255, 0) (400, 300) (0, 0, 255) (255, 255, 0) 1700\n")
        let replayed = try desktop.folder.lamina(
            "inspect", "scene.yaml", "--script", "scene-1.script.yaml", "--at", "60s")
        #expect(replayed.output.contains(#"["home", "detail"]"#))
    }

    @Test func knobsAppearanceAndSize() throws {
        try open()
        try desktop.input("mousemove 770 146 click 1")
        #expect(try desktop.shows(0xFF8000, atX: 300, y: 300))
        // The slider's far end is 200.
        try desktop.input("mousemove 640 118 mousedown 1 sleep 0.05 mousemove 790 118 sleep 0.05 mouseup 1")
        #expect(try desktop.shows(0xFF0000, atX: 269, y: 176))
        #expect(try desktop.shows(0xFF8000, atX: 270, y: 176))
        // The swatch opens the picker, whose square is black at its foot.
        try desktop.input("mousemove 770 174 click 1 sleep 0.2 mousemove 608 269 click 1")
        #expect(try desktop.shows(0x000000, atX: 200, y: 176))
        try desktop.input("key d")
        #expect(try desktop.shows(0x000080, atX: 400, y: 300))
        try desktop.input("key s")
        #expect(try desktop.shows(0x18181B, atX: 100, y: 300))
        #expect(try desktop.shows(0x000080, atX: 250, y: 400))
        try desktop.input("key b")
        #expect(try desktop.shows(0x000080, atX: 400, y: 590))
    }

    @Test func theInspectorOutlinesALayerAndOpensItsLine() throws {
        try open(environment: ["VISUAL": "printf '%s\\n' >opened"])
        try desktop.input("key i mousemove 100 110 sleep 0.2 click 1 mousemove 480 400")
        #expect(try desktop.shows(0x5E9EFF, atX: 70, y: 130))
        #expect(try desktop.shows(0x00FF00, atX: 100, y: 130))
        try desktop.input("key e")
        #expect(
            eventually { (try? desktop.folder.read("opened")) == Data("+8\n\(desktop.folder["scene.yaml"])\n".utf8) })
        try desktop.input("key shift+slash")
        #expect(try desktop.shows(0x222226, atX: 400, y: 70))
        try desktop.input("key Escape")
        #expect(try desktop.shows(0x0000FF, atX: 400, y: 70))
    }

    @Test func onionSkinTrailsAndDamageShowWhatMoves() throws {
        try open()
        try pushAndLoop()
        try desktop.input("key --delay 20 shift+Right shift+Right shift+Right shift+Right")
        try #require(try edge(isAt: 220...245))
        // Those of at least three pixels: the two screens, and a band for each ghost, of which the first may be thinner.
        func bands() throws -> Int {
            Dictionary(grouping: try desktop.screenshot(x: 60..<440, y: 300..<301), by: \.self).count { $1.count >= 3 }
        }
        try desktop.input("key o")
        #expect(try eventually { try (5...6).contains(bands()) })
        // The screen's middle has passed there.
        try desktop.input("key o key t")
        #expect(
            try eventually { try bands() == 2 && desktop.screenshot(x: 470..<500, y: 216..<217).contains(0xFF7AB2) })
        try desktop.input("key t key m key 4 key space")
        #expect(
            try eventually {
                try desktop.screenshot(x: 60..<440, y: 300..<301).count { $0 != 0xFFFF00 && $0 != 0x0000FF } > 8
            })
    }

    @Test func aFolderIsAGalleryAndTheWindowSleepsAtRest() throws {
        try desktop.folder.write(
            "{background: '#00ffff', layers: [{fill: '#ff00ff', animations: [{opacity: [0, 1], delay: 0.5s}]}]}",
            to: "all/a.yaml")
        try desktop.folder.write("tokens: {a: 1}", to: "all/b.yaml")
        let lamina = try desktop.play("all")
        try #require(try desktop.shows(0xFF00FF, atX: 200, y: 300))
        try desktop.folder.write(Self.scene, to: "all/c.yaml")
        #expect(try desktop.shows(0x0000FF, atX: 400, y: 400))
        try desktop.input("mousemove 400 400 sleep 0.1 click 1")
        #expect(try desktop.shows(0x00FF00, atX: 100, y: 110))
        #expect(try lamina.fallsAsleep())
        try desktop.input("key Escape")
        #expect(try desktop.shows(0xFF00FF, atX: 200, y: 300))
    }
}
