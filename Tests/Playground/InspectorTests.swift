import Foundation
import LaminaGraphics
import LaminaPlayground
import TestSupport
import Testing

/// These tests edit a scene's file through the fields of the inspector.
struct InspectorTests {
    private static let scene: String = """
        size: [300, 200]
        tokens:
          brand: "#00ff00"
          ink: "#000080"
          gap: 12
          move: {spring: {duration: 0.4s, bounce: 0.1}}
          lift: {radius: 4, offset: [0, 2]}
        x-shared: [&fade {opacity: [0, 1], duration: 0.5s}]
        state: {first: true}
        let: {far: 100 + gap if first else 20}
        components:
          Card: {props: {tint: "#ff0000"}, fill: tint, height: 20, scale: 0.5 if pressed else 1, on: {}, motion: move}
        layers:
          - id: box  # the button
            frame: [24 if first else 186, 100% - 76, 60, 40]
            fill: brand
            radius: gap
            corners: continuous
            clip: true
            shadow: lift
            motion: move
            on: {tap: {set: {first: not first}}}
          - {id: twin, frame: [far * 2, 0, 30, 30], fill: brand, radius: gap, shadow: lift}
          - {id: card, use: Card, let: {side: gap * 3}, width: side, y: 40}
          - {id: note, text: Hello, y: 70, hidden: first, enter: *fade}

        """

    private func open(_ layer: String, in source: String = scene) throws -> PlaygroundDriver {
        let driver = try PlaygroundDriver(source, window: Size(1000, 860))
        try driver.click(.row(layer))
        return driver
    }

    /// Expects the file to differ from the original by exactly these replacements, each of the first occurrence.
    private func expect(
        _ driver: PlaygroundDriver, changed changes: KeyValuePairs<String, String>, from original: String = scene,
        sourceLocation: SourceLocation = #_sourceLocation
    ) {
        let expected = changes.reduce(original) { $0.replacing($1.key, with: $1.value, maxReplacements: 1) }
        #expect(driver.source == expected, "\(driver.log)", sourceLocation: sourceLocation)
    }

    @Test func eachLiteralOfAFormulaIsAFieldAndTheBranchThatHoldsIsMarked() throws {
        let driver = try open("box")
        // The first field of a formula is the whole of it.
        func isMarked(_ index: Int) throws -> Bool {
            let area = try driver.area(of: .cell("x"), index: index)
            let color = driver.color(at: Point(area.minimum.x + 2, area.center.y))
            return color & 0xFF > color >> 16 + 0x20
        }
        #expect(try isMarked(1) && !isMarked(2))
        driver.drag(from: try driver.area(of: .cell("x"), index: 2).center, by: Point(-36, 0))
        driver.drag(from: try driver.area(of: .cell("y"), index: 2).center, by: Point(4, 0))
        expect(driver, changed: ["186": "150", "- 76": "- 80"])
        try driver.click(.knob("first"))
        #expect(try !isMarked(1) && isMarked(2))
        // A formula that the layer uses by name is listed too.
        try driver.click(.row("twin"))
        driver.drag(from: try driver.area(of: .cell("far"), index: 3).center, by: Point(5, 0))
        expect(driver, changed: ["186": "150", "- 76": "- 80", "else 20": "else 25"])
    }

    @Test func numberFieldsTakeArrowsArithmeticAndTab() throws {
        let driver = try open("box")
        try driver.click(.cell("x"), index: 1)
        driver.press("up", "up")
        driver.press("down", shift: true)
        #expect(try driver.layer("box", at: .zero).x != driver.scenePoint(24, 0).x)
        driver.press("escape")
        expect(driver, changed: [:])
        try driver.click(.cell("x"), index: 1)
        driver.press("up", shift: true)
        driver.press("tab")
        driver.type("(300 - 60) / 2")
        driver.press("tab", "tab")
        driver.type("+4")
        driver.press("tab")
        driver.type("50% - 8")
        driver.press("tab", shift: true)
        driver.press("down", "enter")
        expect(driver, changed: ["24 if first else 186, 100% - 76, 60": "34 if first else 120, 100% - 79, 50% - 8"])
        // Text that the scene cannot take stays in the field, to be corrected.
        try driver.click(.cell("height"))
        driver.type("4x4")
        driver.press("enter", "left", "backspace", "enter")
        #expect(driver.source.contains("50% - 8, 44]"), "\(driver.log)")
    }

    @Test func keysThatComeFasterThanFramesReachTheNextField() throws {
        let driver = try open("box")
        try driver.click(.cell("width"))
        for name in ["7", "tab", "8", "enter"] {
            _ = driver.playground.handle(.key(Keystroke([name], text: name.count == 1 ? name : "")), clock: 1)
        }
        driver.advance(by: 0.05)
        expect(driver, changed: ["60, 40]": "7, 8]"])
    }

