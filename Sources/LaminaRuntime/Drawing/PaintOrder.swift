import LaminaGraphics
import LaminaModel

/// The order in which a node's children are drawn. Rows that slide across one another keep their order until they come
/// to rest, even if their list is reordered meanwhile.
struct PaintOrder {
    struct State: Sendable {
        fileprivate let ranks: [NodeID: Int]
    }

    let parent: Node

    private var isZOrdered: Bool { parent.template.children.contains { $0.traits.contains(.zOrdered) } }

    /// True if the copies of a repeat may be drawn between other children.
    var mayMixRepeats: Bool { isZOrdered || parent.has(.paintOrder) }

    /// Returns the children that are drawn and pass both tests, back to front.
    func children(where isWanted: (Archetype) -> Bool, passing test: (Node) -> Bool = { _ in true }) -> [Node] {
        let candidates =
            parent.has(.paintOrder)
            ? inPinnedOrder(parent.children).filter { isWanted($0.archetype) } : parent.children(where: isWanted)
        var drawn: [Node] = []
        candidates.forEachBorrowed { if $0.isDrawn, test($0) { drawn.append($0) } }
        if parent.role == .root { drawn.removeAll { $0.template.traits.contains(.stage) } }
        guard isZOrdered else { return drawn }
        return drawn.map { (node: $0, z: Self.zIndex(of: $0)) }.sorted { $0.z < $1.z }.map { $0.node }
    }

    /// Returns the sort key. A sticky layer lies above what scrolls under it, and a lifted one above everything.
    private static func zIndex(of node: Node) -> Double {
        if node.isLifted { return .infinity }
        return node.number(.z) + (node.flag(.sticky) ? 1e-6 : 0)
    }

    /// Returns true if the nodes of `old` do not all appear in `new` in the same order.
    static func isReordered(_ old: [Node], in new: [Node]) -> Bool {
        let oldIDs = Set(old.map { $0.id })
        return !new.lazy.filter { oldIDs.contains($0.id) }.elementsEqual(old, by: ===)
    }

    /// Pins the old order of a repeat's copies that have been reordered, if some are still moving.
    func recordReorder(_ old: [Node], becoming new: [Node]) {
        let ranks = inPinnedOrder(old).enumerated().map { ($1.id, $0) }
        parent[.paintOrder] =
            parent.evaluation.now < Self.restTime(of: old) ? State(ranks: Dictionary(pairs: ranks)) : nil
        if let lifted = new.last(where: { $0.isLifted }) {
            pin((parent.has(.paintOrder) ? inPinnedOrder(old) : new).filter { $0 !== lifted } + [lifted])
        }
    }

    /// Pins the current order of all children. Call it before removing a child, which would shift the pinned children
    /// relative to the others.
    func freeze() { if parent.has(.paintOrder) { pin(inPinnedOrder(parent.subnodes?.children ?? [])) } }

    /// Keeps a child on top for as long as its siblings slide.
    func raise(_ child: Node) { pin(inPinnedOrder(parent.children).filter { $0 !== child } + [child]) }

    private func pin(_ order: [Node]) {
        parent[.paintOrder] = State(ranks: Dictionary(pairs: order.enumerated().map { ($1.id, $0) }))
    }

    /// Returns the time at which the nodes' box animations and exits have all ended.
    private static func restTime(of nodes: [Node]) -> Time {
        let slides = nodes.lazy.flatMap { $0.motion.animations }.filter { $0.targetIndex < Property.box.count }.map {
            $0.end
        }
        return max(slides.max() ?? .zero, nodes.lazy.compactMap { $0.presence.exitEnd }.max() ?? .zero)
    }

    /// Returns the nodes with the pinned ones permuted into their pinned order. The others keep their positions.
    private func inPinnedOrder(_ nodes: [Node]) -> [Node] {
        guard let ranks = parent[.paintOrder]?.ranks, case let end = Self.restTime(of: nodes),
            parent.evaluation.now < end
        else { return nodes }
        parent.evaluation.recordChange(from: end, until: end + Time(flicks: 1))
        var sorted = nodes.filter { ranks[$0.id] != nil }.sorted { ranks[$0.id] ?? 0 < ranks[$1.id] ?? 0 }[...]
        return nodes.map { ranks[$0.id] == nil ? $0 : sorted.removeFirst() }
    }
}

extension StateKey<PaintOrder.State> {
    static var paintOrder: Self { Self(.paintOrder) }
}

extension Node {
    fileprivate var isLifted: Bool { anyFeature { $0.isLifted(self) } }
    /// The children whose render layers the last frame used, back to front.
    var renderedChildren: [Node] { subnodes?.rendering.children ?? [] }
}
