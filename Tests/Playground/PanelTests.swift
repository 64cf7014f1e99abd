import Foundation
import LaminaGraphics
import LaminaPlayground
import TestSupport
import Testing

/// These tests cover the window's columns, its tree and knobs, the timeline's bars and the export sheet.
struct PanelTests {
    private static let wide: Size = Size(1100, 640)
    private static let scene: String = """
        size: [200, 100]
        state: {open: false}
        components:
          Counter: {state: {count: 3}, width: 9, height: 9}
        screens:
          home:
            layers:
              - {id: sheet, hidden: not open, frame: [0, 60, 200, 40], fill: "#0000ff", layers: [{id: title, text: Hi}]}
              - id: box
                frame: [150 if open else 0, 0, 50, 50]
                fill: "#00ff00"
                motion: {spring: {duration: 0.4s, bounce: 0.5}}
                on: {tap: {set: {open: not open}}}
              - {id: counter, use: Counter, y: 90}
              - {id: next, frame: [80, 0, 40, 40], on: {tap: {push: detail}}}
          detail: {layers: [{id: back}]}

        """

    private func rows(in driver: PlaygroundDriver) -> [String] {
        (driver.playground.canvas?.controls ?? []).compactMap {
            if case .layer(let identity) = $0.control { identity } else { nil }
        }
    }

    @Test func aWideWindowGivesTheTreeAColumnAndRemembersResizedPanels() throws {
        let home = try Folder()
        let path = home["state/window.json"]
        let narrow = try PlaygroundDriver(Self.scene)
        #expect(try narrow.area(of: .row("home/box")).minimum.x > narrow.sceneFrame.maximum.x)
        let driver = try PlaygroundDriver(Self.scene, window: Self.wide, preferencesPath: path)
        #expect(try driver.area(of: .row("home/box")).maximum.x < driver.sceneFrame.minimum.x)
        let moves: [(WindowLayout.Divider, Point)] = [
            (.tree, Point(60, 0)), (.inspector, Point(-80, 0)), (.timeline, Point(0, -50)), (.knobs, Point(0, -40)),
        ]
        for (divider, translation) in moves {
            let before = try driver.area(of: .divider(divider)).center
            driver.drag(from: before, by: translation)
            #expect(try (driver.area(of: .divider(divider)).center - before - translation).length <= 1, "\(divider)")
        }
        let reopened = try PlaygroundDriver(Self.scene, window: Self.wide, preferencesPath: path)
        for (divider, _) in moves {
            #expect(reopened.areas(of: .divider(divider)) == driver.areas(of: .divider(divider)))
        }
        // A panel never pushes the scene out of the window.
        driver.drag(from: try driver.area(of: .divider(.tree)).center, by: Point(2000, 0))
        #expect(driver.sceneFrame.size.x >= 200)
        try home.write("{\"tree\": -1e99, \"timeline\": \"tall\", \"format\": 3}", to: "state/window.json")
        #expect(try PlaygroundDriver(Self.scene, window: Self.wide, preferencesPath: path).sceneFrame.size.x >= 200)
    }

    @Test func theTreeKeepsHiddenLayersAndStaysStillInALoop() throws {
        let driver = try PlaygroundDriver(Self.scene, window: Self.wide)
        let home = ["home", "home/sheet", "home/title", "home/box", "home/counter", "home/next"]
        #expect(rows(in: driver) == home)
        func brightestPixel(ofRow identity: String) throws -> UInt32 {
            let row = try driver.area(of: .row(identity))
            return driver.row(from: Point(row.minimum.x, row.center.y), count: 150).map { $0 & 0xFF }.max() ?? 0
        }
        #expect(try brightestPixel(ofRow: "home/sheet") < 0x90)
        try driver.click(.knob("open"))
        #expect(rows(in: driver) == home)
        #expect(try brightestPixel(ofRow: "home/sheet") > 0xC0)
        driver.advance(by: 0.4)
        driver.click(try driver.layer("home/next"))
        driver.advance(by: 0.2)
        driver.press("l")
        for _ in 0..<8 {
            #expect(rows(in: driver) == home + ["detail", "detail/back"])
            driver.advance(by: 0.15)
        }
    }

