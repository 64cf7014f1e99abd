import Foundation
import LaminaGraphics
import LaminaMedia
import LaminaPlayground
import TestSupport
import Testing

/// These tests edit a scene's file through the timeline, the timing editor, the inspector and the knobs.
struct VisualEditingTests {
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

    private func open(_ source: String = scene) throws -> PlaygroundDriver {
        let driver = try PlaygroundDriver(source)
        try #require(driver.shows(0x00FF00, atX: 50, y: 44), "\(driver.log)")
        return driver
    }

    /// Taps the box and loops its motion. The loop starts 250 ms before the tap.
    private func openWithLoopedTap(_ source: String = scene) throws -> PlaygroundDriver {
        let driver = try open(source)
        driver.advance(by: 0.4)
        driver.click(try driver.layer("box"))
        driver.leave()
        try #require(driver.shows(0x00FF00, atX: 398, y: 44))
        driver.press("l")
        driver.advance(by: 0.3)
        return driver
    }

    /// Returns the text that has replaced `original` in the scene's file, and expects all else to be unchanged.
    @discardableResult
    private func replacement(of original: String, matching pattern: some RegexComponent, in driver: PlaygroundDriver)
        throws -> String
    {
        let sides = Self.scene.components(separatedBy: original)
        let middle = String(driver.source.dropFirst(sides[0].count).dropLast(sides[1].count))
        try #require(middle.wholeMatch(of: pattern) != nil, "\(driver.source) \(driver.log)")
        #expect(driver.source == sides[0] + middle + sides[1])
        return middle
    }

    @Test func aBarIsDraggedByItsBodyAndByItsEnd() throws {
        let driver = try openWithLoopedTap()
        driver.drag(from: try driver.area(of: .bar).center, by: try driver.translation(seconds: 0.2))
        let delayed = try replacement(of: "linear", matching: /linear, delay: (190|200|210)ms/, in: driver)
        driver.press("z", control: true)
        try #require(driver.source == Self.scene)
        driver.press("z", control: true, shift: true)
        #expect(try replacement(of: "linear", matching: /linear.+/, in: driver) == delayed)
        driver.press("z")
        driver.advance(by: 0.5)
        // The bar is still selected, so it has a light border.
        let bar = try driver.area(of: .bar)
        #expect(driver.row(from: bar.minimum, count: Int(bar.size.x)).count { $0 == 0xF2F2F7 } > 3)
        driver.drag(from: try driver.area(of: .barEnd).center, by: try driver.translation(seconds: -0.5))
        try replacement(of: "1000ms", matching: /(4[89]0|5[012]0)ms/, in: driver)
    }

    @Test func aCurveIsPreviewedDuringADragAndWrittenOnRelease() throws {
        let driver = try openWithLoopedTap()
        try driver.click(.bar)
        // Half way through the motion, the box's left edge is at about 150.
        driver.click(try driver.ruler(secondsIntoLoop: 0.75))
        driver.leave()
        func showsEdge(in range: ClosedRange<Int>) -> Bool { driver.showsEdge(of: 0x00FF00, in: range, y: 44) }
        func handle() throws -> Point {
            driver.leave()
            let center = try driver.area(of: .graphHandle, index: 1).center
            #expect(driver.color(at: center) == 0xFF7AB2)
            return center
        }
        try #require(showsEdge(in: 135...165))
        driver.drag(from: try handle(), by: Point(0, -60), releases: false)
        #expect(showsEdge(in: 195...280))
        #expect(driver.source == Self.scene)
        driver.mouseUp()
        try replacement(of: "linear", matching: /\[0, 0\.\d+, 1, 1\]/, in: driver)
        driver.press("c")
        #expect(showsEdge(in: 135...165))
        driver.press("c")
        #expect(showsEdge(in: 195...280))

        let curve = "duration: 1000ms, curve: linear"
        try driver.click(.chip, index: 1)
        try #require(driver.source == Self.scene.replacing(curve, with: "spring: {duration: 1s, bounce: 0.15}"))
        driver.advance(by: 0.5)
        driver.drag(from: try handle(), by: Point(0, -20))
        try replacement(of: curve, matching: /spring: \{duration: 1s, bounce: 0\.[3-5]\d?\}/, in: driver)
    }

