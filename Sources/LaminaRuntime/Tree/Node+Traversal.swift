import LaminaGraphics
import LaminaModel

extension Node {
    /// Selects which subnodes a traversal visits.
    package enum TraversalScope {
        /// The nodes that have been created so far. Nothing is evaluated or reconciled.
        case existing
        /// All nodes, including hidden and covered ones, in source order.
        case all
        /// Like `all`, but without the screens that lie deep in a navigation stack.
        case active
        /// The nodes that are drawn, back to front.
        case drawn
    }

    /// Visits the nodes directly inside this one: its screens, children, text spans and mask. Every traversal is built
    /// on this.
    @inline(__always) package func forEachSubnode(_ scope: TraversalScope, _ body: (Node) -> Void) {
        if let stack {
            for entry in scope == .drawn ? stack.drawnEntries : scope == .active ? stack.awakeEntries : stack.entries {
                body(entry.node)
            }
        }
        switch scope {
        case .existing: for ids in state.copies { for child in world.tree[ids] { body(child) } }
        case .all, .active: for child in children { body(child) }
        case .drawn: for child in drawnChildren { body(child) }
        }
        if !state.spans.isEmpty { for span in spans { body(span) } }
        if let mask, scope != .drawn || mask.isDrawn { body(mask) }
    }

    /// Visits this node and all its descendants in pre-order.
    package func forEachNode(_ scope: TraversalScope = .all, _ body: (Node) -> Void) {
        body(self)
        forEachSubnode(scope) { $0.forEachNode(scope, body) }
    }

    /// The children in source order, with repeats expanded. Hidden and exiting children are included.
    package var children: [Node] {
        guard !template.children.isEmpty, !state.isUnmounted else { return [] }
        // Reconciling creates and destroys copies permanently, so it must not happen while a future, settled state is
        // read.
        if evaluation.isAtRest, !caches.children.isEmpty { return caches.children }
        memoize(.children) { ChildReconciler(parent: self).reconcile() }
        return caches.children
    }

    /// The children that are drawn, back to front.
    var drawnChildren: [Node] { PaintOrder(parent: self).children }

    var spans: [Node] { world.tree[state.spans] }
    var mask: Node? { state.mask.flatMap { world.tree[$0] } }
}
