import LaminaGraphics
import LaminaModel

/// A copy of a simulation's persistent state at one instant, without its caches.
package struct Snapshot: Sendable {
    package let time: Time
    private let scene: Scene
    private let isDark: Bool
    private let nodes: NodeTree.Saved
    private let state: World.State

    package init(_ simulation: Simulation) {
        simulation.advance(to: simulation.now)
        time = simulation.now
        scene = simulation.scene
        isDark = simulation.isDark
        nodes = simulation.world.tree.saved
        state = simulation.world.state
    }

    /// An estimate of the snapshot's size in memory.
    package var byteCount: Int { nodes.byteCount }

    /// Creates a simulation at the snapshot's time, with the script's later steps scheduled.
    package func restore(script: Script?) -> Simulation {
        let world = World(scene: scene, script: script, isDark: isDark)
        world.evaluation.move(to: time)
        world.tree.restore(nodes, in: world)
        world.state = state
        world.scriptPlayer.scheduleRemainingSteps()
        return Simulation(world)
    }
}
