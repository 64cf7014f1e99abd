import Foundation
import LaminaGraphics
import LaminaWindow
import TestSupport
import Testing

/// These tests use the keyboards, scales and touchpads of real desktops. Keys are pressed by their X11 codes, so that
/// the layout decides what they type.
struct DesktopTests {
    private static let scene: String = """
        size: [400, 300]
        state: {ink: "#0000ff"}
        layers:
          - fill: "'#000080' if dark else ink"
            on:
              key:
                "+": {set: {ink: "#000001"}}
                "!": {set: {ink: "#000002"}}
                "#": {set: {ink: "#000003"}}
                ":": {set: {ink: "#000004"}}
                "7": {set: {ink: "#000005"}}
                enter: {set: {ink: "#000006"}}
                left: {set: {ink: "#000007"}}
                "[": {set: {ink: "#000008"}}
                a: {set: {ink: "#000009"}}
                "ж": {set: {ink: "#00000a"}}
        """
    private static let presses: [String: [(keys: String, color: UInt32)]] = [
        // Shift is 50, Num Lock 77, and AltGr 108.
        "us": [
            ("50+21", 1), ("50+10", 2), ("50+12", 3), ("50+47", 4), ("86", 1), ("104", 6), ("83", 7), ("77 key 79", 5),
            ("50+38", 9),
        ],
        "de": [("35", 1), ("51", 3), ("50+60", 4), ("108+17", 8)],
        "ru": [("38", 9), ("47", 10), ("50+15", 4), ("34", 8)],
    ]

    @Test(arguments: [Desktop.Kind.x11, .wayland], ["us", "de", "ru"])
    func keysReachHandlersAndShortcuts(kind: Desktop.Kind, layout: String) throws {
        let desktop = try Desktop(kind, layout: layout)
        try desktop.folder.write(Self.scene)
        let lamina = try desktop.play("--bare", "scene.yaml")
        try #require(try desktop.shows(0x0000FF), "\(desktop.log)")
        try desktop.click(color: 0x0000FF)
        for (keys, color) in Self.presses[layout] ?? [] {
            try desktop.input("key \(keys)")
            try #require(try desktop.shows(color), "\(keys)")
        }
        // These codes are D, and then Ctrl and Q, on an American keyboard.
        try desktop.input("key 40")
        #expect(try desktop.shows(0x000080))
        try desktop.input("key 37+24")
        #expect(eventually { !lamina.isRunning })
    }

    @Test func theZoomOnX11IsTheDesktopsScaleAndNotThePanels() throws {
        // This is the density of a 14-inch panel of 1920 × 1080.
        let desktop = try Desktop(.x11, density: 157)
        try desktop.folder.write("{size: [200, 100], background: '#0000ff'}")
        func opens(_ option: String = "--bare", environment: [String: String] = [:], atWidth width: Int) throws -> Bool
        {
            let lamina = try desktop.play("--bare", "scene.yaml", option, environment: environment)
            defer { lamina.terminate() }
            return try eventually { try desktop.screenshot(x: 0..<800, y: 300..<301).count { $0 != 0 } == width }
        }
        #expect(try opens(atWidth: 200))
        try desktop.setResources("Xft.antialias:\t1\nXft.dpi:\t144\n")
        #expect(try opens(atWidth: 300))
        #expect(try opens(environment: ["LAMINA_ZOOM": "3"], atWidth: 600))
        #expect(try opens("--zoom=2", environment: ["LAMINA_ZOOM": "3"], atWidth: 400))
        #expect(try desktop.folder.lamina("play", "scene.yaml", environment: ["LAMINA_ZOOM": "big"]).status == 2)
    }

    @Test func aTouchpadOnWaylandScrollsPointForPoint() {
        var scrolling = WaylandScrollNormalizer()
        /// SDL divides Wayland's 256ths of a point by ten, in single precision.
        func points(sliding travel: Float, at clock: Double) -> Double {
            scrolling.notches(for: Point(0, Double(travel / 10)), clock: clock).y * 60
        }
        #expect(isNear(points(sliding: 301 / 256, at: 1), 301 / 256))
        #expect(isNear(points(sliding: 10, at: 1.01), 10))
        // These are a notch, and an eighth of one from a fine wheel.
        #expect(scrolling.notches(for: Point(0, -1), clock: 2) == Point(0, -1))
        #expect(scrolling.notches(for: Point(0, 0.125), clock: 2.01) == Point(0, 0.125))
    }
}
