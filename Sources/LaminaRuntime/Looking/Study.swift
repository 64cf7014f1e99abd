import LaminaGraphics
import LaminaScene

/// Looks at all that a scene has, and not only at what is on show.
package struct Study {
    /// In points.
    private static let fingerSize: Double = 44

    private let simulation: Simulation

    package init(of scene: Scene) { simulation = Simulation(scene) }

    /// Visits one copy of each layer: those on show, then those of each screen as it would be if it were pushed now.
    /// With `imaginingCopies`, a repeat that has no copy yet gets one whose item is 0.
    func forEachLayer(imaginingCopies: Bool = false, _ body: (Node) -> Void) {
        let screens = simulation.scene.screens
        var seen: Set<ObjectIdentifier> = []
        func visit(_ top: Node) {
            top.forEachNode { node in
                guard seen.insert(ObjectIdentifier(node.template)).inserted else { return }
                body(node)
                for child in node.template.children
                where imaginingCopies && !node.children.contains(where: { $0.template === child }) {
                    let copy = node.make(child, as: .child)
                    copy.start()
                    visit(copy)
                    copy.dismantle()
                }
            }
        }
        simulation.advance(to: .zero)
        visit(simulation.world.root)
        for template in screens.values.sorted(by: { $0.location.precedes($1.location) }) {
            Rehearsal(simulation).withScreen(template, visit)
        }
    }

    /// Warnings of layers that take a tap and are smaller than a finger. Built-in controls have the sizes that iOS has.
    package var smallTapTargets: [Diagnostic] {
        var found: [Diagnostic] = []
        forEachLayer { node in
            let actions = node.template.handlers.filter(\.trigger.takesPress).flatMap(\.actions)
            guard actions.contains(where: { !$0.location.file.isBuiltIn }), node.size.min() < Self.fingerSize - 1e-6
            else { return }
            let size = (node.size * 10).rounded(.toNearestOrEven) / 10
            let message =
                "this tap target is \(size.x.formatted) × \(size.y.formatted), under \(Self.fingerSize.formatted) points"
            let mend = "Make it larger, or give the handler to a larger layer around it."
            found.append(Diagnostic(message, at: node.template.location, mend: mend, severity: .warning))
        }
        return found
    }
}
