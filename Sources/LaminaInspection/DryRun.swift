import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Runs a scene to find something out about it, without displaying it.
package struct DryRun {
    /// The state of a scene once all its finite animations have ended.
    package struct SteadyState {
        package let time: Time
        /// The loop durations of the endless animations.
        package let loopDurations: Set<Time>
        /// The time at which the last endless animation starts.
        package let endlessStart: Time
    }

    private static let maxEvents: Int = 2000

    package let simulation: Simulation

    package init(_ simulation: Simulation) { self.simulation = simulation }

    /// Runs the scene without input until it is at rest. Returns nil if its actions never stop.
    package func runToRest() -> SteadyState? {
        let evaluation = simulation.world.evaluation
        defer { evaluation.endlessLoops = nil }
        for _ in 0..<Self.maxEvents {
            simulation.advance(to: simulation.now)
            evaluation.endlessLoops = ([], .zero)
            evaluation.motionEnd = simulation.now
            simulation.world.discardDisplayedValues()
            _ = simulation.frame()
            guard simulation.nextEventTime < .never else {
                return evaluation.endlessLoops.map {
                    SteadyState(time: evaluation.motionEnd, loopDurations: $0.rounds, endlessStart: $0.start)
                }
            }
            simulation.advance(to: simulation.nextEventTime)
        }
        return nil
    }

    /// Returns the first error in the first frame, among those that can be found without shaping text.
    package static func firstError(in scene: Scene) -> Diagnostic? {
        let dryRun = DryRun(Simulation(scene))
        dryRun.simulation.world.measuresText = false
        _ = dryRun.simulation.frame()
        // Other screens may rely on state or props that are only valid by the time they are shown.
        if scene.root.variables.isEmpty {
            for (name, screen) in scene.screens.sorted(by: { $0.key < $1.key }) where screen.variables.isEmpty {
                dryRun.preview(screenNamed: name) { _ in }
            }
        }
        return dryRun.simulation.takeError()
    }

    /// Passes `body` the render tree of a screen as it would look if it were pushed now. Errors in it are reported to
    /// the simulation.
    package func preview(screenNamed name: String, _ body: (Layer) -> Void) {
        guard let template = simulation.scene.screens[name] else { return }
        simulation.advance(to: simulation.now)
        withScreen(template) { screen in
            screen.rendering.update()
            body(screen.layer)
        }
    }

    /// Mounts a screen for the duration of `body`. Its entry time is an hour ago, so that its animations are over.
    func withScreen(_ template: LayerTemplate, _ body: (Node) -> Void) {
        let screen = simulation.world.root.makeSubnode(
            template, as: .screen, screenEntryTime: simulation.now - Time(seconds: 3600))
        screen.mount()
        body(screen)
        screen.unmount()
    }
}