    @Test func aStepOfASequenceIsDraggedIntoAnOverlap() throws {
        let steps = "sequences: {go: [{to: {box: {x: 150}}, duration: 0.5s}, {to: {box: {x: 300}}, duration: 0.5s}]}\n"
        let scene = Self.scene.replacing("{set: {far: true}}", with: "{play: go}") + steps
        let driver = try openWithLoopedTap(scene)
        let secondStep = Point(try driver.ruler(secondsIntoLoop: 1).x, try driver.area(of: .bar).center.y)
        driver.drag(from: secondStep, by: try driver.translation(seconds: -0.2))
        try #require(driver.source != scene, "\(driver.log)")
        #expect(driver.source.replacing(/, overlap: 0\.(19|2|21)s\}\]/, with: "}]") == scene)
    }

    @Test func theInspectorEditsByDraggingTypingAndPicking() throws {
        let driver = try open()
        driver.type("/box")
        driver.press("enter")
        try driver.click(.layerRow)
        driver.drag(from: try driver.area(of: .cell("radius")).center, by: Point(12, 0))
        try #require(driver.source == Self.scene.replacing("radius: 0", with: "radius: 12"), "\(driver.log)")
        try driver.click(.cell("radius"))
        driver.type("0")
        driver.press("enter")
        try #require(driver.source == Self.scene)
        try driver.click(.swatch("fill"))
        // The square's bottom edge is black.
        let square = try driver.area(of: .pickerArea)
        driver.drag(from: square.center, by: Point(0, 100))
        try #require(driver.source == Self.scene.replacing("#00ff00", with: "#000000"), "\(driver.log)")
        #expect(driver.shows(0x000000, atX: 50, y: 44))
    }

    @Test func aPinnedKnobIsSavedUnlessTheFileIsReadOnly() throws {
        let driver = try open()
        let slider = try driver.area(of: .knob("wide"))
        driver.drag(from: slider.center, by: Point(slider.size.x, 0))
        try #require(driver.shows(0x0000FF, atX: 198, y: 210))
        try driver.folder.tool("chmod", "a-w", "scene.yaml")
        try driver.click(.pin)
        #expect(driver.advance { driver.log.contains("scene.yaml' is read-only") }, "\(driver.log)")
        try driver.folder.tool("chmod", "u+w", "scene.yaml")
        try driver.click(.pin)
        #expect(driver.source == Self.scene.replacing("value: 20", with: "value: 200"), "\(driver.log)")
    }

    @Test func aReferenceVideoPlaysBesideTheSceneWithAnOffset() throws {
        let driver = try PlaygroundDriver(Self.scene) { playground, folder in
            try folder.python(
                """
                from PIL import Image
                red, magenta = (Image.new("RGB", (40, 30), color) for color in ("#ff0000", "#ff00ff"))
                red.save("app.gif", save_all=True, append_images=[magenta], duration=[500, 3000])
                """)
            playground.reference = ReferenceVideo(try DecodedVideo(path: folder["app.gif"]), name: "app.gif")
        }
        // The video has the scene's shape, and lies to its right.
        let video = driver.sceneFrame.center + Point(driver.sceneFrame.size.x, 0)
        try #require(driver.shows(0xFF00FF, at: video), "\(driver.log)")
        driver.press("space", "home")
        #expect(driver.shows(0xFF0000, at: video))
        driver.drag(from: try driver.area(of: .referenceLane).center, by: try driver.translation(seconds: -1))
        #expect(driver.shows(0xFF00FF, at: video))
        driver.press("a")
        #expect(driver.advance { [0xFF7FFF, 0xFF80FF].contains(driver.color(at: driver.sceneFrame.center)) })
    }
}
