import LaminaCompositor
import LaminaGraphics
import LaminaRuntime

extension Compositor {
    /// Shapes the text and sizes the pictures of a scene's screens, so that the first push does not stutter.
    package func warmUp(screensOf take: Take, like stage: Stage, while hasTime: () -> Bool = { true }) {
        let rehearsal = Rehearsal(Simulation(take.scene, isDark: take.isDark))
        var stage = stage
        for name in take.scene.screens.keys.sorted() where hasTime() {
            rehearsal.preview(screenNamed: name) { screen in
                stage.root = screen
                warmUp(for: stage)
            }
        }
    }
}
