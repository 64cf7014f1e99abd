import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

struct NavigationTests {
    private func run(_ steps: String, screens: String = "") throws -> Simulation {
        try simulate(
            """
            size: [400, 800]
            state: {cancelled: 0}
            transitions: {even: {duration: 1s, curve: linear, push: {incoming: {translateX: [100%, 0]}}}}
            screens:
              a: {}
              b: {props: {n: 0}, on: {backCancelled: {set: {cancelled: cancelled + 1}}}, layers: [{id: mark, x: n, y: transition.progress * 100}]}
              c: {}
              \(screens)
            scripts: {run: [\(steps)]}
            """)
    }

    @Test(arguments: [
        ("{push: b}, {push: b}, {push: c}, {popTo: b}", ["a", "b", "b"]),
        ("{push: b}, {wait: 1s}, {push: c}, {wait: 1s}, {popTo: a}", ["a"]),
        ("{push: b}, {replace: c}", ["a", "c"]), ("{replace: b}, {wait: 1s}, pop", ["b"]),
        ("{push: b}, {replace: c}, pop", ["a"]),
        ("{present: b}, {push: c}, pop, pop", ["a", "b"]), ("{present: b}, {push: c}, dismiss, dismiss", ["a"]),
        ("{popTo: c}", ["a"]),
    ])
    func navigationActionsLeaveTheExpectedStack(steps: String, stack: [String]) throws {
        let shown = try run(steps).at(5)
        #expect(shown.stack == stack)
        #expect(shown["layers"]?.members.last { !$0.key.contains("/") }?.key == stack.last)
    }

    @Test func aScreenHasItsOwnPropsAndReadsItsTransition() throws {
        let simulation = try run(
            "{push: b, with: {n: 1}}, {wait: 1s}, {push: b, with: {n: 2}, transition: even}, {wait: 2s}, pop")
        let midway = simulation.at(1.3)
        #expect(midway["b/mark", "x"] == 2)
        #expect(isNear(midway["b/mark", "y"], 30))
        #expect(simulation.at(5)["b/mark", "x"] == 1)
    }

