import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Examines every layer of a scene, including those on screens that are not shown.
package struct StaticAnalysis {
    /// The smallest recommended side of a tap target, in points.
    private static let minTapTargetSize: Double = 44

    private let simulation: Simulation

    package init(of scene: Scene) { simulation = Simulation(scene) }

    /// Visits one node for each layer template: first those in the running scene, then those of each screen as if it
    /// were pushed now. With `instantiatingEmptyRepeats`, a repeat that has no copies gets a temporary one whose item
    /// is 0.
    func forEachLayer(instantiatingEmptyRepeats: Bool = false, _ body: (Node) -> Void) {
        let screens = simulation.scene.screens
        var seen: Set<ObjectIdentifier> = []
        func visit(_ top: Node) {
            top.forEachNode { node in
                guard seen.insert(ObjectIdentifier(node.template)).inserted else { return }
                // The stage is no part of the app that the scene describes.
                guard !node.selfAndAncestors.contains(where: { $0.template.traits.contains(.stage) }) else { return }
                body(node)
                for child in node.template.children
                where instantiatingEmptyRepeats && !node.children.contains(where: { $0.template === child }) {
                    let copy = node.makeSubnode(child, as: .child)
                    copy.mount()
                    visit(copy)
                    copy.unmount()
                }
            }
        }
        simulation.advance(to: .zero)
        visit(simulation.world.root)
        for template in screens.values.sorted(by: { $0.location.precedes($1.location) }) {
            DryRun(simulation).withScreen(template, visit)
        }
    }

    /// Warnings about tappable layers that are smaller than a finger. Built-in controls are exempt, as they have the
    /// sizes that iOS uses.
    package var smallTapTargets: [Diagnostic] {
        var found: [Diagnostic] = []
        forEachLayer { node in
            let actions = node.template.handlers.filter(\.trigger.capturesPress).flatMap(\.actions)
            guard actions.contains(where: { !$0.location.file.isBuiltIn }),
                node.touchArea.size.min() < Self.minTapTargetSize - 1e-6
            else { return }
            let size = (node.touchArea.size * 10).rounded(.toNearestOrEven) / 10
            let message =
                "this tap target is \(size.x.formatted) × \(size.y.formatted), under \(Self.minTapTargetSize.formatted) points"
            let hint = "Make it larger, or give it 'touchTarget: 44'."
            found.append(Diagnostic(message, at: node.template.location, hint: hint, severity: .warning))
        }
        return found
    }
}
