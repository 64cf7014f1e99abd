import LaminaGraphics
import LaminaModel
import LaminaRuntime
import SceneTestSupport
import Testing

/// Holds the cost of events and frames by the runtime's own count of the values that it evaluates and invalidates.
struct WorkTests {
    /// Returns the work of the frames and events of a scene's script between two instants.
    private func work(of text: String, from start: Double, to end: Double) throws -> Int {
        let simulation = try simulate(text)
        func play(from first: Double, to last: Double) {
            for seconds in stride(from: first, through: last, by: 0.05) {
                simulation.advance(to: Time(seconds: seconds))
                _ = simulation.frame()
            }
        }
        play(from: 0, to: start)
        let before = simulation.world.evaluation.work
        play(from: start, to: end)
        #expect(simulation.takeError() == nil)
        return simulation.world.evaluation.work - before
    }

    @Test(arguments: [
        "motion: {spring: smooth}", "enter: {opacity: [0, 1]}", "id: tile, text: '${index}'",
        "on: {appear: {set: {other: 1}}}", "opacity: other, motion: {duration: 1s}",
    ])
    func aTapCostsTheSameAmongAnyNumberOfStillLayers(keys: String) throws {
        func cost(among count: Int) throws -> Int {
            try work(
                of: """
                    state: {lit: false, other: 1}
                    layers:
                      - {repeat: \(count), frame: ["mod(index, 40) * 9", floor(index / 40) * 3, 8, 2], \(keys)}
                      - id: knob
                        frame: [200 if lit else 20, 760, 50, 50]
                        scale: 0.9 if pressed else 1
                        motion: {spring: snappy}
                        on: {tap: {set: {lit: not lit}, duration: 0.2s}}
                    scripts: {run: [tap: knob, wait: 1s, tap: knob, wait: 1s, tap: knob, wait: 1s]}
                    """, from: 1.9, to: 3.2)
        }
        let few = try cost(among: 100)
        #expect(few > 0)
        #expect(try cost(among: 3000) == few)
    }

    @Test(arguments: [
        "height: 40, layers: [{text: '${floor(time * 10)}'}]",
        "height: 40, layers: [{text: '${floor(clock * 10)}', contentTransition: roll}]",
        "layout: row, padding: 10, layers: [{text: 'Sent ${format(time, 1)} s ago'}]",
    ])
    func aClockInRowsOutOfSightCostsNothing(keys: String) throws {
        func cost(of count: Int) throws -> Int {
            try work(
                of: """
                    state: {clock: {value: 0, rate: 1}}
                    layers: [{scroll: vertical, layout: column, layers: [{repeat: \(count), \(keys)}]}]
                    """, from: 0.2, to: 0.6)
        }
        let few = try cost(of: 100)
        #expect(few > 0)
        #expect(try cost(of: 1500) == few)
    }

    @Test func anInsertCostsTheSameHoweverManyCameBeforeIt() throws {
        func cost(ofInsertAfter count: Int) throws -> Int {
            let steps = (0...count).map { "{insert: rows, value: \(-1 - $0), at: 0}, wait: 50ms" }
            return try work(
                of: """
                    state: {rows: \(Array(0..<200 - count))}
                    layers:
                      - layout: column
                        layers: [{repeat: rows, key: "${item}", height: 2, motion: {spring: {duration: 9s}}}]
                    scripts: {run: [wait: 25ms, \(steps.joined(separator: ", "))]}
                    """, from: Double(count) / 20, to: Double(count + 1) / 20 + 0.01)
        }
        #expect(try cost(ofInsertAfter: 60) <= cost(ofInsertAfter: 12))
        #expect(try cost(ofInsertAfter: 60) < 200 * 30)
    }

    /// The expected value is the sum of the closed forms of all jumps. Each is left out once it is below a thousandth.
    @Test(arguments: [-0.4, 0, 0.5])
    func mergedSpringsFollowTheSumOfTheirParts(bounce: Double) throws {
        let targets: [Double] = [100, 30, 180, 0, 90, 95, 10, 150, 60, 120, 20, 170, 80]
        let steps = targets.map { "set: {goal: \($0)}, wait: 25ms" }.joined(separator: ", ")
        let simulation = try simulate(
            """
            state: {goal: 0}
            layers: [{id: box, x: goal, motion: {spring: {duration: 0.5s, bounce: \(bounce)}}}]
            scripts: {run: [\(steps)]}
            """)
        let spring = Spring(duration: 0.5, bounce: bounce)
        for seconds in stride(from: 0.01, to: 2, by: 0.033) {
            var expected = 0.0
            for (index, jump) in zip(targets, [0] + targets).map(-).enumerated() where seconds > Double(index) * 0.025 {
                expected += jump * (1 - spring.displacement(at: seconds - Double(index) * 0.025))
            }
            let tolerance = seconds < 0.4 ? 1e-6 : 0.5
            #expect(abs(try #require(simulation.at(seconds)["box", "x"]) - expected) < tolerance, "at \(seconds)s")
        }
    }
}
