import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

struct EmitterTrailTests {
    private static let dot: String = "layers: [{frame: [0, 0, 6, 6], fill: black}]"

    /// Returns the centre of each particle in the scene, oldest first.
    private func places(in simulation: Simulation) -> [Point] {
        func gather(_ layer: Layer, _ outer: Transform) -> [Point] {
            let transform = outer * layer.transform
            guard layer.isScattered else { return layer.children.flatMap { gather($0, transform) } }
            return layer.children.map { (transform * $0.transform).apply(to: Point(3, 3)) }
        }
        return gather(simulation.frame().root, .identity)
    }

    @Test(arguments: [0.7, 0.0137])
    func particlesLieOnThePathOfAParentAtAnyFrameRate(frameTime: Double) throws {
        let simulation = try simulate(
            """
            layers:
              - frame: [100, 100, 0, 0]
                rotate: time * 180
                layers: [{frame: [80, 0, 0, 0], emitter: {trail: true, rate: 7, life: 9s, speed: 0}, \(Self.dot)}]
            """)
        while simulation.now.seconds < 1.39 {
            _ = simulation.frame()
            simulation.wait(frameTime)
        }
        let places = places(in: simulation)
        #expect(places.count == 10)
        for (number, place) in places.enumerated() {
            let birthplace = Transform(scale: .one, degrees: Double(number) / 7 * 180).xAxis * 80 + 100
            #expect((place - birthplace).length < 0.05)
        }
    }

    @Test func aJumpLeavesNothingBetweenItsEnds() throws {
        let simulation = try simulate(
            """
            state: {at: 20}
            layers:
              - frame: [at, 50, 0, 0]
                emitter: {trail: true, rate: 300, life: 9s, speed: 0}
                on: {after: {0.505s: {set: {at: 40}}}}
                \(Self.dot)
            """)
        simulation.wait(1)
        #expect(places(in: simulation).map { $0.x.rounded() } == (0...300).map { $0 < 152 ? 20 : 40 })
    }

    @Test func aBurstStaysBehindAndScrollsWithItsList() throws {
        let simulation = try simulate(
            """
            layers:
              - id: list
                scroll: vertical
                on: {appear: {scrollTo: list, y: 100}}
                layers:
                  - {height: 2000}
                  - {frame: [20 + time * 50, 300, 0, 0], emitter: {trail: true, burst: 1, life: 9s, speed: 0}, \(Self.dot)}
            """)
        simulation.wait(3)
        #expect(places(in: simulation).map { $0.rounded(.toNearestOrEven) } == [Point(20, 200)])
    }
}
