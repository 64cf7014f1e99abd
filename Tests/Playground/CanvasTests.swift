import Foundation
import LaminaGraphics
import LaminaInspection
import LaminaPlayground
import LaminaRuntime
import TestSupport
import Testing

/// These tests move, resize, turn and round layers on the canvas, and read what that writes.
struct CanvasTests {
    private static let heading: String = "size: [400, 300]\ntokens: {pad: 40}\nstate: {far: false}\nlayers:\n"

    /// Opens a scene with these layers, and selects the layer `a`.
    private func open(_ layers: String, at anchor: Point = Point(0.5, 0.5)) throws -> PlaygroundDriver {
        let driver = try PlaygroundDriver(Self.heading + layers + "\n")
        driver.press("i")
        driver.click(try driver.layer("a", at: anchor))
        return driver
    }

    private func layers(of driver: PlaygroundDriver) -> String {
        String(driver.source.dropFirst(Self.heading.count).dropLast())
    }

    @Test(arguments: [
        (
            CanvasHandle.body, "frame: [100% - 300, 60 if far else 70, 120, 80]", Point(13, 17),
            "frame: [100% - 287, 60 if far else 87, 120, 80]"
        ),
        (.body, "frame: [9 if far else 50, 50, 120, 80]", Point(88, 0), "frame: [9 if far else center, 50, 120, 80]"),
        (.body, "width: 120, height: 80", Point(21, 0), "width: 120, height: 80, x: 21"),
        (.resize(side: Point(1, 1)), "frame: [50, 50, 120, 80]", Point(12, 9), "frame: [50, 50, 132, 89]"),
        (
            .resize(side: Point(-1, 0)), "frame: [50, 50, 100% - 280, 80]", Point(12, 9),
            "frame: [62, 50, 100% - 292, 80]"
        ),
        (.resize(side: Point(1, 0)), "frame: [center, 50, 120, 80]", Point(12, 0), "frame: [center, 50, 144, 80]"),
        (
            .resize(side: Point(0, -1)), "frame: [50, 100% - self.height - 9, 120, 80]", Point(0, -12),
            "frame: [50, 100% - self.height - 9, 120, 92]"
        ),
        // The layer's right edge faces down, and its left edge stays where it is.
        (
            .resize(side: Point(1, 0)), "frame: [50, 90, 120, 80], rotate: 90", Point(0, 20),
            "frame: [40, 100, 140, 80], rotate: 90"
        ),
        (
            .radius(corner: 2), "frame: [50, 50, 120, 80], radius: [1, 2, 3, 4]", Point(-10, -10),
            "frame: [50, 50, 120, 80], radius: [1, 2, 13, 4]"
        ),
        (.rotation, "frame: [50, 50, 120, 80]", Point(62, 62), "frame: [50, 50, 120, 80], rotate: 90"),
    ])
    func aHandleChangesTheNumbersInEffect(handle: CanvasHandle, before: String, travel: Point, after: String) throws {
        let driver = try open("- {id: a, fill: red, \(before)}")
        try driver.drag(handle, of: "a", by: travel, releases: false)
        let shown = try driver.bounds(of: "a")
        #expect(layers(of: driver).contains(before))
        driver.mouseUp()
        #expect(layers(of: driver) == "- {id: a, fill: red, \(after)}", "\(driver.log)")
        #expect(try driver.bounds(of: "a") == shown)
        driver.press("z")
        #expect(layers(of: driver).contains(before))
    }

    @Test(arguments: ["", "text: Hi, "])
    func aLayerFollowsThePointerFromRightToLeft(parentContent: String) throws {
        let layers =
            "- {\(parentContent)layers: [{id: a, fill: red, frame: [50, 50, 110, 80]}], frame: [0, 0, 400, 300]}"
        let driver = try open(layers + "\ndirection: rtl")
        try driver.drag(.body, of: "a", by: Point(-13, 7))
        #expect(driver.source.contains("frame: [63, 57, 110, 80]"), "\(driver.source)")
    }

    @Test func aMoveSnapsUnlessControlIsHeldAndShiftKeepsItStraight() throws {
        let cases: [(Modifiers, String)] = [
            (Modifiers(), "[90, 70,"), (Modifiers(isControlDown: true), "[87, 69,"),
            (Modifiers(isShiftDown: true), "[90, 50,"),
        ]
        for (modifiers, expected) in cases {
            let driver = try open(
                "- {id: a, fill: red, frame: [50, 50, 110, 80]}\n- {fill: blue, frame: [300, 70, 9, 9]}")
            driver.hold(modifiers)
            try driver.drag(.body, of: "a", by: Point(37, 19))
            #expect(layers(of: driver).contains(expected), "\(layers(of: driver))")
        }
    }