    @Test func aSheetRestsWhereThePlatformPutsIt() throws {
        let shown = try run("{present: b}").at(1)
        #expect(zip(shown.bounds("b"), [0, 64, 400, 736]).allSatisfy { isNear($0, $1) })
        #expect(
            zip(shown.bounds("a"), [200 - 200 * 0.9165, 56, 400 * 0.9165, 800 * 0.9165]).allSatisfy { isNear($0, $1) })
    }

    @Test(arguments: [
        ("from: [200, 600], to: [200, 300], duration: 0.5s, hold: 0.2s", 64.0),
        ("from: [200, 600], to: [200, 650], duration: 0.5s, hold: 0.2s", 432),
        ("from: [200, 500], to: [200, 760], duration: 0.5s, hold: 0.2s", nil),
        ("from: [200, 500], to: [200, 580], duration: 0.05s", nil),
        ("from: [200, 100], to: [200, 100], duration: 0.1s", nil),
    ])
    func aSheetGoesToTheDetentThatADragAimsAt(drag: String, top: Double?) throws {
        let shown = try run("{present: half}, {wait: 1s}, {drag: {\(drag)}}", screens: "half: {detents: [0.5, 1]}").at(
            4)
        #expect(top.map { isNear(shown.bounds("half")[1], $0) } ?? (shown.stack == ["a"]))
    }

    @Test func aScreenCanMoveOrTurnOffItsBackGesture() throws {
        let drags = "{drag: {from: [5, 400], to: [390, 400]}}, {wait: 1s}, {drag: {from: [395, 400], to: [10, 400]}}"
        let simulation = try run("{push: d}, {wait: 1s}, \(drags)", screens: "d: {back: right}")
        #expect(simulation.at(2.2).stack == ["a", "d"])
        #expect(simulation.at(4).stack == ["a"])
        #expect(try run("{push: d}, {wait: 1s}, \(drags)", screens: "d: {back: none}").at(4).stack == ["a", "d"])
        #expect(
            try run("{push: b}, {wait: 1s}, {drag: {from: [5, 400], to: [90, 400], hold: 0.2s}}").at(4).state(
                "cancelled") == "1")
    }

    @Test func aReleasedSwipeHandsItsVelocityOn() throws {
        let simulation = try run("{push: b}, {wait: 1s}, {drag: {from: [5, 400], to: [105, 400], duration: 0.1s}}")
        let positions = [1.1, 1.1001].map { simulation.at($0)["b", "translateX"] ?? 0 }
        #expect(isNear(positions[0], 100))
        #expect(isNear((positions[1] - positions[0]) / 0.0001, 1000, within: 10))
    }

    @Test func aSwipeCatchesARunningPush() throws {
        let simulation = try run(
            "{push: b, transition: even}, {wait: 0.5s}, {drag: {from: [5, 400], to: [105, 400], duration: 0.1s, hold: 1s}}"
        )
        #expect(isNear(simulation.at(1)["b", "translateX"], 300, within: 3))
        #expect(simulation.at(4).stack == ["a"])
    }

    @Test func nestedStacksKeepTheirOwnScreens() throws {
        let simulation = try simulate(
            """
            state: {tab: 0}
            screens:
              tabs: {layers: [{id: one, stack: page, hidden: tab != 0}, {id: two, stack: page, hidden: tab != 1}]}
              page: {on: {tap: {push: page}}}
            scripts: {run: [{tap: [99, 99]}, {wait: 1s}, {set: {tab: 1}}, {wait: 1s}, {set: {tab: 0}}]}
            """)
        #expect(simulation.at(1.5)["layers"]?["tabs/two"]?.stack == ["page"])
        #expect(simulation.at(3)["layers"]?["tabs/one"]?.stack == ["page", "page"])
        #expect(simulation.at(3).stack == ["tabs"])
    }

    @Test func aZoomStartsAtTheTappedLayer() throws {
        let simulation = try run(
            "{push: d, transition: none}, {tap: icon}",
            screens: "d: {layers: [{id: icon, frame: [40, 60, 100, 100], on: {tap: {push: c, transition: zoom}}}]}")
        #expect(zip(simulation.at(0.1).bounds("c"), [40, 60, 100, 200]).allSatisfy { isNear($0, $1) })
    }

    @Test func sharedElementsFlyFromWhereTheyShowAndBackUnderASwipe() throws {
        let simulation = try simulate(
            """
            size: [400, 800]
            transitions: {even: {duration: 1s, curve: linear, push: {incoming: {translateX: [100%, 0]}}}}
            screens:
              list:
                layers: [{id: feed, scroll: vertical, layers: [{height: 2000}, {id: thumb, frame: [20, 500, 100, 100], fill: red, shared: art}]}]
              page: {layers: [{id: hero, frame: [0, 0, 400, 300], radius: 40, fill: blue, shared: art}]}
            scripts:
              run: [{scrollTo: feed, y: 100, instant: true}, {push: page, transition: even}, {wait: 2s}, {drag: {from: [0, 700], to: [300, 700], duration: 1s, hold: 1s}}]
            """)
        let midway = simulation.at(0.5)
        #expect(midway.bounds("list/thumb") == [10, 200, 250, 200])
        #expect(midway.bounds("page/hero") == [10, 200, 250, 200])
        // The shared element's fill is mixed, it lies above both screens, and its corner is round by half the radius.
        let bitmap = simulation.picture()
        #expect(
            [bitmap[100, 300], bitmap[250, 300], bitmap[18, 208], bitmap[13, 203]] == [
                0xFF80_0080, 0xFF80_0080, 0xFF80_0080, 0xFFFF_FFFF,
            ])
        #expect(zip(simulation.at(3.5).bounds("page/hero"), [15, 300, 175, 150]).allSatisfy { isNear($0, $1) })
    }

    @Test func sharedElementMatchingDoesNotDependOnDrawnFrames() throws {
        let text = """
            size: [100, 160]
            screens:
              a: {layers: [{shared: j}, {id: host, stack: inner}]}
              inner: {layers: [{shared: j}]}
              c: {layers: [{width: 0, fill: teal, shared: j}]}
            scripts: {a: [{push: c, in: host, transition: slide}, {wait: 0.2s}, {push: c, transition: cover}]}
            """
        let (watched, unwatched) = (try simulate(text), try simulate(text))
        for seconds in [0.05, 0.15, 0.3] { watched.at(seconds) }
        unwatched.at(0.3)
        #expect(watched.picture().pixels == unwatched.picture().pixels)
    }
}
