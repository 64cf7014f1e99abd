import LaminaGraphics
import LaminaModel

/// A drag that selects text in the focused field.
final class SelectGesture: Gesture {
    let target: NodeID

    init(target: NodeID) { self.target = target }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        select(in: node, to: origin, extending: false)
        follow(on: node, router: router)
    }

    func follow(on node: Node, router: PointerRouter) { select(in: node, to: router.position, extending: true) }
    func end(on node: Node, travel: Point?, router: PointerRouter) {}

    private func select(in node: Node, to point: Point, extending: Bool) {
        guard let field = node.world.focus.field, field.node === node else { return }
        let index = field.characterIndex(at: point)
        field.edit { $0.move(to: index, extending: extending) }
    }
}

/// Decides when a finger becomes a `SelectGesture`.
final class SelectGestureRecognizer: GestureRecognizer {
    var priority: GestureArena.Priority { .content }

    func isOffered(by node: Node) -> Bool { node.template.editedText != nil }

    func claim(_ node: Node, in arena: inout GestureArena) -> (any Gesture)? {
        guard let field = TextField(of: node), field.focus != nil, arena.axis == .horizontal || field.isMultiline else {
            return nil
        }
        return SelectGesture(target: node.id)
    }
}
