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

    /// Visits the nodes directly inside this one: its screens, children, text spans and mask.
    package func forEachSubnode(_ scope: TraversalScope, _ body: (Node) -> Void) {
        forEachSubnode(scope, where: { _ in true }, body)
    }

    /// Visits the subnodes whose archetype passes a test. The copies of a repeat that does not pass cost nothing. Every
    /// traversal is built on this.
    func forEachSubnode(_ scope: TraversalScope, where isWanted: (Archetype) -> Bool, _ body: (Node) -> Void) {
        if let stack {
            for entry in scope == .drawn ? stack.drawnEntries : scope == .active ? stack.awakeEntries : stack.entries {
                body(entry.node)
            }
        }
        switch scope {
        case .existing: existingChildren(where: isWanted).forEachBorrowed(body)
        case .all, .active: children(where: isWanted).forEachBorrowed(body)
        case .drawn: PaintOrder(parent: self).children(where: isWanted).forEachBorrowed(body)
        }
        for span in spans where isWanted(span.archetype) { body(span) }
        if let mask, isWanted(mask.archetype), scope != .drawn || mask.isDrawn { body(mask) }
    }

    /// Visits this node and all its descendants in pre-order.
    package func forEachNode(_ scope: TraversalScope = .all, _ body: (Node) -> Void) {
        forEachNode(scope, containing: .anyLayer, body)
    }

    /// Visits this node and, in pre-order, the descendants in whose subtrees `wanted` occurs.
    func forEachNode(_ scope: TraversalScope = .all, containing wanted: Archetype.Contents, _ body: (Node) -> Void) {
        body(self)
        forEachSubnode(scope, where: { $0.contains(wanted) }, { $0.forEachNode(scope, containing: wanted, body) })
    }

    /// Creates the children, and brings the copies of each repeat up to date with its list.
    func reconcileChildren() {
        guard !archetype.children.isEmpty, !state.isUnmounted else { return }
        // Reconciling creates and destroys copies permanently, so it must not happen while a future, settled state is
        // read.
        if evaluation.isAtRest, subnodes?.children.isEmpty == false { return }
        memoize(.children) { ChildReconciler(parent: self).reconcile() }
    }

    /// The children in source order, with repeats expanded. Hidden and exiting children are included.
    package var children: [Node] {
        reconcileChildren()
        return subnodes?.children ?? []
    }

    func children(where isWanted: (Archetype) -> Bool) -> [Node] {
        reconcileChildren()
        return existingChildren(where: isWanted)
    }

    private func existingChildren(where isWanted: (Archetype) -> Bool) -> [Node] {
        guard let subnodes else { return [] }
        if archetype.children.allSatisfy(isWanted) { return subnodes.children }
        return archetype.children.filter(isWanted).flatMap { subnodes.nodes(of: $0) }
    }

    /// The children that are drawn, back to front.
    var drawnChildren: [Node] { PaintOrder(parent: self).children(where: { _ in true }) }
    var spans: [Node] { subnodes?.spans ?? [] }
    var mask: Node? { subnodes?.mask }
}