    @Test func altLeavesATokenAloneAndEscapeCancels() throws {
        let driver = try open("- {id: a, fill: red, frame: [pad, 50, 110, 80]}")
        try driver.drag(.body, of: "a", by: Point(11, 0), releases: false)
        driver.press("escape")
        driver.mouseUp()
        #expect(try driver.bounds(of: "a").minimum.x == 40)
        try driver.drag(.body, of: "a", by: Point(11, 0))
        #expect(driver.source.contains("{pad: 51}") && driver.source.contains("[pad, 50"))
        driver.hold(Modifiers(isAltDown: true))
        try driver.drag(.body, of: "a", by: Point(11, 0))
        #expect(driver.source.contains("{pad: 51}") && driver.source.contains("[62, 50"))
    }

    @Test(arguments: [30, 44, 53, 72, 160], [Point(4, 4), Point(-9, -9), Point(9, -9)])
    func aPressNearTheMiddleOfACircleMovesIt(diameter: Int, offset: Point) throws {
        let driver = try open(
            "- {id: a, fill: red, frame: [50, 50, \(diameter), \(diameter)], radius: \(diameter / 2)}")
        driver.hold(Modifiers(isControlDown: true))
        let start = try driver.layer("a") + offset * min(Double(diameter) / 44, 1)
        driver.move(to: start)
        driver.drag(from: start, by: Point(21, 0))
        #expect(layers(of: driver).contains("[71, 50, \(diameter), \(diameter)], radius: \(diameter / 2)}"))
    }

    @Test(arguments: [(Point(0.5, 0.5), "[71, 50, 200"), (Point(0.5, 0.03), "[21, 0, 200")])
    func aPathWithoutAFillIsSelectedOnlyNearItsLine(anchor: Point, moved: String) throws {
        let line = "{frame: [0, 0, 200, 200], path: M0 2H200V200, stroke: {width: 2, color: black}}"
        let driver = try open("- {id: a, fill: red, frame: [50, 50, 200, 200], layers: [\(line)]}", at: anchor)
        driver.hold(Modifiers(isControlDown: true))
        driver.drag(from: try driver.layer("a"), by: Point(21, 0))
        #expect(layers(of: driver).contains(moved), "\(layers(of: driver))")
    }

    @Test func aRunOfArrowKeysIsOneEdit() throws {
        let driver = try open("- {id: a, fill: red, frame: [50, 50, 110, 80]}")
        driver.press("right", "right", "up")
        driver.press("down", shift: true)
        driver.advance(by: 0.5)
        #expect(layers(of: driver).contains("[52, 59,"))
        driver.press("z")
        #expect(layers(of: driver).contains("[50, 50,"))
    }

    @Test func aLayoutIsReorderedAndSpaced() throws {
        let column = "- id: a\n  layout: column\n  padding: [20, 30]\n  fill: red\n  layers:\n"
        let rows = ["blue", "green", "gold"].map { "  - {width: 100, height: 40, fill: \($0)}" }
        let driver = try open(column + rows.joined(separator: "\n"), at: Point(0.1, 0.3))
        try driver.drag(.gap(.vertical), of: "a", by: Point(0, 6))
        try driver.drag(.padding(side: 3), of: "a", by: Point(5, 0))
        driver.click(driver.scenePoint(60, 35))
        driver.drag(from: driver.scenePoint(60, 35), by: driver.scenePoint(60, 130) - driver.scenePoint(60, 35))
        let spaced = "- id: a\n  layout: column\n  padding: [20, 35]\n  fill: red\n  gap: 6\n  layers:\n"
        #expect(layers(of: driver) == spaced + [1, 2, 0].map { rows[$0] }.joined(separator: "\n"))
        // The layer is still selected in its new place.
        driver.press("up")
        #expect(layers(of: driver) == spaced + [1, 0, 2].map { rows[$0] }.joined(separator: "\n"))
    }

    @Test func aHandleThatCanWriteNothingSaysWhy() throws {
        let source = "- {layout: row, width: 300, layers: [{id: a, grow: 1, height: 80, fill: red}]}"
        let driver = try open(source)
        let edge = try driver.area(of: .canvas(.handle(.resize(side: Point(1, 0))))).center
        driver.move(to: edge)
        #expect(driver.playground.canvas?.tooltip?.text == "'grow' gives this layer its width")
        driver.drag(from: edge, by: Point(-30, 0))
        #expect(layers(of: driver) == source && driver.log.contains("'grow' gives"))
    }

