import Foundation
import LaminaCompositor
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline
import LaminaTokens
import TestSupport
import Testing

/// Reads scene text as if it were a file at `path`.
package func load(_ text: String, path: String = "scene.yaml") throws -> SceneLoader.Outcome {
    try SceneLoader.load(path, from: UnsavedFiles([path: Array(text.utf8)]), media: SystemMedia())
}

package func scene(_ text: String, path: String = "scene.yaml") throws -> Scene {
    let outcome = try load(text, path: path)
    return try #require(outcome.scene, "\(outcome.diagnostics)")
}

package func sampleScene(_ name: String, scale: Double, media: any MediaLibrary = SystemMedia()) throws -> Scene {
    var options = LoadOptions()
    options.scale = scale
    let outcome = try SceneLoader.load(
        projectRoot.appending(path: "scenes/\(name).yaml").path, options: options, media: media)
    #expect(outcome.diagnostics.isEmpty)
    return try #require(outcome.scene)
}

/// Runs the scene's first script.
package func simulate(_ text: String, isDark: Bool = false, path: String = "scene.yaml") throws -> Simulation {
    let scene = try scene(text, path: path)
    return Simulation(scene, script: scene.scripts.first, isDark: isDark)
}

/// Renders the scene's first frame.
package func picture(_ text: String, kernels: InstructionSet = .fastest, path: String = "scene.yaml") throws -> Bitmap {
    try simulate(text, path: path).picture(kernels: kernels)
}

extension Simulation {
    /// Advances to a time and inspects the scene. A runtime error fails the test.
    @discardableResult
    package func at(_ seconds: Double, sourceLocation: SourceLocation = #_sourceLocation) -> JSON {
        advance(to: Time(seconds: seconds))
        let inspection = inspect()
        if let error = takeError() { Issue.record("\(error)", sourceLocation: sourceLocation) }
        return inspection
    }

    package func wait(_ seconds: Double) { advance(to: now + Time(seconds: seconds)) }

    package func picture(kernels: InstructionSet = .fastest) -> Bitmap {
        let compositor = Compositor(options: Compositor.Options(instructionSet: kernels))
        compositor.draw(renderScene())
        if let error = takeError() { Issue.record("\(error)") }
        return compositor.bitmap
    }
}

extension JSON {
    package var stack: [String] { self["stack"]?.items.compactMap(\.text) ?? [] }

    /// Returns a number that a layer shows.
    package subscript(layer: String, key: String) -> Double? { self["layers"]?[layer]?[key]?.number }

    package func text(_ layer: String, _ key: String = "text") -> String? { self["layers"]?[layer]?[key]?.text }
    package func bounds(_ layer: String) -> [Double] {
        self["layers"]?[layer]?["bounds"]?.items.compactMap(\.number) ?? []
    }
    package func shows(_ layer: String) -> Bool { self["layers"]?[layer] != nil }
    /// Returns a state value as JSON.
    package func state(_ name: String) -> String? { self["state"]?[name]?.serialized(levels: 0) }
}

extension Timeline {
    package convenience init(_ text: String) throws {
        self.init(RunConfiguration(scene: try scene(text), script: nil, isDark: false))
    }

    package func wait(_ milliseconds: Int) { seek(to: now + Time(milliseconds: milliseconds)) }

    package func tap(at point: Point, hold: Int = 50) {
        send(.down(point))
        wait(hold)
        send(.up(point))
    }

    /// Sends one random tap, fling, wheel turn, key or hover. `observe` is called between the moves of a fling too.
    package func sendRandomInput(_ random: inout SeededGenerator, observe: () -> Void = {}) {
        var point =
            configuration.scene.size * Point(random.chance(0.15) ? 0.02 : random.number(0...1), random.number(0...1))
        switch random.number(0...1) {
        case ..<0.45: tap(at: point, hold: random.pick([0, 40, 90, 600]))
        case ..<0.85:
            let step =
                Point(random.number(-14...22), random.number(-20...20))
                * (random.chance(0.5) ? Point(1, 0.1) : Point(0.1, 1))
            send(.down(point))
            for _ in 0..<Int(random.number(3...25)) {
                wait(16)
                point += step
                send(.move(point))
                if random.chance(0.1) { observe() }
            }
            wait(random.pick([0, 5, 200]))
            send(.up(point))
        case ..<0.9: send(.wheel(point, by: Point(0, random.number(-200...200))))
        case ..<0.93: send(.key("space"))
        default: send(.move(point))
        }
        wait(Int(random.number(1...150)))
        observe()
        wait(random.pick([0, 100, 700]))
    }
}
