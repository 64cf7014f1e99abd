import Foundation
import LaminaGraphics
import LaminaModel
import LaminaPlayground
import TestSupport
import Testing

/// These tests use the playground's timeline, knobs, overlays and exports without a window.
struct PlaygroundTests {
    private func open(configure: (Playground, Folder) -> Void = { _, _ in }) throws -> PlaygroundDriver {
        let driver = try PlaygroundDriver(playgroundScene, configure: configure)
        try #require(driver.shows(0x00FF00, at: driver.layer("home/button")), "\(driver.log)")
        return driver
    }

    /// Pushes a screen, loops that push, and pauses at the start of the loop, which is 250 ms before the press.
    private func openWithLoopedPush() throws -> PlaygroundDriver {
        let driver = try open()
        driver.advance(by: 0.4)
        driver.click(try driver.layer("home/button"))
        driver.leave()
        try #require(driver.shows(0xFFFF00, atX: 2, y: 234))
        driver.press("l", "space", "home")
        try #require(driver.shows(0x0000FF, atX: 395, y: 234))
        return driver
    }

    @Test func scrubbingSteppingAndEditingInALoop() throws {
        let driver = try openWithLoopedPush()
        // The drag ends half way through the push.
        driver.drag(from: try driver.ruler(secondsIntoLoop: 0.35), by: try driver.translation(seconds: 0.4))
        #expect(driver.showsEdge(of: 0xFFFF00, in: 185...215, y: 234))
        driver.press("home")
        driver.press("right", "right", "right", "right", shift: true)
        driver.press("right", "right", "right", "right", "right", "right", "left")
        #expect(driver.showsEdge(of: 0xFFFF00, in: 190...215, y: 234))

        // The edit moves the button from under the tap, and makes the push twice as slow.
        let edited = playgroundScene.replacing("[20, 20, 100, 60]", with: "[280, 130, 100, 60]").replacing(
            "1s", with: "2s")
        try driver.folder.write(edited.replacing("#ffff00", with: "#ff00ff"))
        #expect(driver.showsEdge(of: 0xFF00FF, in: 295...308, y: 234))
        // The loop has grown with the push: it plays to the end, and then starts again.
        driver.press("space")
        #expect(driver.showsEdge(of: 0xFF00FF, in: 0...1, y: 234))
        #expect(driver.shows(0x0000FF, atX: 250, y: 234))
    }

