import Foundation
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaTimeline
import SceneTestSupport
import TestSupport
import Testing

private let sampleNames: [String] =
    ((try? FileManager.default.contentsOfDirectory(atPath: projectRoot.appending(path: "scenes").path)) ?? [])
    .filter { $0.hasSuffix(".yaml") }.map { String($0.dropLast(5)) }.sorted()

private func randomScene(seed: Int) throws -> Scene {
    var writer = MovingScene(seed: seed)
    return try scene(writer.text(), path: projectRoot.appending(path: "random.yaml").path)
}

/// Returns the ids of a render tree in drawing order, and fails if two siblings share one.
private func ids(in layer: Layer) -> [LayerID] {
    #expect(Set(layer.children.map(\.id)).count == layer.children.count)
    return [layer.id] + (layer.children + [layer.mask].compactMap(\.self)).flatMap(ids)
}

struct CacheTests {
    /// A simulation that is restored from a snapshot has no caches, so it evaluates everything at its next event.
    @Test(arguments: jumpSeeds.prefix(max(jumpSeeds.count / 2, 1)))
    func eventsHaveTheSameEffectWithoutCaches(seed: Int) throws {
        let scene = try randomScene(seed: seed)
        let script = scene.scripts[0]
        let cached = Simulation(scene, script: script)
        var uncached = Simulation(scene, script: script)
        for time in Set(script.steps.map(\.time) + [script.duration]).sorted().map({ $0 + Time(milliseconds: 17) }) {
            cached.advance(to: time)
            uncached.advance(to: time)
            uncached = Snapshot(uncached).restore(script: script)
            #expect(
                cached.inspect().serialized(levels: 0) == uncached.inspect().serialized(levels: 0),
                "at \(time.seconds)s")
            #expect(ids(in: cached.frame().root) == ids(in: uncached.frame().root), "at \(time.seconds)s")
            uncached = Snapshot(uncached).restore(script: script)
        }
    }

    @Test(arguments: sampleNames)
    func theSamplesKeepTheirCachesRightUnderRandomInput(name: String) throws {
        let timeline = Timeline(RunConfiguration(scene: try sampleScene(name, scale: 1), script: nil, isDark: false))
        var random = SeededGenerator(seed: name.utf8.count)
        for _ in 0..<10 {
            timeline.sendRandomInput(&random) {
                _ = timeline.simulation.frame()
                #expect(CacheCheck(timeline.simulation).differences.first == nil, "at \(timeline.now.seconds)s")
            }
        }
    }

    /// Only the top 16 screens of a stack are awake, so the others have to catch up when they return.
    @Test func aScreenDeepInAStackShowsTheCurrentStateWhenItReturns() throws {
        let pushes = (1...24).map { "push: page, set: {n: \($0)}, wait: 0.1s" }.joined(separator: ", ")
        let pops = Array(repeating: "pop, set: {n: n + 1}, wait: 0.6s", count: 22).joined(separator: ", ")
        let simulation = try simulate(
            """
            state: {n: 0}
            screens: {page: {layers: [{id: bar, x: n, motion: {duration: 0.1s}}]}}
            scripts: {run: [\(pushes), \(pops)]}
            """)
        simulation.checksCaches = true
        for pop in 1...22 {
            #expect(simulation.at(2.4 + 0.6 * Double(pop) - 0.01)["page/bar", "x"] == Double(24 + pop))
        }
    }

    @Test func theCheckFindsAValueThatIsOutOfDate() throws {
        let simulation = try simulate("layers: [{text: Hello}]")
        simulation.world.measuresText = false
        _ = simulation.frame()
        #expect(CacheCheck(simulation).differences.isEmpty)
        simulation.world.measuresText = true
        #expect(
            CacheCheck(simulation).differences.contains {
                $0.hasPrefix("'width' of the layer on line 1 is cached as 0")
            })
    }

    /// One run draws frames on its way and the other does not, so they create their nodes in different orders.
    @Test(arguments: sampleNames)
    func layersHaveTheSameIDsAfterASeek(name: String) throws {
        let scene = try sampleScene(name, scale: 1)
        let played = Simulation(scene, script: scene.scripts.first)
        for step in 1...30 {
            played.advance(to: Time(milliseconds: step * 110))
            let playedIDs = ids(in: played.frame().root)
            guard step.isMultiple(of: 6) else { continue }
            let sought = Simulation(scene, script: scene.scripts.first)
            sought.advance(to: played.now)
            #expect(ids(in: sought.frame().root) == playedIDs, "at \(played.now.seconds)s")
        }
    }

    @Test func aLayerKeepsItsTransformInPartsAndItsAssetsName() throws {
        let simulation = try simulate(
            """
            layers:
              - {frame: [10, 20, 40, 60], anchor: [0.25, 1], rotate: 765, scaleX: -2, scaleY: 0.5, image: tools/benchmarks/scenes/photo.jpg}
            """, path: projectRoot.appending(path: "scene.yaml").path)
        let layer = simulation.frame().root.children[0]
        let parts = TransformParts(layer.transform, anchor: layer.anchor, near: layer.degrees)
        #expect(abs(parts.degrees - 765) < 1e-6 && abs(parts.shear) < 1e-9)
        #expect((parts.anchor - Point(10, 60)).length < 1e-6 && (parts.position - Point(20, 80)).length < 1e-6)
        #expect((parts.scale - Size(-2, 0.5)).length < 1e-9)
        #expect((parts.transform.apply(to: Point(3, 4)) - layer.transform.apply(to: Point(3, 4))).length < 1e-9)
        guard case .image(let image) = layer.content else { throw FileFailure("is not drawn") }
        #expect(image.name == "tools/benchmarks/scenes/photo.jpg")
    }
}
