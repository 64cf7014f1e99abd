import LaminaGraphics
import LaminaModel

/// The order in which a node's children are drawn. Rows that slide across one another keep their order until they come
/// to rest, even if their list is reordered meanwhile.
struct PaintOrder {
    struct State: Sendable {
        fileprivate let ranks: [NodeID: Int]
    }

    let parent: Node

    /// The children that are drawn, back to front.
    var children: [Node] {
        let drawn = inPinnedOrder(parent.children).filter(\.isDrawn)
        guard parent.template.children.contains(where: { $0.traits.contains(.zOrdered) }) else { return drawn }
        return drawn.map { (node: $0, z: Self.zIndex(of: $0)) }.sorted { $0.z < $1.z }.map(\.node)
    }

    /// Returns the sort key. A sticky layer lies above what scrolls under it, and a copy being dragged to reorder lies
    /// above everything.
    private static func zIndex(of node: Node) -> Double {
        if Reordering(of: node)?.isLifted == true { return .infinity }
        return node.number(.z) + (node.flag(.sticky) ? 1e-6 : 0)
    }

    /// Pins the old order if a repeat's copies are reordered while some are still moving.
    func recordReorder(_ old: [Node], becoming new: [Node]) {
        guard !old.elementsEqual(new, by: ===) else { return }
        let oldIDs = Set(old.map(\.id))
        guard !new.lazy.filter({ oldIDs.contains($0.id) }).elementsEqual(old, by: ===) else { return }
        let ranks = inPinnedOrder(old).enumerated().map { ($1.id, $0) }
        parent.state.paintOrder =
            parent.evaluation.now < Self.restTime(of: old) ? State(ranks: Dictionary(uniqueKeysWithValues: ranks)) : nil
        if let lifted = new.last(where: { Reordering(of: $0)?.isLifted == true }) {
            pin((parent.state.$paintOrder.exists ? inPinnedOrder(old) : new).filter { $0 !== lifted } + [lifted])
        }
    }

    /// Pins the current order of all children. Call it before removing a child, which would shift the pinned children
    /// relative to the others.
    func freeze() { if parent.state.$paintOrder.exists { pin(inPinnedOrder(parent.caches.children)) } }

    /// Keeps a child on top for as long as its siblings slide.
    func raise(_ child: Node) { pin(inPinnedOrder(parent.children).filter { $0 !== child } + [child]) }

    private func pin(_ order: [Node]) {
        parent.state.paintOrder = State(ranks: Dictionary(uniqueKeysWithValues: order.enumerated().map { ($1.id, $0) }))
    }

    /// Returns the time at which the nodes' box animations and exits have all ended.
    private static func restTime(of nodes: [Node]) -> Time {
        let slides = nodes.lazy.flatMap(\.state.motion.animations).filter { $0.targetIndex < Property.box.count }.map(
            \.end)
        return max(slides.max() ?? .zero, nodes.lazy.compactMap(\.presence.exitEnd).max() ?? .zero)
    }

    /// Returns the nodes with the pinned ones permuted into their pinned order. The others keep their positions.
    private func inPinnedOrder(_ nodes: [Node]) -> [Node] {
        guard let ranks = parent.state.paintOrder?.ranks, case let end = Self.restTime(of: nodes),
            parent.evaluation.now < end
        else { return nodes }
        parent.evaluation.recordChange(from: end, until: end + Time(flicks: 1))
        var sorted = nodes.filter { ranks[$0.id] != nil }.sorted { ranks[$0.id] ?? 0 < ranks[$1.id] ?? 0 }[...]
        return nodes.map { ranks[$0.id] == nil ? $0 : sorted.removeFirst() }
    }
}
