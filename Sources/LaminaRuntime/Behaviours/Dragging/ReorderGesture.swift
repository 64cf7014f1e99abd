import LaminaGraphics
import LaminaScene

/// A finger that has lifted a copy out of its list.
struct ReorderGesture: Gesture {
    let target: NodeID

    static func isOffered(by node: Node) -> Bool { node.template.traits.contains(.reorder) && node.flag(.reorder) }

    static func claimAtLongPress(among chain: [Node]) -> (any Gesture)? {
        chain.first { isOffered(by: $0) && $0.isShown }.map { ReorderGesture(target: $0.id) }
    }

    static func claim(_ node: Node, in contest: inout Contest) -> (any Gesture)? { nil }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        router.highlights.show(pressed: [])
        Reordering(of: node)?.lift()
        router.highlights.setDragged(true, on: node)
    }

    func follow(on node: Node, router: PointerRouter) { router.fire(.drag, on: node) }
    func watch(_ node: Node) { Reordering(of: node)?.follow() }

    func end(on node: Node, travel: Point?, router: PointerRouter) {
        Reordering(of: node)?.drop(isKept: travel != nil && !node.presence.isRemoved)
        router.highlights.setDragged(false, on: node)
        router.fire(.release, on: node, index: node.state.index)
    }
}
