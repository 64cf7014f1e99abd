import Foundation
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

struct GestureTests {
    private func run(_ layers: String, _ steps: String) throws -> Simulation {
        try simulate("{size: [400, 800], state: {log: [], n: 0}, layers: [\(layers)], scripts: {run: [\(steps)]}}")
    }

    private func list(_ keys: String = "") -> String {
        "{id: list, scroll: vertical, \(keys) layers: [{id: row, repeat: 100, y: index * 50, height: 50, \(note("tap"))}]}"
    }
    private func note(_ triggers: String...) -> String {
        "on: {" + triggers.map { "\($0): {insert: log, value: \($0)}" }.joined(separator: ", ") + "}"
    }

    @Test(arguments: [("normal", 0.998), ("fast", 0.99)])
    func aFlingFollowsTheFormula(name: String, rate: Double) throws {
        let simulation = try run(
            list("deceleration: \(name),"), "{drag: {from: [200, 700], to: [200, 500], duration: 0.2s}}")
        #expect(isNear(simulation.at(0.15)["list", "scrollY"], 150))
        for time in [0, 0.1, 0.4, 1, 9] {
            #expect(
                isNear(
                    simulation.at(0.2 + time)["list", "scrollY"],
                    200 + 1000 * (pow(rate, 1000 * time) - 1) / (1000 * log(rate)), within: 0.03))
        }
        #expect(simulation.at(10).state("log") == "[]")
    }

    @Test func aPullPastTheEndFollowsTheRubberBand() throws {
        let simulation = try run(list(), "{drag: {from: [200, 100], to: [200, 400], duration: 0.3s, hold: 1s}}")
        #expect(isNear(simulation.at(1)["list", "scrollY"], -(1 - 1 / (0.55 * 300 / 800 + 1)) * 800))
        #expect(simulation.at(3)["list", "scrollY"] == 0)
    }

    @Test func aFlingBouncesAtTheEndAndATouchStopsOne() throws {
        let fling = "{drag: {from: [200, 700], to: [200, 400], duration: 0.1s}}"
        let bouncing = try run(list("inset: [0, 0, 30, 0],"), "{scrollTo: list, y: 3500, instant: true}, \(fling)")
        let offsets = stride(from: 0.1, to: 3, by: 0.02).compactMap { bouncing.at($0)["list", "scrollY"] }
        #expect(offsets.max() ?? 0 > 4250)
        #expect(offsets.last == 4230)
        let stopped = try run(list(), "\(fling), {wait: 0.1s}, {tap: [200, 400]}")
        #expect(stopped.at(0.2)["list", "scrollY"] == stopped.at(3)["list", "scrollY"])
        #expect(stopped.at(3).state("log") == "[]")
    }

    @Test func theWheelAndScrollToMoveIt() throws {
        let simulation = try run(
            list(),
            "{wheel: 120}, {wheel: 60}, {wait: 1s}, {scrollTo: 'row[20]'}, {wait: 2s}, {scrollTo: list, y: 0, duration: 1s, curve: linear}"
        )
        #expect([0.9, 2.9, 3.25].map { simulation.at($0)["list", "scrollY"] } == [180, 1000, 750])
    }

    @Test func pagesSettleAndNestedScrollersShareTheGesture() throws {
        let pager =
            "{id: pager, height: 300, scroll: horizontal, paging: true, on: {settle: {set: {n: event.index}}}, layers: [{repeat: 3, x: index * 100%}]}"
        let simulation = try run(
            "{id: page, scroll: vertical, layers: [\(pager), {id: title, height: 2000, opacity: 1 - scroll.y / 400}]}",
            "{drag: {from: [300, 200], to: [240, 205], duration: 0.1s}}, {wait: 2s}, {drag: {from: [200, 250], to: [205, 150], hold: 0.2s}}"
        )
        let shown = simulation.at(4)
        #expect([shown["pager", "scrollX"], shown["page", "scrollY"], shown["title", "opacity"]] == [400, 100, 0.75])
        #expect(shown.state("n") == "1")
    }

    @Test func contentAtItsTopPullsItsSheetDown() throws {
        let simulation = try simulate(
            """
            size: [400, 800]
            screens: {a: {}, b: {layers: [{id: list, scroll: vertical, layers: [{height: 3000}]}]}}
            scripts: {run: [{present: b}, {scrollTo: list, y: 100, instant: true}, {wait: 1s}, {drag: {from: [200, 200], to: [200, 500], duration: 0.6s, hold: 1s}}]}
            """)
        #expect(isNear(simulation.at(1.16)["b/list", "scrollY"], 20))
        #expect(simulation.at(1.16).bounds("b")[1] == 64)
        #expect(isNear(simulation.at(2)["b/list", "scrollY"], 0, within: 0.1))
        #expect(isNear(simulation.at(2).bounds("b")[1], 264, within: 1.5))
    }

    @Test func aPressIsCancelledByScrolling() throws {
        let button = "{id: button, height: 2000, opacity: 0.5 if pressed else 1, \(note("tap"))}"
        let simulation = try run(
            "{scroll: vertical, layers: [\(button)]}", "{drag: {from: [200, 400], to: [200, 300], duration: 1s}}")
        #expect([0.05, 0.5].map { simulation.at($0)["button", "opacity"] } == [0.5, 1])
        #expect(simulation.at(3).state("log") == "[]")
    }

    @Test func rowsOutOfSightAreNotInTheFrame() throws {
        func count(_ layer: Layer) -> Int { layer.children.reduce(1) { $0 + count($1) } }
        let rows = "{repeat: 5000, height: 50, fill: red, animations: [{opacity: [0, 1], loop: forever}]}"
        let simulation = try run(
            "{id: list, scroll: vertical, layers: [{layout: column, layers: [\(rows)]}]}",
            "{scrollTo: list, y: 100000, instant: true}")
        #expect((16...100).contains(count(simulation.frame().root)))
    }

    @Test(arguments: [("duration: 0.5s, hold: 0.2s", 0.0, "0"), ("duration: 0.1s", 200, "1")])
    func aDraggedLayerSpringsToTheSnapPointThatItAimsAt(timing: String, end: Double, index: String) throws {
        let knob =
            "{id: knob, frame: [0, 0, 50, 50], rotate: drag.x / 10, drag: {axis: x, x: [0, 200], snap: [0, 200]}, on: {settle: {set: {n: event.index}}}}"
        let shown = try run(knob, "{drag: {from: [25, 25], to: [85, 40], \(timing)}}").at(4)
        #expect([shown["knob", "dragX"], shown["knob", "dragY"], shown["knob", "rotate"]] == [end, 0, end / 10])
        #expect(shown.state("n") == index)
        #expect(try run(knob, "{drag: {from: [25, 25], to: [390, 25], hold: 1s}}").at(1)["knob", "dragX"] == 200)
    }

    @Test(arguments: [
        ("{tap: box}", "press release tap"), ("{longPress: box}", "press longPress release"),
        ("{doubleTap: box}", "press release tap press release doubleTap"),
        ("{drag: {from: box, to: [300, 700], hold: 0.1s}}", "press"),
    ])
    func pressesReachTheirHandlers(step: String, expected: String) throws {
        let box = "{id: box, frame: [0, 0, 100, 100], \(note("press", "release", "tap", "doubleTap", "longPress"))}"
        #expect(try run(box, step).at(3)["state"]?["log"]?.items.compactMap(\.text).joined(separator: " ") == expected)
    }

    @Test func otherHandlersRunWhenTheyShould() throws {
        let simulation = try run(
            """
            {id: box, hidden: n == 9, opacity: 0.5 if hovered else 1, on: {
              appear: {insert: log, value: appear}, disappear: {insert: log, value: disappear},
              after: {1s: {insert: log, value: after}}, swipe: {left: {insert: log, value: swipe}},
              key: {space: {if: n == 0, set: {n: 1}, else: {set: {n: 9}}}},
              when: {n == 1: {insert: log, value: when}, time > 2.345: {insert: log, value: "${time}"}}}}
            """,
            "{hover: box}, {wait: 1.5s}, {hover: none}, {swipe: right}, {swipe: left}, {key: space}, {wait: 1s}, {key: space}"
        )
        #expect([1, 1.5].map { simulation.at($0)["box", "opacity"] } == [0.5, 1])
        #expect(simulation.at(5).state("log") == #"["appear", "after", "swipe", "when", 2.35, "disappear"]"#)
    }

    @Test func theKitsControlsReportChanges() throws {
        let simulation = try simulate(
            """
            import: lamina/ios
            state: {isOn: false, segment: 0, tab: 0, level: 0, page: 0, taps: 0}
            layers:
              - layout: column
                width: 228
                layers:
                  - {id: switch, use: Switch, with: {value: isOn}, on: {change: {set: {isOn: value}}}}
                  - {id: picker, use: SegmentedControl, with: {items: [A, B, C], value: segment}, on: {change: {set: {segment: value}}}}
                  - {id: slider, use: Slider, with: {value: level}, on: {change: {set: {level: value}}}}
                  - {id: dots, use: PageControl, with: {value: page}, on: {change: {set: {page: value}}}}
                  - {id: button, use: Button, on: {tap: {set: {taps: taps + 1}}}}
                  - {id: bar, use: ProgressBar, with: {value: level}}
              - {id: tabs, use: TabBar, with: {value: tab}, on: {change: {set: {tab: value}}}}
            scripts:
              run: [{tap: switch}, {tap: "picker.segment[2]"}, {drag: {from: slider.thumb, to: [164, 70]}}, {tap: "dots.dot[1]"}, {tap: button}, {tap: "tabs.tab[1]"}]
            """)
        let shown = simulation.at(3)
        #expect(
            ["isOn", "segment", "level", "page", "taps", "tab"].map(shown.state) == [
                "true", "2", "0.75", "1", "1", "1",
            ])
        #expect([shown["switch.knob", "x"], shown["slider.thumb", "x"], shown["bar.fill", "width"]] == [22, 150, 171])
    }
}
