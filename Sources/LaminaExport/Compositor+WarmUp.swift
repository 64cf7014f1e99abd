import LaminaCompositor
import LaminaGraphics
import LaminaInspection
import LaminaRuntime
import LaminaTimeline

extension Compositor {
    /// Fills the text and image caches for all of a scene's screens, so that the first push does not stutter.
    package func warmUp(
        screensOf configuration: RunConfiguration, like renderScene: RenderScene, while hasTime: () -> Bool = { true }
    ) {
        let dryRun = DryRun(Simulation(configuration.scene, isDark: configuration.isDark))
        var renderScene = renderScene
        for name in configuration.scene.screens.keys.sorted() where hasTime() {
            dryRun.preview(screenNamed: name) { screen in
                renderScene.root = screen
                warmUp(for: renderScene)
            }
        }
    }
}
