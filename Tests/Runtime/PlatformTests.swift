import Foundation
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// The expected values come from the formulas in docs/platforms.md.
struct PlatformTests {
    private func screens(_ platform: String, _ steps: String, detail: String = "", more: String = "") throws
        -> Simulation
    {
        try simulate(
            """
            platform: \(platform)
            size: [400, 800]
            \(more)
            screens: {home: {}, detail: {\(detail)}}
            scripts: {run: [\(steps)]}
            """)
    }

    private func list(_ steps: String, height: Int = 9000) throws -> Simulation {
        try simulate(
            """
            platform: android
            size: [400, 800]
            layers: [{id: list, scroll: vertical, layers: [{id: content, height: \(height), opacity: scroll.pull / 1000}]}]
            scripts: {run: [\(steps)]}
            """)
    }

    private func expect(
        _ found: Double?, _ wanted: Double, within: Double, sourceLocation: SourceLocation = #_sourceLocation
    ) {
        #expect(
            abs((found ?? .nan) - wanted) <= within, "\(found ?? .nan) is not \(wanted)", sourceLocation: sourceLocation
        )
    }

    @Test func theEmphasizedCurveFollowsMaterialsPath() {
        let parts: [[Point]] = [
            [Point(0, 0), Point(0.05, 0), Point(0.133333, 0.06), Point(0.166666, 0.4)],
            [Point(0.166666, 0.4), Point(0.208333, 0.82), Point(0.25, 1), Point(1, 1)],
        ]
        let single = Curve(Curve.emphasized.x1, Curve.emphasized.y1, Curve.emphasized.x2, Curve.emphasized.y2)
        for points in parts {
            for share in stride(from: 0.0, through: 1, by: 0.02) {
                let rest = 1 - share
                let weights = [
                    rest * rest * rest, 3 * rest * rest * share, 3 * rest * share * share, share * share * share,
                ]
                let point = zip(points, weights).reduce(Point.zero) { $0 + $1.0 * $1.1 }
                expect(Curve.emphasized.value(at: point.x), point.y, within: 1e-4)
                expect(single.value(at: point.x), point.y, within: 0.15)
            }
        }
    }

    @Test func aCurveThatASceneNamesEmphasizedHidesTheBuiltInOne() throws {
        let layers = "layers: [{id: box, animations: [{x: [0, 100], duration: 0.6s, curve: emphasized}]}]"
        expect(try simulate(layers).at(0.1)["box", "x"], 40, within: 0.01)
        expect(try simulate("tokens: {emphasized: [0, 0, 1, 1]}\n" + layers).at(0.3)["box", "x"], 50, within: 0.01)
    }

    @Test(arguments: [(1000.0, 194.0, 0.555), (4000, 2157, 1.541)])
    func aFlingOnAndroidHasItsDistanceAndDuration(speed: Double, distance: Double, duration: Double) throws {
        let simulation = try list("{drag: {from: [100, 790], by: [0, \(-speed * 0.15)], duration: 0.15s}}")
        let early = try #require(simulation.at(0.15 + duration - 0.1)["list", "scrollY"])
        let end = try #require(simulation.at(0.15 + duration + 0.002)["list", "scrollY"])
        expect(end, speed * 0.15 + distance, within: 1)
        #expect(early < end - 0.3)
        #expect(simulation.at(5)["list", "scrollY"] == end)
    }

    @Test func aPullPastTheStartStretchesAndSpringsBack() throws {
        let simulation = try list("{drag: {from: [100, 100], by: [0, 200], hold: 0.5s}}", height: 1000)
        let held = simulation.at(0.7)
        #expect(held["list", "scrollY"] == 0)
        expect(held.bounds("content")[1], 0, within: 1e-6)
        expect(held.bounds("content")[3], 1000 * (1 + 0.004 + 0.016 * (1 - exp(-0.25 * M_E / 0.33))), within: 0.01)
        expect(held["content", "opacity"], (1 - 1 / (0.55 * 0.25 + 1)) * 0.8, within: 1e-4)
        #expect(simulation.at(0.85).bounds("content")[3] > 1005)
        #expect(simulation.at(2).bounds("content")[3] == 1000)
    }

    @Test func aFlingIntoTheEndStretchesAboutThatEnd() throws {
        let simulation = try list("{drag: {from: [100, 700], by: [0, -300], duration: 0.1s}}", height: 1200)
        let hit = simulation.at(0.18)
        #expect(hit["list", "scrollY"] == 400)
        #expect((1210...1200 * 1.032).contains(hit.bounds("content")[3]))
        expect(hit.bounds("content")[1] + hit.bounds("content")[3], 800, within: 1e-3)
    }

    @Test func aListHandsItsPullToASheetOnAndroid() throws {
        let steps = "{present: detail}, {wait: 1s}, {drag: {from: [200, 150], by: [0, 600], duration: 2s, hold: 0.2s}}"
        let simulation = try screens("android", steps, detail: "layers: [{scroll: vertical, layers: [{height: 3000}]}]")
        #expect(simulation.at(5).stack == ["home"])
    }

    @Test func thePushOnAndroidTravelsAQuarterAndFades() throws {
        let shown = try screens("android", "{push: detail}").at(0.075)
        expect(shown.bounds("detail")[0], 60, within: 0.01)
        expect(shown.bounds("home")[0], -40, within: 0.01)
        expect(shown["detail", "opacity"], 75 / 337.5, within: 1e-3)
        expect(shown["home", "opacity"], 1 - 75 / 112.5, within: 1e-3)
    }

    @Test(arguments: [(5.0, 395.0, 32.0), (395, 5, 20)])
    func predictiveBackShrinksAndThenCommits(from: Double, to: Double, left: Double) throws {
        let drag = "{drag: {from: [\(from), 400], to: [\(to), 400], duration: 0.5s, hold: 0.5s}}"
        let simulation = try screens("android", "{push: detail}, {wait: 1s}, \(drag)")
        let held = simulation.at(1.9)
        expect(held.bounds("detail")[0], left, within: 0.1)
        expect(held.bounds("detail")[2], 360, within: 0.1)
        expect(held.bounds("home")[0], 20 - 96, within: 0.1)
        let committed = simulation.at(2.075)
        expect(committed["detail", "opacity"], 1 - 5 * 75 / 450, within: 1e-3)
        expect(committed["home", "opacity"], 1, within: 1e-3)
        expect(committed["home", "dim"], 0.2 * (1 - 75.0 / 450), within: 1e-3)
        expect(committed.bounds("home")[2], 376, within: 0.1)
        #expect(simulation.at(2.5).stack == ["home"])
    }

    @Test func aGestureReadsTheDragAndReturnsWhenCancelled() throws {
        let transitions = """
            transition: mine
            transitions:
              mine:
                back: [left, right]
                push: {incoming: {translateX: [100%, 0]}, outgoing: {translateX: [0, -100]}}
                gesture: {outgoing: {scale: [1, 0], translateY: drag.y}}
            """
        let steps = "{push: detail}, {wait: 1s}, {drag: {from: [395, 400], by: [-100, 30], hold: 0.5s}}"
        let simulation = try screens("ios", steps, more: transitions)
        let held = simulation.at(1.7)
        expect(held["detail", "scale"], 0.75, within: 1e-6)
        expect(held["detail", "translateY"], 30, within: 1e-6)
        expect(held["detail", "translateX"], 0, within: 1e-6)
        expect(held["home", "translateX"], -75, within: 1e-6)
        #expect((1...29).contains(simulation.at(1.87)["detail", "translateY"] ?? 0))
        #expect(simulation.at(4).bounds("detail") == [0, 0, 400, 800])
    }

    @Test func thePushOnIOS26SetsOffAtItsVelocity() throws {
        let frequency = 2 * Double.pi / 0.3
        let rest = (1 + (frequency - 8.3) * 0.05) * exp(-frequency * 0.05)
        let shown = try screens("ios26", "{push: detail}").at(0.05)
        expect(shown.bounds("detail")[0], 400 * rest, within: 0.01)
        expect(shown.bounds("home")[0], -120 * (1 - rest), within: 0.01)
    }

    @Test(arguments: [
        ("ios26", "", "[160, 0]", "home"), ("ios26", "", "[140, 0]", "detail"), ("ios26", "", "[160, 110]", "detail"),
        ("ios26", "back: left", "[250, 0]", "detail"), ("ios", "", "[250, 0]", "detail"),
        ("android", "", "[250, 0]", "detail"),
    ])
    func onlyIOS26GoesBackFromAnywhere(platform: String, detail: String, travel: String, top: String) throws {
        let steps = "{push: detail}, {wait: 1s}, {drag: {from: [100, 400], by: \(travel), hold: 0.3s}}"
        #expect(try screens(platform, steps, detail: detail).at(4).stack.last == top)
    }

    @Test func theSheetOnIOS26FloatsUntilItIsFullyOpen() throws {
        let steps = "{present: detail}, {wait: 1s}, {drag: {from: [200, 600], by: [0, -400], hold: 0.2s}}"
        let simulation = try screens("ios26", steps, detail: "detents: [0.5, 1], fill: red")
        expect(simulation.at(0.99).bounds("detail")[0], 8, within: 1e-3)
        let pixels = simulation.picture().elements
        #expect(pixels[791 * 400 + 200] == pixels[600 * 400 + 200])
        #expect(pixels[792 * 400 + 200] == pixels[100 * 400 + 200])
        #expect(simulation.at(4).bounds("detail") == [0, 64, 400, 736])
    }

    @Test(arguments: [
        ("back: [left, top]", "expected one edge"), ("back: horizontal", "any, [left, right], [top, bottom], found"),
        ("velocity: 2", "only a spring"),
    ])
    func aTransitionThatCannotWorkIsRefused(key: String, message: String) throws {
        #expect(try load("transitions: {mine: {\(key)}}").diagnostics.first?.message.contains(message) == true)
    }
}
