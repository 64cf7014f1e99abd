import LaminaGraphics
import LaminaScene

extension Node {
    /// Which of a node's parts a walk takes in.
    enum Reach {
        /// Those that there are so far. Nothing is worked out.
        case made
        /// Hidden and covered ones too, in the file's order.
        case all
        /// The same, but for screens that lie deep in a stack.
        case awake
        /// Those that are drawn, back to front.
        case drawn
    }

    /// The one walk over the nodes right inside this one: its screens, its children, its spans and its mask.
    @inline(__always) func forEachPart(_ reach: Reach, _ body: (Node) -> Void) {
        if let stack {
            for entry in reach == .drawn ? stack.drawnEntries : reach == .awake ? stack.awakeEntries : stack.entries {
                body(entry.node)
            }
        }
        switch reach {
        case .made: for ids in state.copies { for child in world.tree[ids] { body(child) } }
        case .all, .awake: for child in children { body(child) }
        case .drawn: for child in drawnChildren { body(child) }
        }
        if !state.spans.isEmpty { for span in spans { body(span) } }
        if let mask, reach != .drawn || mask.isDrawn { body(mask) }
    }

    /// Visits this node and all inside it, each before its parts.
    func forEachNode(_ reach: Reach = .all, _ body: (Node) -> Void) {
        body(self)
        forEachPart(reach) { $0.forEachNode(reach, body) }
    }

    /// In the file's order, with repeats expanded. Hidden ones and those on their way out are among them.
    var children: [Node] {
        guard !template.children.isEmpty, !state.isDismantled else { return [] }
        // Copies come and go for good, so they must not do so for a time that has yet to come.
        if moment.isAtRest, !caches.children.isEmpty { return caches.children }
        refresh(.children) { Copies(parent: self).reconcile() }
        return caches.children
    }

    /// Back to front.
    var drawnChildren: [Node] { PaintOrder(parent: self).children }

    var spans: [Node] { world.tree[state.spans] }
    var mask: Node? { state.mask.flatMap { world.tree[$0] } }
}
