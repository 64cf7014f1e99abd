import LaminaGraphics
import LaminaScene

/// Runs a scene to find something out, and not to show it.
package struct Rehearsal {
    /// What is left of a scene once all that ends has ended.
    package struct Rest {
        package let time: Time
        /// The lengths of its endless animations' rounds, and when the last of them has begun.
        package let rounds: Set<Time>
        package let endlessStart: Time
    }

    private static let mostEvents: Int = 2000

    package let simulation: Simulation

    package init(_ simulation: Simulation) { self.simulation = simulation }

    /// Leaves the scene alone until it is at rest. Nil if its actions go on and on.
    package func runToRest() -> Rest? {
        let moment = simulation.world.moment
        defer { moment.endless = nil }
        for _ in 0..<Self.mostEvents {
            simulation.advance(to: simulation.now)
            moment.endless = ([], .zero)
            moment.motionEnd = simulation.now
            simulation.world.invalidate()
            _ = simulation.frame()
            guard simulation.nextDue < .never else {
                return moment.endless.map { Rest(time: moment.motionEnd, rounds: $0.rounds, endlessStart: $0.start) }
            }
            simulation.advance(to: simulation.nextDue)
        }
        return nil
    }

    /// The fault that shows in the first frame, as far as that needs no text to be measured.
    package static func firstFault(in scene: Scene) -> Diagnostic? {
        let rehearsal = Rehearsal(Simulation(scene))
        rehearsal.simulation.world.measuresText = false
        _ = rehearsal.simulation.frame()
        // Other screens may count on state or props that are only right by the time they are shown.
        if scene.root.variables.isEmpty {
            for (name, screen) in scene.screens.sorted(by: { $0.key < $1.key }) where screen.variables.isEmpty {
                rehearsal.preview(screenNamed: name) { _ in }
            }
        }
        return rehearsal.simulation.takeFault()
    }

    /// Shows `body` a screen as it would look if it were pushed now. What goes wrong in it is kept as a fault.
    package func preview(screenNamed name: String, _ body: (Layer) -> Void) {
        guard let template = simulation.scene.screens[name] else { return }
        simulation.advance(to: simulation.now)
        withScreen(template) { screen in
            screen.drawing.update()
            body(screen.layer)
        }
    }

    /// It came long enough ago for its animations to be over.
    func withScreen(_ template: LayerTemplate, _ body: (Node) -> Void) {
        let screen = simulation.world.root.make(template, as: .screen, birth: simulation.now - Time(seconds: 3600))
        screen.start()
        body(screen)
        screen.dismantle()
    }
}