    @Test(arguments: [Point(1, 1), Point(0, 1), Point(-1, 1), Point(1, 0)])
    func aHandlesTooltipKeepsClearOfTheSizeBadge(side: Point) throws {
        let driver = try open("- {id: a, fill: red, frame: [100, 50, 110, 80]}")
        try driver.drag(.resize(side: side), of: "a", by: side * 12)
        driver.advance(by: 0.6)
        let tooltip = try #require(driver.playground.canvas?.tooltipFrame)
        let badge = try #require(driver.playground.canvas?.badgeFrame)
        #expect(tooltip.intersection(badge).isEmpty)
    }

    @Test func oneClickMakesAVariantAndADragFillsIt() throws {
        let driver = try open("- id: a\n  fill: red\n  frame: [50, 100% - 250, 110, 80]")
        try driver.click(.canvas(.moreStates))
        try driver.click(.canvas(.newVariant(name: "far", condition: "far")))
        try driver.drag(.body, of: "a", by: Point(61, 13))
        try driver.click(.canvas(.variant(nil)))
        driver.advance(by: 1)
        try driver.drag(.body, of: "a", by: Point(-11, 0))
        let variant = "\n  motion: {spring: smooth}\n  variants:\n    far: {when: far, x: 111, y: 100% - 237}"
        #expect(layers(of: driver) == "- id: a\n  fill: red\n  frame: [39, 100% - 250, 110, 80]" + variant)
        try driver.click(.canvas(.variant("far")))
        driver.advance(by: 0.1)
        #expect((45...105).contains(try driver.bounds(of: "a").minimum.x))
        try driver.click(.canvas(.removeVariant("far")))
        #expect(layers(of: driver).hasSuffix("110, 80]\n  motion: {spring: smooth}"))
    }

    @Test(arguments: [Size(390, 844), Size(440, 956), Size(390, 520), Size(480, 360)])
    func theVariantBarKeepsOnePlaceClearOfTheSceneInTheDefaultWindow(size: Size) throws {
        let source = """
            size: [\(size.x), \(size.y)]
            layers:
            - {id: a, fill: red, frame: [50, 20, 110, 60], variants: {down: {when: pressed, y: 30}}}
            - {id: b, fill: red, frame: [50, 100% - 60, 110, 60], variants: {down: {when: pressed, x: 60}}}
            """
        let window = try PlaygroundDriver(source).playground.windowSize(zoom: 1)
        let driver = try PlaygroundDriver(source, window: window)
        let bars = try ["a", "b"].map { layer in
            try driver.click(.row(layer))
            return try driver.area(of: .canvas(.bar))
        }
        #expect(bars[0] == bars[1])
        #expect(bars[0].intersection(driver.sceneFrame).isEmpty)
        #expect(bars[0].contains(try driver.area(of: .canvas(.variant("down")))))
    }

    @Test func aVariantThatNeedsAPressIsHeldWhileItIsEdited() throws {
        let driver = try open(
            "- {id: a, fill: red, frame: [50, 50, 110, 80], on: {}, variants: {down: {when: pressed, y: 60}}}")
        try driver.click(.canvas(.variant("down")))
        try driver.drag(.body, of: "a", by: Point(0, 23))
        #expect(layers(of: driver).hasSuffix("[50, 50, 110, 80], on: {}, variants: {down: {when: pressed, y: 83}}}"))
        driver.press("i")
        #expect(try driver.bounds(of: "a").minimum.y == 50)
    }

    @Test func aVariantWithAShortNameShowsItOnItsChip() throws {
        let driver = try open("- {id: a, fill: red, frame: [50, 50, 110, 80], variants: {lit: {when: pressed, y: 60}}}")
        try driver.click(.canvas(.variant("lit")))
        driver.advance(by: 0.1)
        let chip = try driver.area(of: .canvas(.variant("lit")))
        // The name follows the diamond, and its white letters have far more blue than the orange chip.
        let colors = driver.row(from: Point(chip.minimum.x + 26, chip.center.y), count: 10)
        #expect(colors.contains { $0 & 0xFF > 100 })
    }

    @Test func aHeldVariantIsNotOnInAnExport() throws {
        let driver = try open(
            "- {id: a, fill: red, frame: [50, 50, 110, 80], on: {}, variants: {down: {when: pressed, y: 200}}}")
        try driver.click(.canvas(.variant("down")))
        driver.advance(by: 4)
        try #require(try driver.bounds(of: "a").minimum.y == 200)
        driver.press("g", "g")
        try #require(driver.playground.close())
        let isRed = try driver.folder.python(
            """
            from PIL import Image
            film = Image.open("scene-1.gif")
            film.seek(film.n_frames - 1)
            frame = film.convert("RGB").resize((400, 300))
            print([frame.getpixel((100, y))[1] < 128 for y in (90, 240)])
            """)
        #expect(isRed == "[True, False]\n", "\(driver.log)")
    }

