import LaminaCompositor
import LaminaExport
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline
import LaminaTokens

func milliseconds(_ body: () -> Void) -> Double { ContinuousClock().measure(body) / .milliseconds(1) }

func median(_ values: [Double]) -> Double { values.sorted()[values.count / 2] }

/// `text` stands in for the file.
func loadScene(_ path: String, text: String? = nil) throws -> Scene {
    let outcome = try SceneLoader.load(
        path, from: UnsavedFiles([path: text.map { Array($0.utf8) }]), media: SystemMedia())
    guard let scene = outcome.scene else { throw outcome.diagnostics[0] }
    return scene
}

/// A scene that is drawn frame by frame on one thread, as the window would.
final class Run {
    private let simulation: Simulation
    private let compositor: Compositor
    /// These are the pixels that the last frame changed.
    private(set) var changedPixels: Int = 0

    init(_ scene: Scene, reuses: Bool = true) {
        simulation = Simulation(scene, script: scene.scripts.first)
        compositor = Compositor(options: Compositor.Options(threads: 1, reuses: reuses))
        let stage = simulation.renderScene()
        compositor.draw(stage)
        compositor.warmUp(screensOf: RunConfiguration(scene: scene, script: nil, isDark: false), like: stage)
    }

    /// This measures how long each of the next frames takes at 120 fps, including evaluation.
    @discardableResult
    func frames(_ count: Int) -> [Double] {
        (0..<count).map { _ in
            milliseconds {
                simulation.advance(to: simulation.now + Time(seconds: 1.0 / 120))
                changedPixels = compositor.draw(simulation.renderScene()).reduce(0) { $0 + $1.width * $1.height }
            }
        }
    }
}