    @Test func wordsHaveMenusBooleansSwitchesAndKeysAreAddedAndReset() throws {
        let driver = try open("box")
        try driver.click(.button("Choose another"))
        try driver.click(.menuItem)
        try driver.click(.button("Turn it off"))
        expect(driver, changed: ["continuous": "circular", "clip: true": "clip: false"])
        driver.press("z", "z")
        try driver.click(.button("Add a property"))
        driver.type("stroke")
        #expect(driver.areas(of: .menuItem).isEmpty)
        driver.press("escape")
        try driver.click(.button("Add a property"))
        driver.type("border")
        driver.press("enter")
        #expect(driver.source.contains("    border: {width: 1, color: label}\n"), "\(driver.log)")
        driver.press("z")
        try driver.click(.button("Add a property"))
        driver.type("border.w")
        driver.press("enter")
        #expect(driver.source.replacing("    border: {width: 1}\n", with: "") == Self.scene, "\(driver.log)")
        driver.move(to: try driver.area(of: .cell("border.width")).center)
        try driver.click(.button("Reset border.width"))
        driver.move(to: try driver.area(of: .cell("radius")).center)
        try driver.click(.button("Reset radius"))
        expect(driver, changed: ["    radius: gap\n": ""])
    }

    @Test func aHiddenLayersTextIsEditedAndStaysText() throws {
        let driver = try open("note")
        try driver.click(.cell("text"))
        driver.type("a: ${b} # c")
        driver.press("enter")
        try driver.click(.knob("first"))
        #expect(
            driver.playground.live.simulation?.inspect()["layers"]?["note"]?["text"]?.text == "a: ${b} # c",
            "\(driver.log)")
    }

    @Test(arguments: [Size(800, 600), Size(1000, 400)])
    func thePickerIsWholeAndOffersTheTokens(window: Size) throws {
        let scene =
            "tokens: {brand: \"#00ff00\", ink: \"#000080\"}\nlayers: [{id: box, frame: [0, 0, 9, 9], fill: brand}]"
        let driver = try PlaygroundDriver(scene, window: window)
        try driver.click(.row("box"))
        try driver.click(.swatch("fill"))
        let picker = try #require(driver.playground.canvas?.popoverFrame)
        #expect(Rect(size: window).intersection(picker) == picker)
        #expect(
            driver.areas(of: .pickerArea).map { picker.intersection($0) == $0 && $0.size.min() > 10 } == [
                true, true, true,
            ])
        try driver.click(.button("ink"))
        expect(driver, changed: ["fill: brand": "fill: ink"], from: scene)
        try driver.click(.cell("picker"))
        driver.type("123456")
        driver.press("enter", "escape")
        expect(driver, changed: ["fill: brand": "fill: ink", "#000080": "#123456"], from: scene)
        #expect(driver.playground.canvas?.popoverFrame == nil)
    }

    @Test func aSharedValueChangesEverywhereAndWithAltForThisLayerOnly() throws {
        let card = "width: side, y: 40"
        let cases:
            [(
                layer: String, key: String, index: Int, shared: KeyValuePairs<String, String>,
                local: KeyValuePairs<String, String>
            )] = [
                ("box", "radius", 0, ["gap: 12": "gap: 17"], ["radius: gap": "radius: 17"]),
                (
                    "box", "shadow.offset", 1, ["[0, 2]": "[0, 7]"],
                    ["shadow: lift": "shadow: {radius: 4, offset: [0, 7]}"]
                ),
                ("twin", "far", 2, ["gap: 12": "gap: 17"], ["[far * 2": "[(100 + 17 if first else 20) * 2"]),
                ("card", "width", 1, ["gap: 12": "gap: 17"], ["gap * 3": "17 * 3"]),
                ("card", "height", 0, ["height: 20": "height: 25"], [card: card + ", height: 25"]),
                ("card", "scale", 1, ["0.5 if": "0.55 if"], [card: card + ", scale: 0.55 if pressed else 1"]),
            ]
        for (layer, key, index, shared, local) in cases {
            let driver = try open(layer)
            driver.drag(from: try driver.area(of: .cell(key), index: index).center, by: Point(5, 0))
            expect(driver, changed: shared)
            driver.press("z")
            // Alt counts even if it is pressed during the drag.
            driver.drag(from: try driver.area(of: .cell(key), index: index).center, by: Point(5, 0), releases: false)
            driver.holdAlt()
            driver.mouseUp()
            expect(driver, changed: local)
        }
    }

    @Test(arguments: [
        ("motion: move", "motion: {spring: {duration: 0.6s, bounce: 0.1}}"),
        ("motion: {timing: move}", "motion: {timing: move, spring: {duration: 0.6s, bounce: 0.1}}"),
        ("motion: {spring: move.spring}", "motion: {spring: {duration: 0.6s, bounce: 0.1}}"),
        ("motion: *glide", "motion: {spring: {duration: 0.6s, bounce: 0.1}}"),
        ("use: Mover", "use: Mover, motion: {spring: {duration: 0.6s, bounce: 0.1}}"),
    ])
    func altDragsOneBarOfThoseThatShareATiming(use: String, local: String) throws {
        let scene = """
            size: [300, 100]
            tokens: {move: {spring: {duration: 0.4s, bounce: 0.1}}}
            x-shared: [&glide {spring: {duration: 0.4s, bounce: 0.1}}]
            components: {Mover: {motion: move}}
            state: {far: false}
            layers:
              - {id: a, frame: [200 if far else 0, 0, 9, 9], fill: red, \(use)}
              - {id: b, frame: [200 if far else 0, 20, 9, 9], fill: red, \(use)}
            """
        let driver = try PlaygroundDriver(scene)
        try driver.click(.knob("far"))
        try driver.click(.bar)
        driver.holdAlt()
        driver.drag(from: try driver.area(of: .barEnd).center, by: try driver.translation(seconds: 0.2))
        expect(driver, changed: ["red, " + use: "red, " + local], from: scene)
        // The editor now has the layer's own timing.
        driver.holdAlt(false)
        try driver.click(.cell("bounce"))
        driver.press("up", "enter")
        expect(driver, changed: ["red, " + use: "red, " + local.replacing("0.1", with: "0.11")], from: scene)
    }

    @Test func variantsAreListedWithWhatTheySupply() throws {
        let scene = """
            state: {wide: false}
            layers:
              - id: box
                frame: [0, 0, 60, 40]
                fill: red
                variants:
                  big: {when: wide, width: 148}
            """
        let driver = try open("box", in: scene)
        func showsVariantMark() throws -> Bool {
            let area = try driver.area(of: .cell("width"))
            return driver.row(from: Point(area.maximum.x, area.center.y), count: 20).contains(0xFFB454)
        }
        #expect(try !showsVariantMark())
        try driver.click(.knob("wide"))
        #expect(try showsVariantMark())
        driver.drag(from: try driver.area(of: .cell("width"), index: 1).center, by: Point(12, 0))
        try driver.click(.button("Add a property to big"))
        driver.type("height")
        driver.press("enter")
        expect(driver, changed: ["width: 148": "width: 160, height: 40"], from: scene)
    }

    private static let varied: String = """
        tokens: {gap: 12}
        state: {wide: true}
        layers:
          - id: box
            frame: [0, 100% - 76, 60, 40]
            fill: {colors: [red, blue], from: [0, 0]}
            radius: gap
            border: {width: 2, color: red}
            variants:
              tall: {when: wide, height: 50}
              big: {when: wide, width: 148}
        """

    /// Steps the first field of a key up by one.
    private func stepUp(_ key: String, in driver: PlaygroundDriver) throws {
        try driver.click(.cell(key))
        driver.press("up", "enter")
    }

    @Test(arguments: [
        ("width", "width: 149"), ("height", "width: 148, height: 51"), ("x", "width: 148, x: 1"),
        ("radius", "width: 148, radius: 13"), ("rotate", "width: 148, rotate: 1"),
        ("border.width", "width: 148, border: {width: 3}"),
        ("fill.from", "width: 148, fill: {colors: [red, blue], from: [0.01, 0]}"),
    ])
    func anEditInDesignGoesToTheHighlightedVariant(key: String, written: String) throws {
        let driver = try open("box", in: Self.varied)
        try stepUp(key, in: driver)
        expect(driver, changed: ["width: 148": written], from: Self.varied)
    }

    @Test func theHighlightedVariantGetsACopyOfAFormulaAndIsReset() throws {
        let driver = try open("box", in: Self.varied)
        driver.drag(from: try driver.area(of: .cell("part1")).center, by: Point(12, 0))
        expect(driver, changed: ["width: 148": "width: 148, y: 100% - 88"], from: Self.varied)
        driver.move(to: try driver.area(of: .cell("part1")).center)
        try driver.click(.button("Reset y"))
        expect(driver, changed: [:], from: Self.varied)
    }

    @Test func anAddedTransformGoesToTheHighlightedVariant() throws {
        let driver = try open("box", in: Self.varied)
        try driver.click(.button("Add a property"))
        driver.type("translateY")
        driver.press("enter")
        expect(driver, changed: ["width: 148": "width: 148, translateY: 0"], from: Self.varied)
    }

    @Test func aDottedKeyOfAVariantIsEditedInPlace() throws {
        let scene = Self.varied.replacing("width: 148", with: "border.width: 5")
        let driver = try open("box", in: scene)
        try stepUp("border.width", in: driver)
        expect(driver, changed: ["border.width: 5": "border.width: 6"], from: scene)
    }

    @Test(arguments: [false, true])
    func anEditGoesToTheLayerWithBaseHighlightedOrOutsideDesign(leavesDesign: Bool) throws {
        let driver = try open("box", in: Self.varied)
        if leavesDesign { driver.press("i") } else { try driver.click(.canvas(.variant(nil))) }
        try stepUp("width", in: driver)
        expect(driver, changed: ["60, 40]": "61, 40]"], from: Self.varied)
    }
}