    @Test(arguments: [
        (
            "animations: [{x: [20, 100, 200], duration: 1s}]", 1,
            "animations: [{x: [20, 111, 200], duration: 1s, y: [50, 73, 50]}]"
        ),
        (
            "on: {appear: {play: s}}, sequences: {s: [{to: {self: {x: 100}}}, {to: {self: {x: 200}}}]}", 1,
            "[{to: {self: {x: 111, y: 73}}}, {to: {self: {x: 200}}}]}"
        ),
    ])
    func aKeyframeIsDraggedOnItsPathOrAtItsInstant(motion: String, index: Int, expected: String) throws {
        let driver = try PlaygroundDriver(Self.heading + "- {id: a, fill: red, frame: [20, 50, 60, 60], \(motion)}\n")
        driver.advance(by: 1.5)
        driver.press("i")
        driver.click(try driver.layer("a", at: Point(0.3, 0.5)))
        driver.hold(Modifiers(isControlDown: true))
        try driver.drag(.keyframe(index), of: "a", by: Point(11, 23))
        #expect(layers(of: driver).hasSuffix(expected + "}"), "\(layers(of: driver))")
        // The scene has paused at that keyframe, so a drag of the layer itself goes there too.
        #expect((try driver.bounds(of: "a").minimum - Point(111, 73)).length < 0.5)
        driver.drag(
            from: try driver.layer("a", at: Point(0.5, 0.2)), by: driver.scenePoint(-10, 0) - driver.scenePoint(0, 0))
        #expect(layers(of: driver).hasSuffix(expected.replacing("111", with: "101") + "}"), "\(layers(of: driver))")
    }

    @Test func aLoopGoesOnDuringADragWithoutLoadingTheScene() throws {
        let layer =
            "- {id: a, fill: red, frame: [200 if far else 20, 50, 60, 60], motion: {duration: 0.2s}, on: {tap: {set: {far: true}}}}\n"
        let driver = try PlaygroundDriver(Self.heading + layer)
        driver.advance(by: 0.4)
        driver.click(try driver.layer("a"))
        driver.advance(by: 0.5)
        driver.press("l", "i")
        try #require(try driver.advance { try driver.bounds(of: "a").minimum.x == 200 })
        let start = try driver.layer("a")
        try driver.drag(.body, of: "a", by: Point(21, 0), releases: false)
        let loaded = driver.playground.live.simulation?.scene.root
        try #require(try driver.advance { try driver.bounds(of: "a").minimum.x == 20 })
        driver.move(to: start + driver.scenePoint(43, 0) - driver.scenePoint(0, 0))
        #expect(try driver.bounds(of: "a").minimum.x == 20)
        driver.playground.live.simulation?.checksCaches = true
        #expect(try driver.advance { try driver.bounds(of: "a").minimum.x == 243 })
        #expect(driver.playground.live.simulation?.scene.root === loaded && driver.source == Self.heading + layer)
        driver.mouseUp()
        #expect(driver.source == Self.heading + layer.replacing("200", with: "243") && !driver.log.contains("error"))
    }

    @Test func theCanvasZoomsAboutThePointerAndPans() throws {
        let driver = try open("- {id: a, fill: \"#00ff00\", frame: [50, 50, 20, 20]}")
        let (center, fitted) = (try driver.layer("a"), driver.sceneFrame)
        driver.hold(Modifiers(isControlDown: true))
        driver.turnWheel(at: center, by: Point(0, -15))
        #expect((try driver.layer("a") - center).length < 5 && driver.color(at: center + Point(50, 0)) == 0x00FF00)
        driver.hold(Modifiers())
        driver.turnWheel(at: center, by: Point(-1, 0))
        #expect((try driver.layer("a") - center - Point(60, 0)).length < 5)
        try driver.drag(.body, of: "a", by: Point(3, 0))
        #expect(layers(of: driver).contains("[53, 50,"))
        driver.press("0")
        #expect(driver.sceneFrame == fitted)
    }
}

extension PlaygroundDriver {
    fileprivate func bounds(of address: String) throws -> Rect {
        try #require(playground.live.simulation.flatMap { SceneInspector($0).layer(addressed: address) }).bounds
    }

    /// Drags a handle of the selected layer by a distance in the scene, in two moves.
    fileprivate func drag(_ handle: CanvasHandle, of address: String, by travel: Point, releases: Bool = true) throws {
        move(to: try layer(address))
        let areas = areas(of: .canvas(.handle(handle)))
        let start = handle == .body ? try layer(address) : try #require(areas.dropFirst(areas.count / 2).first).center
        let offset = scenePoint(travel.x, travel.y) - scenePoint(0, 0)
        drag(from: start, by: offset * 0.6, releases: false)
        move(to: start + offset)
        if releases { mouseUp() }
    }
}
