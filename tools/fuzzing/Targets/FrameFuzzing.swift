import LaminaCompositor
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

/// Draws small pictures of a few instants of a scene, with a touch, a seek back and a reload between them.
struct FrameFuzzing {
    private let scene: Scene
    private let seed: Int
    private let configuration: RunConfiguration
    private let timeline: Timeline
    private let compositor: Compositor = Compositor(options: Compositor.Options(threads: 1))

    init(of scene: Scene, seed: Int) {
        self.scene = scene
        self.seed = seed
        configuration = RunConfiguration(scene: scene, script: scene.scripts.last, isDark: seed % 2 == 1)
        timeline = Timeline(configuration)
    }

    func run() {
        _ = scene.lintWarnings
        for seconds in [0, 0.13, 0.7, 2] { draw(at: seconds) }
        _ = timeline.simulation.inspect().serialized()
        timeline.send(.down(scene.size / 2))
        timeline.send(.up(scene.size / 2))
        timeline.change(to: configuration, replays: seed % 4 < 2)
        draw(at: 2.1)
        _ = timeline.makeConfiguration(from: Time(seconds: 0.6), to: timeline.now).start().frame()
    }

    private func draw(at seconds: Double) {
        timeline.seek(to: Time(seconds: seconds))
        var renderScene = timeline.simulation.renderScene()
        let scale = min(96 / scene.size.max(), scene.scale)
        renderScene.width = max((scene.size.x * scale).floored, 1)
        renderScene.height = max((scene.size.y * scale).floored, 1)
        renderScene.transform = Transform(scale: Size(repeating: scale))
        compositor.draw(renderScene)
    }
}
