import Foundation
import TestSupport
import Testing

/// Tuning with a real pointer in a window of 800 × 600. The scene lies at its own size, from (50, 66).
struct TuningTests {
    private static let scene: String = """
        size: [400, 300]
        state: {far: false, wide: {value: 20, range: [0, 200]}}
        layers:
          - id: box  # the one that moves
            radius: 0
            fill: "#00ff00"
            frame: [300 if far else 0, 20, 100, 60]
            motion: {duration: 1000ms, curve: linear}
            on: {tap: {set: {far: true}}}
          - {frame: [0, 200, wide, 20], fill: "#0000ff"}

        """
    private static let handle: UInt32 = 0xFF7AB2

    private let desktop: Desktop

    init() throws {
        desktop = try Desktop(.wayland)
        try desktop.folder.write(Self.scene)
    }

    private func open(_ option: String = "--appearance=light") throws {
        try desktop.play("scene.yaml", option)
        try #require(try desktop.shows(0x00FF00, atX: 100, y: 110), "\(desktop.log)")
    }

    /// Loops a tap. The view then shows 2.55 s over 764 points from x = 18, with the bar from about 170 to 470.
    private func tapAndLoop() throws {
        try desktop.input("sleep 0.4 mousemove 100 110 sleep 0.1 click 1 mousemove 480 400")
        try #require(try desktop.shows(0x00FF00, atX: 448, y: 110))
        try desktop.input("key l sleep 0.3")
    }

    private func drag(from start: (x: Int, y: Int), by travel: (x: Int, y: Int), releases: Bool = true) throws {
        try desktop.input("mousemove \(start.x) \(start.y) sleep 0.3 mousedown 1 sleep 0.1")
        try desktop.input(
            "mousemove \(start.x + travel.x) \(start.y + travel.y) sleep 0.2" + (releases ? " mouseup 1" : ""))
    }

    private func click(_ x: Int, _ y: Int) throws {
        try desktop.input("mousemove \(x) \(y) sleep 0.3 click 1 sleep 0.3")
    }

    private var text: String { String(decoding: (try? desktop.folder.read("scene.yaml")) ?? Data(), as: UTF8.self) }

    /// What the scene's file comes to have at the place of a part of it, with all else as it was.
    private func written(for part: String, as pattern: some RegexComponent) throws -> String {
        let sides = Self.scene.components(separatedBy: part)
        var middle: String { String(text.dropFirst(sides[0].count).dropLast(sides[1].count)) }
        try #require(eventually { middle.wholeMatch(of: pattern) != nil }, "\(text) \(desktop.log)")
        #expect(text == sides[0] + middle + sides[1])
        return middle
    }

    private func expect(_ part: String, toBecome new: String) throws {
        try #require(eventually { text == Self.scene.replacing(part, with: new) }, "\(text) \(desktop.log)")
    }