    @Test func aComponentsStateIsFoldedAway() throws {
        let driver = try PlaygroundDriver(Self.scene, window: Self.wide)
        #expect(driver.areas(of: .knob("open")).count == 1)
        #expect(driver.areas(of: .knob("count")).isEmpty)
        try driver.click(.button("Show what is in here"))
        try driver.click(.cell("count"))
        driver.type("*4")
        driver.press("enter")
        #expect(
            driver.playground.live.simulation?.inspect()["layers"]?["home/counter"]?["state"]?["count"]?.number == 12)
    }

    @Test func aChoiceIsASegmentedKnob() throws {
        let scene = """
            size: [200, 100]
            state: {step: {oneOf: [options, confirm, done], default: options}}
            layers: [{fill: "'#ff0000' if step == 'confirm' else '#00ff00'"}]
            """
        let driver = try PlaygroundDriver(scene)
        #expect(driver.areas(of: .knob("step")).count == 3)
        try driver.click(.knob("step"), index: 1)
        #expect(driver.shows(0xFF0000, atX: 100, y: 50))
        try driver.click(.pin)
        #expect(driver.source == scene.replacing("default: options", with: "default: confirm"), "\(driver.log)")
    }

    @Test func aSpringsBarEndsAtItsDurationAndItsGraphKeepsItsScale() throws {
        let driver = try PlaygroundDriver(Self.scene, window: Self.wide)
        driver.advance(by: 0.3)
        driver.click(try driver.layer("home/box"))
        try driver.click(.bar)
        let bar = try driver.area(of: .bar)
        let duration = try driver.translation(seconds: 0.4).x
        #expect(try abs(driver.area(of: .barEnd).center.x - bar.minimum.x - duration) < 3)
        #expect(bar.size.x > 2 * duration)
        for (index, translation) in [(0, Point(30, 0)), (1, Point(0, 25))] {
            let before = driver.source
            let handle = try driver.area(of: .graphHandle, index: index).center
            driver.drag(from: handle, by: translation)
            driver.advance(by: 0.05)
            #expect(driver.source != before)
            #expect(try (driver.area(of: .graphHandle, index: index).center - handle - translation).length < 2)
        }
    }

    @Test func whatFollowsThePointerIsOneBarAndNoJump() throws {
        let driver = try PlaygroundDriver(
            """
            size: [300, 100]
            layers:
              - {id: direct, frame: [pointer.x, 0, 10, 10], fill: red}
              - {id: trailing, frame: [pointer.x, 20, 10, 10], fill: red, motion: {duration: 0.1s}}
              - {id: snapping, frame: [200, 40, 100, 60 if hovered else 30], fill: red, on: {}}
            """)
        for x in stride(from: 10.0, to: 190, by: 9) { driver.move(to: driver.scenePoint(x, 50)) }
        driver.advance(by: 0.2)
        #expect(driver.areas(of: .bar).count == 1)
        #expect(driver.areas(of: .jump).isEmpty)
        // A change that the hover causes is still a jump, although the pointer moves at the same instant.
        driver.move(to: driver.scenePoint(250, 50))
        driver.advance(by: 0.1)
        let jumps = driver.playground.canvas?.controls.compactMap {
            if case .jump(let jump) = $0.control { jump } else { nil }
        }
        #expect(jumps?.map { "\($0.title) \($0.distance) \($0.otherCount)" } == ["snapping 30.0 0"])
    }

    @Test(arguments: [Size(800, 600), wide])
    func everyButtonHasATooltipWithItsKey(window: Size) throws {
        let driver = try PlaygroundDriver(Self.scene, window: window)
        func check() {
            for (_, control, tip) in driver.playground.canvas?.controls ?? [] {
                switch control {
                case .shortcut(let shortcut): #expect(tip?.hasSuffix("   " + shortcut.keyLabel) == true, "\(shortcut)")
                case .export, .pinKnob, .section, .sourceLink, .plotLegend: #expect(tip != nil, "\(control)")
                case .edit(let edit): if case .type = edit.click {} else { #expect(tip != nil, "\(edit)") }
                default: break
                }
            }
        }
        driver.click(try driver.layer("home/box"))
        try driver.click(.row("home/box"))
        check()
        try driver.click(.bar)
        driver.press("g")
        check()
    }

    @Test(arguments: [(Size(1280, 800), false), (Size(800, 600), false), (Size(300, 320), true)])
    func theHelpListsTheKeysOfDesignInAnyWindow(window: Size, scrolls: Bool) throws {
        let driver = try PlaygroundDriver(Self.scene, window: window)
        func isShown(_ summary: String) throws -> Bool {
            let area = try driver.area(of: .button(summary))
            return area.size.y >= 16 && Rect(size: window).contains(area)
        }
        driver.press("?")
        if scrolls { driver.turnWheel(at: window / 2, by: Point(0, 100)) }
        for summary in [
            "Move the layer", "First child", "Next sibling", "Drag straight", "Drag without snapping", "Show distances",
            "Zoom, or scroll", "Zoom to fit", "Cancel a drag",
        ] {
            #expect(try isShown(summary), "\(summary)")
        }
    }

    @Test func aScriptLeavesOutTheWaitBeforeTheFirstInput() throws {
        for (opening, wait) in [
            ("", ""), ("  - {id: card, animations: {opacity: [0, 1], duration: 0.3s}}\n", "- wait: 300ms"),
        ] {
            let layers = opening + "  - {id: box, fill: red, on: {tap: {set: {open: true}}}}"
            let driver = try PlaygroundDriver("size: [200, 100]\nstate: {open: false}\nlayers:\n" + layers)
            driver.advance(by: 1.5)
            driver.click(try driver.layer("box"))
            driver.press("w")
            let text = String(decoding: try driver.folder.read("scene-1.script.yaml"), as: UTF8.self)
            let leadIn = text.firstMatch(of: /(?s)recording:\s*(.*?)\s*- \{tap: box/)?.1
            #expect(leadIn == wait[...], "\(text)")
        }
    }

    @Test func theExportSheetIsRemembered() throws {
        let home = try Folder()
        let first = try PlaygroundDriver(Self.scene, preferencesPath: home["window.json"])
        first.press("g")
        try first.click(.button("All colours"))
        try first.click(.button("Pixels for each point"), index: 0)
        try first.click(.button("Draw a device"))
        first.press("t", "escape")
        let driver = try PlaygroundDriver(Self.scene, preferencesPath: home["window.json"])
        driver.mouseDown(at: driver.scenePoint(150, 70))
        driver.advance(by: 0.2)
        driver.mouseUp()
        driver.press("g", "enter")
        try #require(driver.playground.close())
        // The device adds 52 points on each side. On the white scene, only the finger can differ between frames.
        let facts = try driver.folder.python(
            """
            from PIL import Image
            film = Image.open("scene-1.webp")
            print(film.size, film.n_frames > 2)
            """)
        #expect(facts == "(152, 102) True\n", "\(driver.log)")
    }
}
