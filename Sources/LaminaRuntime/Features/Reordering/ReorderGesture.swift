import LaminaGraphics
import LaminaModel

/// A long press and drag that moves an item to another position in its list.
final class ReorderGesture: Gesture {
    let target: NodeID

    init(target: NodeID) { self.target = target }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        router.interaction.update(pressed: [])
        Reordering(of: node)?.lift()
        router.interaction.setDragged(true, on: node)
    }

    func follow(on node: Node, router: PointerRouter) { router.fire(.drag, on: node) }
    func poll(_ node: Node) { Reordering(of: node)?.updateDropIndex() }

    func end(on node: Node, travel: Point?, router: PointerRouter) {
        Reordering(of: node)?.drop(commits: travel != nil && !node.presence.isRemoved)
        router.interaction.setDragged(false, on: node)
        router.fire(.release, on: node, index: node.index)
    }
}

/// Decides when a finger becomes a `ReorderGesture`.
final class ReorderGestureRecognizer: GestureRecognizer {
    var priority: GestureArena.Priority { .listItem }

    func isOffered(by node: Node) -> Bool { node.template.traits.contains(.reorder) && node.flag(.reorder) }

    func claimAtLongPress(among chain: [Node]) -> (any Gesture)? {
        chain.first { isOffered(by: $0) && $0.isShown }.map { ReorderGesture(target: $0.id) }
    }
}
