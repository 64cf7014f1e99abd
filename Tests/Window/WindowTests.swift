import Foundation
import TestSupport
import Testing

/// These tests run the real program in a real window, which lies in the middle of the desktop.
struct WindowTests {
    private static let scene: String = """
        size: [400, 300]
        screens:
          home: {fill: "#0000ff", layers: [{frame: [100, 50, 200, 100], fill: "#00ff00", on: {tap: {push: detail}}}]}
          detail: {fill: "#ffff00"}
        scripts: {demo: [{wait: 0.2s}, {push: detail}]}
        """

    @Test(arguments: [Desktop.Kind.x11, .wayland])
    func clicksAndSavesShowInTheWindow(kind: Desktop.Kind) throws {
        let desktop = try Desktop(kind)
        try desktop.folder.write(Self.scene)
        let lamina = try desktop.play("--bare", "scene.yaml")
        try #require(try desktop.shows(0x00FF00, atX: 350, y: 250), "\(desktop.log)")
        // Weston's kiosk shell fills the desktop with the window; an X11 window stays as small as the scene.
        #expect(try (desktop.screenshot()[20 * 800 + 20] == 0x0000FF) == (kind == .wayland))
        try desktop.click(color: 0x00FF00)
        #expect(try desktop.shows(0xFFFF00))

        try desktop.folder.write(Self.scene.replacing("#ffff00", with: "#ff00ff"))
        #expect(try desktop.shows(0xFF00FF))

        try desktop.folder.write(Self.scene.replacing("detail: {fill", with: "detail: {flil"))
        let rim = kind == .wayland ? 2 : 201
        #expect(try desktop.shows(0xFF453A, atX: rim, y: 200))
        #expect(try desktop.shows(0xFF00FF))
        #expect(desktop.log.contains("scene.yaml:4:12: error: unknown key 'flil'"))

        try desktop.folder.write(Self.scene.replacing("#ffff00", with: "#00ffff"), to: "draft")
        try desktop.folder.tool("mv", "draft", "scene.yaml")
        #expect(try desktop.shows(0x00FFFF, atX: rim, y: 200))

        try desktop.input("key r")
        #expect(try desktop.shows(0x00FF00, atX: 350, y: 250))

        #expect(try lamina.fallsAsleep())
        try desktop.input("key ctrl+q")
        #expect(eventually { !lamina.isRunning })
        #expect(lamina.terminationStatus == 0)
    }

    @Test func aDroppedFileOpens() throws {
        let desktop = try Desktop(.x11)
        try desktop.folder.write(Self.scene)
        try desktop.folder.write("{size: [400, 300], background: '#ff00ff'}", to: "é b.yaml")
        try desktop.play("--bare", "scene.yaml")
        try #require(try desktop.shows(0x00FF00, atX: 350, y: 250))
        try desktop.drop("é b.yaml")
        #expect(try desktop.shows(0xFF00FF))
    }

