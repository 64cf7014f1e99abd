import LaminaGraphics
import LaminaScene

/// A finger that selects text in the field that has the focus.
struct SelectGesture: Gesture {
    let target: NodeID

    static func isOffered(by node: Node) -> Bool { node.template.input != nil }

    static func claim(_ node: Node, in contest: inout Contest) -> (any Gesture)? {
        guard let field = Field(of: node), field.focus != nil, contest.axis == .horizontal || field.hasManyLines else {
            return nil
        }
        return SelectGesture(target: node.id)
    }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        select(in: node, to: origin, extending: false)
        follow(on: node, router: router)
    }

    func follow(on node: Node, router: PointerRouter) { select(in: node, to: router.position, extending: true) }
    func end(on node: Node, travel: Point?, router: PointerRouter) {}

    private func select(in node: Node, to point: Point, extending: Bool) {
        guard let field = node.world.focus.field, field.node === node else { return }
        let place = field.place(at: point)
        field.edit { $0.move(to: place, extending: extending) }
    }
}
