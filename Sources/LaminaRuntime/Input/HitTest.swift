import LaminaGraphics
import LaminaModel

/// Finds the layers that accept input under a point in scene coordinates.
struct HitTest {
    /// The layers that were hit, front to back, so children come before their parents.
    private(set) var nodes: [Node] = []

    private var includesNonInteractive: Bool = false
    /// True once a sticky layer covers the point, so that the rest of its scroller's content is not hit.
    private var isBlocked: Bool = false

    init(_ nodes: [Node]) { self.nodes = nodes }

    /// Hit-tests the scene. With `includesNonInteractive`, layers that accept no input are hit too.
    init(at point: Point, in world: World, includesNonInteractive: Bool = false) {
        self.includesNonInteractive = includesNonInteractive
        gather(in: world.root, at: point)
    }

    /// Appends the hits in a subtree. `pointInParent` is in the coordinates of the node's parent.
    private mutating func gather(in node: Node, at pointInParent: Point) {
        let template = node.template
        guard includesNonInteractive || template.takesInput || node.role == .screen, node.isShown else { return }
        let toParent = node.placement.toParent
        guard toParent.isInvertible, let point = toParent.inverse.apply(to: pointInParent),
            !node.caches.rendering.isBackfaceCulled
        else {
            return
        }
        let isInside = node.style.box.contains(point)
        guard isInside || !node.style.clips else { return }
        if includesNonInteractive || template.children.contains(where: \.takesInput) {
            for child in node.drawnChildren.reversed() where !isBlocked { gather(in: child, at: point) }
        }
        if template.traits.contains(.scrolling) { isBlocked = false }
        if isInside, template.traits.contains(.sticky), node.number(.opacity) > 0.01, StickyPosition(node: node).isStuck
        {
            isBlocked = true
        }
        // Only the top screen accepts input, even where another one is visible beside it.
        if let top = node.stack?.top { gather(in: top.node, at: point) }
        let acceptsInput = template.isInteractive || template.traits.contains(.takesInput) || node.role == .screen
        if isInside, acceptsInput || includesNonInteractive { nodes.append(node) }
    }

    /// Returns true if a press on the node goes to it and its ancestors, and not to the layers behind it.
    static func capturesPointer(_ node: Node) -> Bool {
        node.template.handlers.contains(where: \.trigger.capturesPress)
            || NodeState.gestures.contains { $0.isOffered(by: node) }
    }

    /// The layer that a press would go to.
    var pressTarget: Node? { nodes.first(where: Self.capturesPointer) ?? nodes.first }

    /// The layers that a press marks as pressed: those with handlers, down to the first that captures the pointer.
    var pressed: [Node] {
        let last = nodes.firstIndex(where: Self.capturesPointer) ?? nodes.count - 1
        return nodes.prefix(last + 1).filter(\.template.isInteractive)
    }

    func first(handling trigger: Trigger) -> Node? { nodes.first { $0.template.handles(trigger) } }
}
