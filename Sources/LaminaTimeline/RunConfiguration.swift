import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// A scene with the script and the appearance that it is run with.
package struct RunConfiguration: Sendable {
    package let scene: Scene
    package var script: Script?
    package let isDark: Bool
    /// The snapshot to start from, or nil to start at time zero.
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
