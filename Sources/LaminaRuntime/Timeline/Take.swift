import LaminaGraphics
import LaminaScene

/// A scene with the script and the appearance that it is run with.
package struct Take: Sendable {
    package let scene: Scene
    package var script: Script?
    package let isDark: Bool
    /// Where it begins, if not at the start.
    package var origin: Snapshot?

    package init(scene: Scene, script: Script?, isDark: Bool) {
        self.scene = scene
        self.script = script
        self.isDark = isDark
    }

    package func start() -> Simulation {
        origin?.restore(script: script) ?? Simulation(scene, script: script, isDark: isDark)
    }
}