    /// The middle of the leftmost handle in the picture.
    private func findHandle() throws -> (x: Int, y: Int) {
        var found: [(x: Int, y: Int)] = []
        try #require(
            try eventually {
                let pixels = try desktop.screenshot(x: 500..<800, y: 150..<340)
                found = pixels.indices.filter { pixels[$0] == Self.handle }.map { (500 + $0 % 300, 150 + $0 / 300) }
                return !found.isEmpty
            })
        let left = try #require(found.min { $0.x < $1.x })
        return (left.x + 3, left.y + 1)
    }

    @Test func aBarIsDraggedByItsBodyAndByItsEnd() throws {
        try open()
        try tapAndLoop()
        try drag(from: (300, 515), by: (60, 0))
        let delayed = try written(for: "linear", as: /linear, delay: (190|200|210)ms/)
        try desktop.input("key ctrl+z")
        try #require(eventually { text == Self.scene })
        try desktop.input("key ctrl+shift+z")
        #expect(try written(for: "linear", as: /linear.+/) == delayed)
        try desktop.input("key z sleep 0.5")
        let row = try desktop.screenshot(x: 0..<800, y: 507..<508)
        let end = try #require(
            row.lastIndex(of: 0xF2F2F7).flatMap { row[..<($0 - 2)].allSatisfy { $0 != 0xF2F2F7 } ? nil : $0 })
        try drag(from: (min(end, 468), 515), by: (-150, 0))
        _ = try written(for: "1000ms", as: /(4[89]0|5[012]0)ms/)
    }

    @Test func aCurveIsTriedAsItIsDraggedAndWrittenOnRelease() throws {
        try open()
        try tapAndLoop()
        try click(300, 515)
        // Half way through the motion, where the box's left edge is at about 150.
        try desktop.input("mousemove 320 483 sleep 0.2 click 1 sleep 0.2 mousemove 480 400")
        func edge(isIn range: ClosedRange<Int>) throws -> Bool {
            try eventually {
                try desktop.screenshot(x: 50..<450, y: 110..<111).firstIndex(of: 0x00FF00).map(range.contains) == true
            }
        }
        try #require(try edge(isIn: 135...165))
        try drag(from: findHandle(), by: (0, -60), releases: false)
        #expect(try edge(isIn: 195...280))
        #expect(text == Self.scene)
        try desktop.input("mouseup 1")
        _ = try written(for: "linear", as: /\[0, 0\.\d+, 1, 1\]/)
        try desktop.input("key c")
        #expect(try edge(isIn: 135...165))
        try desktop.input("key c")
        #expect(try edge(isIn: 195...280))

        try click(615, 144)
        try expect("duration: 1000ms, curve: linear", toBecome: "spring: {duration: 1s, bounce: 0.15}")
        try desktop.input("sleep 0.5")
        try drag(from: findHandle(), by: (0, -20))
        _ = try written(for: "duration: 1000ms, curve: linear", as: /spring: \{duration: 1s, bounce: 0\.[3-5]\d?\}/)
    }

    @Test func aStepOfASequenceIsDraggedIntoAnOverlap() throws {
        let steps = "sequences: {go: [{to: {box: {x: 150}}, duration: 0.5s}, {to: {box: {x: 300}}, duration: 0.5s}]}\n"
        let scene = Self.scene.replacing("{set: {far: true}}", with: "{play: go}") + steps
        try desktop.folder.write(scene)
        try open()
        try tapAndLoop()
        try drag(from: (400, 515), by: (-60, 0))
        try #require(eventually { text != scene }, "\(desktop.log)")
        #expect(text.replacing(/, overlap: 0\.(19|2|21)s\}\]/, with: "}]") == scene)
    }

    @Test func theInspectorDragsTypesAndPicks() throws {
        try open()
        try desktop.input("key slash sleep 0.2 type box")
        try desktop.input("key Return")
        try click(560, 210)
        try drag(from: (750, 146), by: (12, 0))
        try expect("radius: 0", toBecome: "radius: 12")
        try click(750, 146)
        try desktop.input("type 0")
        try desktop.input("key Return")
        try #require(eventually { text == Self.scene })
        try click(772, 169)
        // The square's bottom edge is black.
        try drag(from: (700, 220), by: (0, 100))
        try expect("#00ff00", toBecome: "#000000")
        #expect(try desktop.shows(0x000000, atX: 100, y: 110))
    }

    @Test func aKnobIsKeptUnlessTheFileIsReadOnly() throws {
        try open()
        try drag(from: (640, 118), by: (150, 0))
        try #require(try desktop.shows(0x0000FF, atX: 248, y: 276))
        try desktop.folder.tool("chmod", "a-w", "scene.yaml")
        try click(596, 118)
        #expect(eventually { desktop.log.contains("'scene.yaml' is read-only") })
        try desktop.folder.tool("chmod", "u+w", "scene.yaml")
        try click(596, 118)
        try expect("value: 20", toBecome: "value: 200")
    }

    @Test func aRecordingPlaysBesideTheSceneWithAnOffset() throws {
        try desktop.folder.python(
            """
            from PIL import Image
            red, magenta = (Image.new("RGB", (40, 30), color) for color in ("#ff0000", "#ff00ff"))
            red.save("app.gif", save_all=True, append_images=[magenta], duration=[500, 3000])
            """)
        try desktop.play("scene.yaml", "--beside", "app.gif")
        try #require(try desktop.shows(0xFF00FF, atX: 370, y: 216), "\(desktop.log)")
        try desktop.input("mousemove 480 400 key space key Home")
        #expect(try desktop.shows(0xFF0000, atX: 370, y: 216))
        // 4 s take 764 points, so this makes it begin a second sooner.
        try drag(from: (400, 515), by: (-191, 0))
        #expect(try desktop.shows(0xFF00FF, atX: 370, y: 216))
        try desktop.input("key a")
        #expect(try eventually { try [0xFF7FFF, 0xFF80FF].contains(desktop.screenshot()[216 * 800 + 250]) })
    }
}
