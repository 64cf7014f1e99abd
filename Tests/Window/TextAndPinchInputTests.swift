import Foundation
import LaminaCompositor
import LaminaGraphics
import LaminaPlayground
import LaminaWindow
import TestSupport
import Testing

/// These tests cover typing and pinching. In the window the scene is bare, at twice its size.
struct TextAndPinchInputTests {
    private static let scene: String = """
        size: [400, 300]
        state: {name: "", scale: 1, turn: 0, sent: 0}
        layers:
          - {fill: "'#000080' if dark else '#0000ff'", on: {pinch: {set: {scale: event.scale, turn: event.rotation}}}}
          - {id: field, input: name, frame: [0, 0, 400, 40], fill: "'#00ff00' if focused else white", on: {submit: {set: {sent: sent + 1}}}}
          - {frame: [0, 290, 100 * scale, 10], fill: "#ff0000"}
          - {frame: [0, 280, 100 * sent, 10], fill: "#ffff00"}
          - {frame: [0, 270, 100, 10], fill: "'#00ffff' if name == '' else '#ff00ff'"}
        """

    private func open(_ kind: Desktop.Kind, layout: String = "us") throws -> (Desktop, Process) {
        let desktop = try Desktop(kind, layout: layout)
        try desktop.folder.write(Self.scene)
        let lamina = try desktop.play("scene.yaml", "--bare", "--record", "take.yaml")
        try #require(try desktop.shows(0x0000FF), "\(desktop.log)")
        return (desktop, lamina)
    }

    /// Quits the program, and returns a state value at the end of a replay of its recording.
    private func state(_ name: String, on desktop: Desktop, after lamina: Process) throws -> Any? {
        lamina.terminate()
        try #require(eventually { !lamina.isRunning })
        let result = try desktop.folder.lamina("inspect", "scene.yaml", "--script", "take.yaml", "--at", "900s")
        let json = try JSONSerialization.jsonObject(with: result.bytes) as? [String: Any]
        return (json?["state"] as? [String: Any])?[name]
    }

    @Test func aFieldTakesDeadKeysAndTheClipboardAndIsRecordedAsText() throws {
        let (desktop, lamina) = try open(.wayland, layout: "de")
        try desktop.click(color: 0xFFFFFF)
        try #require(try desktop.shows(0x00FF00, atX: 790, y: 4))
        // D, R and the space would be shortcuts. 21 is the acute accent, 47 is ö, and the rest spell ${.
        try desktop.input("key d r space 21 e 47 50+13 108+16 x BackSpace")
        // The third bar is cyan while the field is empty, and magenta while it is not.
        for (keys, color) in [("ctrl+a", 0xFF00FF), ("ctrl+x", 0x00FFFF), ("ctrl+v", 0xFF00FF)] as [(String, UInt32)] {
            try desktop.input("key \(keys)")
            try #require(try desktop.shows(color, atX: 100, y: 550), "\(keys)")
        }
        try desktop.input("key ctrl+v Return")
        try #require(try desktop.shows(0xFFFF00, atX: 100, y: 570))
        #expect(try desktop.shows(0x0000FF))
        try desktop.input("key Escape d")
        #expect(try desktop.shows(0x000080))
        #expect(try state("name", on: desktop, after: lamina) as? String == "dr éö${dr éö${")
    }

    @Test func altAndTheWheelGiveTwoFingers() throws {
        let (desktop, lamina) = try open(.wayland)
        func showsScale(about scale: Double) throws -> Bool {
            try eventually {
                isNear(
                    Double(try desktop.screenshot(x: 0..<800, y: 590..<591).count { $0 == 0xFF0000 }), scale * 200,
                    within: 4)
            }
        }
        let center = (x: Desktop.size.width / 2, y: Desktop.size.height / 2)
        try desktop.movePointer(toX: center.x + 100, y: center.y)
        try desktop.input("keydown ctrl click 4 keyup ctrl")
        #expect(try showsScale(about: 1.2))
        // The second finger mirrors the pointer about the centre, so this doubles the distance and makes a quarter
        // turn.
        try desktop.input("keydown alt mousedown 1")
        try desktop.movePointer(toX: center.x, y: center.y + 200)
        try desktop.input("mouseup 1 keyup alt")
        #expect(try showsScale(about: 2))
        #expect(isNear(try state("turn", on: desktop, after: lamina) as? Double, 90, within: 1))
    }

    /// No display without hardware has a touch screen, so this begins behind SDL.
    @Test func twoOfTheFingersOnATouchScreenPinch() throws {
        let folder = try Folder()
        let live = LiveScene(LiveScene.Settings(path: try folder.write(Self.scene)))
        live.load()
        let playground = Playground(live, in: HostEnvironment(options: Compositor.Options()) { _ in })
        playground.isBare = true
        _ = playground.draw(in: Viewport(pixels: Size(400, 300), density: 1), clock: 0)
        playground.begin { 0 }
        _ = playground.handle(.down(Point(150, 150), isShifted: false), clock: 0.1)
        var screen = PinchFingerFilter()
        let moves: [(Int64, Point?)] = [
            (7, Point(150, 150)), (8, Point(250, 150)), (9, Point(5, 99)), (8, Point(150, 300)), (8, nil),
            (7, Point(0, 99)), (9, Point(9, 99)),
        ]
        for (finger, position) in moves {
            if let points = screen.move(finger, to: position) { _ = playground.handle(.fingers(points), clock: 0.2) }
        }
        let state = live.simulation?.inspect()["state"]
        #expect([state?["scale"]?.number, state?["turn"]?.number] == [1.5, 90])
        #expect(live.simulation?.pinch == nil)
    }
}
