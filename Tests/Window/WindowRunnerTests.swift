import Foundation
import TestSupport
import Testing

/// These tests cover what the window's run loop connects to a playground: browsers, editors, options and the gallery.
/// The window fills a Weston desktop, and shows the scene at its own size from (50, 66).
struct WindowRunnerTests {
    private let desktop: Desktop

    init() throws {
        desktop = try Desktop(.wayland)
        try desktop.folder.write(playgroundScene)
    }

    @discardableResult
    private func open(_ option: String = "--appearance=light", environment: [String: String] = [:]) throws -> Process {
        let lamina = try desktop.play("scene.yaml", option, environment: environment)
        try #require(try desktop.shows(0x00FF00, atX: 100, y: 110), "\(desktop.log)")
        return lamina
    }

    @Test func inputFromABrowserShowsInTheWindowAndOnItsTimeline() throws {
        try open()
        try desktop.parkPointer()
        try desktop.input("key n")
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
        // With Shift each key steps ten frames, and only that reaches the push.
        try desktop.input("key shift+Right shift+Right shift+Right shift+Right")
        #expect(try desktop.shows(0xFFFF00, atX: 445, y: 300))
    }

    @Test func theLayerUnderAnEditorsCursorIsOutlined() throws {
        try open()
        let item =
            #"{"uri": "file://\#(desktop.folder["scene.yaml"])", "text": \#(playgroundScene.debugDescription.replacing("\\'", with: "'"))}"#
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

    @Test func theInspectorOutlinesALayerAndOpensItsLine() throws {
        try open(environment: ["VISUAL": "printf '%s\\n' >opened"])
        try desktop.movePointer(toColor: 0x00FF00)
        try desktop.input("key i")
        // A click selects the layer that the last frame has outlined.
        try #require(try eventually { try desktop.screenshot(x: 70..<71, y: 130..<131) != [0x00FF00] })
        try desktop.input("click 1")
        try desktop.parkPointer()
        #expect(try desktop.shows(0x0D8BFF, atX: 70, y: 130))
        #expect(try desktop.shows(0x00FF00, atX: 100, y: 130))
        try desktop.input("key e")
        #expect(
            eventually { (try? desktop.folder.read("opened")) == Data("+8\n\(desktop.folder["scene.yaml"])\n".utf8) })
        try desktop.input("key shift+slash")
        #expect(try desktop.shows(0x222226, atX: 400, y: 70))
        try desktop.input("key Escape")
        #expect(try desktop.shows(0x0000FF, atX: 400, y: 70))
    }

    @Test func withoutVisualTheDesktopOpensTheFile() throws {
        try desktop.folder.write("#!/bin/sh\nprintf '%s\\n' \"$@\" >opened\n", to: "bin/xdg-open")
        try desktop.folder.tool("chmod", "+x", "bin/xdg-open")
        try open(environment: ["VISUAL": "", "EDITOR": "vim", "PATH": desktop.folder["bin"] + ":/usr/bin:/bin"])
        try desktop.parkPointer()
        try desktop.input("key e")
        #expect(eventually { (try? desktop.folder.read("opened")) == Data("\(desktop.folder["scene.yaml"])\n".utf8) })
    }

    @Test func aFolderIsAGalleryAndTheWindowSleepsAtRest() throws {
        try desktop.folder.write(
            "{background: '#00ffff', layers: [{fill: '#ff00ff', animations: [{opacity: [0, 1], delay: 0.5s}]}]}",
            to: "all/a.yaml")
        try desktop.folder.write("tokens: {a: 1}", to: "all/b.yaml")
        let lamina = try desktop.play("all")
        try #require(try desktop.shows(0xFF00FF, atX: 200, y: 300))
        try desktop.folder.write(playgroundScene, to: "all/c.yaml")
        #expect(try desktop.shows(0x0000FF, atX: 400, y: 400))
        try desktop.click(color: 0x0000FF)
        #expect(try desktop.shows(0x00FF00, atX: 100, y: 110))
        #expect(try lamina.fallsAsleep())
        try desktop.input("key Escape")
        #expect(try desktop.shows(0xFF00FF, atX: 200, y: 300))
    }

    @Test func theBesideOptionShowsAReferenceVideo() throws {
        try desktop.folder.python(
            """
            from PIL import Image
            red, magenta = (Image.new("RGB", (40, 30), color) for color in ("#ff0000", "#ff00ff"))
            red.save("app.gif", save_all=True, append_images=[magenta], duration=[500, 3000])
            """)
        try desktop.play("scene.yaml", "--beside", "app.gif")
        #expect(try desktop.shows(0xFF00FF, atX: 370, y: 216), "\(desktop.log)")
    }
}