    @Test(arguments: [Desktop.Kind.x11, .wayland])
    func aLostDisplayIsReportedAndLeavesTheRecordingWhole(kind: Desktop.Kind) throws {
        let desktop = try Desktop(kind)
        try desktop.folder.write(Self.scene)
        let lamina = try desktop.play("--bare", "scene.yaml", "--record", "take.yaml")
        try #require(try desktop.shows(0x00FF00, atX: 350, y: 250))
        try desktop.click(color: 0x00FF00)
        try #require(try desktop.shows(0xFFFF00))
        // Timing decides whether a write to the dead connection raises this signal, so the test always sends it.
        kill(lamina.processIdentifier, SIGPIPE)
        desktop.unplug()
        try #require(eventually { !lamina.isRunning })
        #expect(lamina.terminationStatus == 1, "\(desktop.log)")
        #expect(desktop.log.contains("the connection to the display was lost"), "\(desktop.log)")
        #expect(
            try desktop.folder.lamina("inspect", "scene.yaml", "--script", "take.yaml", "--at", "60s").output.contains(
                "\"detail\"]"))
    }

    /// SDL sends the window's class as it shows the window, and then waits for the compositor's answer.
    @Test func aCompositorThatEndsWhileTheWindowOpensEndsTheProgram() throws {
        let desktop = try Desktop(.wayland)
        try desktop.folder.write(Self.scene)
        let relay = projectRoot.appending(path: "Tests/Support/wayland_relay.py").path
        try desktop.start(["/usr/bin/python3", relay, desktop.folder["relay"], desktop.folder["desktop"], "hang-up"])
        try #require(eventually { desktop.folder.names.contains("relay") })
        let lamina = try desktop.play(
            "--bare", "scene.yaml", environment: ["WAYLAND_DISPLAY": "relay", "SDL_VIDEO_WAYLAND_WMCLASS": "hang-up"])
        try #require(eventually { !lamina.isRunning })
        #expect(lamina.terminationStatus == 1, "\(desktop.log)")
        #expect(desktop.log.contains("the connection to the display was lost"), "\(desktop.log)")
    }

    @Test(arguments: ["scene.yaml", "./link.yaml", "other.yaml", "notes.txt"])
    func aRecordingOverwritesNothingElse(name: String) throws {
        let folder = try Folder()
        for name in ["scene.yaml", "other.yaml", "notes.txt"] { try folder.write(Self.scene, to: name) }
        try folder.tool("ln", "-s", "scene.yaml", "link.yaml")
        let result = try folder.lamina("play", "scene.yaml", "--record", name)
        #expect(result.status == 2)
        #expect(result.errors.contains("would overwrite"))
        #expect(try folder.read(name) == Data(Self.scene.utf8))
    }

    @Test func aRecordingReplacesOnlyAnUneditedRecording() throws {
        let desktop = try Desktop(.x11)
        try desktop.folder.write(Self.scene)
        let lamina = try desktop.play("--bare", "scene.yaml", "--record", "take.yaml")
        try #require(try desktop.shows(0x00FF00, atX: 350, y: 250))
        lamina.interrupt()
        try #require(eventually { !lamina.isRunning })
        #expect(lamina.terminationStatus == 0)
        let text = String(decoding: try desktop.folder.read("take.yaml"), as: UTF8.self)
        let unsealed = "# To replay: lamina play\nlamina: 1\nscripts:\n  recording:\n    - wait: 5ms\n"
        for (contents, isReplaced) in [
            (text, true), (text.replacing("\n", with: "\r\n"), true), (unsealed, true), ("", true),
            (text.replacing("recording", with: "mine"), false), (text + "  other: [pop]\n", false),
            (unsealed + "  other: [pop]\n", false), ("scripts:\n  recording:\n    - wait: 1s\n", false),
        ] {
            try desktop.folder.write(contents, to: "take.yaml")
            // With no display, a call that is right goes on to fail for that.
            let result = try desktop.folder.lamina("play", "scene.yaml", "--record", "take.yaml")
            #expect(result.status == (isReplaced ? 1 : 2), "\(contents)")
            #expect(try desktop.folder.read("take.yaml") == Data(contents.utf8))
        }
    }

    @Test func aDenseDisplayGetsEveryPixelAndAScriptPlays() throws {
        let desktop = try Desktop(.denseWayland)
        try desktop.folder.write(
            Self.scene.replacing(
                "detail: {fill: \"#ffff00\"}",
                with: "detail: {fill: black, layers: [{frame: [100.5, 0, 0.5, 300], fill: white}]}"))
        try desktop.play("--bare", "scene.yaml", "--script", "demo")
        #expect(try eventually { try desktop.screenshot()[(300 * 800 + 200)...].prefix(3) == [0, 0xFFFFFF, 0] })
    }

    @Test func aResizedWindowFitsTheSceneAndFollowsAnImageThatAppears() throws {
        let desktop = try Desktop(.x11)
        try desktop.folder.write("{size: [200, 200], layers: [{image: art/red.svg, width: 100%}]}")
        try desktop.play("--bare", "scene.yaml")
        try #require(eventually { desktop.log.contains("red.svg") })
        try desktop.folder.write(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1' fill='red'/></svg>",
            to: "art/red.svg")
        #expect(try desktop.shows(0xFF0000, y: 300))
        try desktop.input("search --name Lamina windowmove 0 0 windowsize 800 400")
        #expect(try desktop.shows(0xFF0000, atX: 205, y: 5))
        #expect(try desktop.shows(0x18181B, atX: 195, y: 5))
    }
}
