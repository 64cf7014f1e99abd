import LaminaGraphics
import LaminaScene

/// The layers under a point of the scene that take input.
struct Hits {
    /// Front to back, so children before their parents.
    private(set) var nodes: [Node] = []

    private var takesAll: Bool = false
    /// Whether a sticky layer covers the point, so that the rest of its scroller's content is not hit.
    private var isBlocked: Bool = false

    init(_ nodes: [Node]) { self.nodes = nodes }

    /// With `takesAll`, those that take no input count too.
    init(at point: Point, in world: World, takesAll: Bool = false) {
        self.takesAll = takesAll
        gather(in: world.root, at: point)
    }

    /// `outer` is in the parent's points.
    private mutating func gather(in node: Node, at outer: Point) {
        let template = node.template
        guard takesAll || template.takesInput || node.role == .screen, node.isShown else { return }
        let map = node.placement.toParent
        guard map.isInvertible, let point = map.inverse.apply(to: outer), !node.caches.drawing.isTurnedAway else {
            return
        }
        let isInside = node.style.box.contains(point)
        guard isInside || !node.style.clips else { return }
        if takesAll || template.children.contains(where: \.takesInput) {
            for child in node.drawnChildren.reversed() where !isBlocked { gather(in: child, at: point) }
        }
        if template.traits.contains(.scrolling) { isBlocked = false }
        if isInside, template.traits.contains(.sticky), node.number(.opacity) > 0.01, Sticking(node: node).isStuck {
            isBlocked = true
        }
        // Only the screen in front takes input, even where another one shows beside it.
        if let top = node.stack?.top { gather(in: top.node, at: point) }
        let isTaker = template.isInteractive || template.traits.contains(.takesInput) || node.role == .screen
        if isInside, isTaker || takesAll { nodes.append(node) }
    }

    /// Whether a press that begins on it stays with it and those around it, and reaches nothing below.
    static func takesPointer(_ node: Node) -> Bool {
        node.template.handlers.contains(where: \.trigger.takesPress)
            || NodeState.gestures.contains { $0.isOffered(by: node) }
    }

    /// The one that a press would go to.
    var taker: Node? { nodes.first(where: Self.takesPointer) ?? nodes.first }

    /// Those with `on`, down to the first that takes the press.
    var pressed: [Node] {
        let last = nodes.firstIndex(where: Self.takesPointer) ?? nodes.count - 1
        return nodes.prefix(last + 1).filter(\.template.isInteractive)
    }

    func first(handling trigger: Trigger) -> Node? { nodes.first { $0.template.handles(trigger) } }
}
