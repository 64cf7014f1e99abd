import LaminaGraphics
import LaminaScene

/// A copy of all that a simulation remembers at one instant, without what it can work out again.
package struct Snapshot: Sendable {
    package let time: Time
    private let scene: Scene
    private let isDark: Bool
    private let nodes: NodeTree.Saved
    private let state: World.State

    init(_ simulation: Simulation) {
        simulation.advance(to: simulation.now)
        time = simulation.now
        scene = simulation.scene
        isDark = simulation.isDark
        nodes = simulation.world.tree.saved
        state = simulation.world.state
    }

    /// Roughly.
    var byteCount: Int { nodes.byteCount }

    /// The script's steps that come after the snapshot are still to run.
    package func restore(script: Script?) -> Simulation {
        let world = World(scene: scene, script: script, isDark: isDark)
        world.moment.move(to: time)
        world.tree.restore(nodes, in: world)
        world.state = state
        world.scriptPlayer.scheduleStepsToCome()
        return Simulation(world)
    }
}