    @Test func aRecordingReplaysToTheFramesThatWereShown() throws {
        let driver = try open { playground, folder in playground.recordingPath = folder["take.yaml"] }
        let puck = try driver.layer("home/puck")
        driver.mouseDown(at: puck)
        for translation in [Point(10, 24), Point(-10, 84), Point(-50, 134)] {
            driver.advance(by: 0.03)
            driver.move(to: puck + translation)
        }
        driver.mouseUp()
        driver.mouseDown(at: try driver.layer("home/button", at: Point(0.3, 0.41)))
        driver.advance(by: 0.07)
        driver.mouseUp()
        driver.leave()
        driver.advance(by: 0.4)
        driver.press("space")
        driver.advance(by: 0.3)
        // These rows lie between the scene's rounded corners.
        let shown = (10..<290).flatMap { driver.row(from: driver.scenePoint(0, Double($0)), count: 400) }
        try #require(driver.playground.close())
        let text = String(decoding: try driver.folder.read("take.yaml"), as: UTF8.self)
        #expect(text.contains("- {tap: button, at: [30%, 41%], hold: "), "\(text)")
        #expect(text.contains("from: puck"), "\(text)")
        let end = text.matches(of: /(\d+)ms/).reduce(0) { $0 + (Int($1.1) ?? 0) }
        let frame = [UInt8](
            try driver.folder.tool(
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

    @Test func theExportSheetWritesTheLoopAsVectors() throws {
        let driver = try openWithLoopedPush()
        driver.press("g", "escape", "g", "s", "g", "a", "g")
        try driver.click(.button("For an app"))
        try driver.click(.button("Write it"))
        try #require(driver.playground.close())
        #expect(
            driver.folder.names.filter { $0.hasPrefix("scene-") } == ["scene-1.json", "scene-1.lottie", "scene-1.svg"])
        let facts = try driver.folder.python(
            """
            import json
            lottie = json.load(open("scene-1.json"))
            print(round(lottie["op"] / lottie["fr"], 1), [m["cm"] for m in lottie["markers"]], 'id="detail"' in open("scene-1.svg").read())
            """)
        #expect(facts == "1.7 ['press'] True\n")
    }

    @Test func anExportFromTheWindowNamesEachLoss() throws {
        let driver = try PlaygroundDriver(
            """
            size: [200, 100]
            layers:
              - {id: pane, frame: [10, 10, 60, 60], radius: 20, glass: true}
              - {id: tint, frame: [100, 10, 60, 60], fill: red, blend: multiply}
            """)
        driver.advance(by: 0.2)
        driver.press("g", "l")
        try #require(driver.playground.close())
        #expect(driver.log.contains("'pane' has"), "\(driver.log)")
        #expect(driver.log.contains("'tint' has"), "\(driver.log)")
    }

    @Test func keysWriteTheLoopTheFrameAndTheScript() throws {
        let driver = try openWithLoopedPush()
        driver.press("p", "g", "g", "w")
        try #require(driver.playground.close())
        let facts = try driver.folder.python(
            """
            from PIL import Image, ImageSequence
            still, film = Image.open("scene-1.png").convert("RGB"), Image.open("scene-1.gif")
            frames = [(frame.convert("RGB").getpixel((5, 290)), frame.info["duration"]) for frame in ImageSequence.Iterator(film)]
            print(still.size, still.getpixel((50, 50)), film.size, frames[0][0], frames[-1][0], round(sum(f[1] for f in frames), -2))
            """)
        #expect(facts == "(400, 300) (0, 255, 0) (400, 300) (0, 0, 255) (255, 255, 0) 1700\n")
        let replayed = try driver.folder.lamina(
            "inspect", "scene.yaml", "--script", "scene-1.script.yaml", "--at", "60s")
        #expect(replayed.output.contains(#"["home", "detail"]"#))
    }

    @Test func thePlatformKeyGoesThroughThePlatforms() throws {
        let driver = try open()
        let platforms = (0..<3).map { _ in
            driver.press("x")
            return driver.playground.live.simulation?.scene.settings.platform.rawValue
        }
        #expect(platforms == ["ios26", "android", "ios"])
    }

    @Test func keysGoThroughTheOtherSettings() throws {
        let driver = try open()
        let ownSize = driver.playground.live.simulation?.scene.size
        for key in ["6", "6", "7", "8", "8", "9"] { driver.press(key) }
        let scene = try #require(driver.playground.live.simulation?.scene)
        #expect(SceneSettings.Key.allCases.map { scene.settings[$0] } == ["ios", "iphone-se", "rtl", "1.5", "true"])
        #expect(scene.size == Size(375, 667))
        for _ in 0..<5 { driver.press("6") }
        #expect(driver.playground.live.simulation?.scene.size == ownSize)
    }

    @Test func knobsAndTheAppearanceAndSizeKeysChangeTheScene() throws {
        let driver = try open()
        try driver.click(.knob("warm"))
        #expect(driver.shows(0xFF8000, atX: 250, y: 234))
        // The slider's far end is 200.
        let slider = try driver.area(of: .knob("width"))
        driver.drag(from: slider.center, by: Point(slider.size.x, 0))
        #expect(driver.shows(0xFF0000, atX: 219, y: 110))
        #expect(driver.shows(0xFF8000, atX: 220, y: 110))
        // The swatch opens the picker, whose square is black along its bottom edge.
        try driver.click(.swatch("ink"))
        let square = try driver.area(of: .knob("ink"))
        driver.click(Point(square.center.x, square.maximum.y - 1))
        #expect(driver.shows(0x000000, atX: 150, y: 110))
        driver.press("d")
        #expect(driver.shows(0x000080, atX: 350, y: 234))
        // A phone is narrower and taller than this scene, and the bare scene reaches the window's bottom edge.
        let frame = driver.sceneFrame
        driver.press("s")
        #expect(driver.shows(0x18181B, at: frame.minimum + Point(50, 234)))
        #expect(driver.shows(0x000080, at: Point(frame.center.x, frame.maximum.y + 34)))
        driver.press("b")
        #expect(driver.shows(0x000080, at: Point(400, 590)))
    }

    @Test func onionSkinTrailsAndDamageShowWhatMoves() throws {
        let driver = try openWithLoopedPush()
        driver.press("right", "right", "right", "right", shift: true)
        try #require(driver.showsEdge(of: 0xFFFF00, in: 220...245, y: 234))
        func row() -> [UInt32] { driver.row(from: driver.scenePoint(10, 234), count: 380) }
        // A band has at least three pixels of one colour. Each screen makes one, and so does each ghost, though the
        // first ghost's may be too thin to count.
        func bandCount() -> Int { Dictionary(grouping: row(), by: \.self).count { $1.count >= 3 } }
        driver.press("o")
        #expect(driver.advance { (5...6).contains(bandCount()) })
        // The trail shows where the centre of the incoming screen has passed.
        driver.press("o", "t")
        #expect(
            driver.advance {
                bandCount() == 2 && driver.row(from: driver.scenePoint(420, 150), count: 30).contains(0xFF7AB2)
            })
        driver.press("t", "m", "4", "space")
        #expect(driver.advance { row().count { $0 != 0xFFFF00 && $0 != 0x0000FF } > 8 })
    }
}
