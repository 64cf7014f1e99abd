import LaminaGraphics
import LaminaScene

/// The order in which a node's children are drawn. Rows that slide across one another keep theirs until they rest,
/// even if their list is put in another order meanwhile.
struct PaintOrder {
    struct State: Sendable {
        fileprivate let ranks: [NodeID: Int]
    }

    let parent: Node

    /// Back to front.
    var children: [Node] {
        let drawn = held(parent.children).filter(\.isDrawn)
        guard parent.template.children.contains(where: { $0.traits.contains(.raised) }) else { return drawn }
        return drawn.map { (node: $0, z: Self.height(of: $0)) }.sorted { $0.z < $1.z }.map(\.node)
    }

    /// A sticky layer lies over what scrolls under it, and a lifted copy over all.
    private static func height(of node: Node) -> Double {
        if Reordering(of: node)?.isLifted == true { return .infinity }
        return node.number(.z) + (node.flag(.sticky) ? 1e-6 : 0)
    }

    func notice(_ old: [Node], becoming new: [Node]) {
        guard !old.elementsEqual(new, by: ===) else { return }
        let known = Set(old.map(\.id))
        guard !new.lazy.filter({ known.contains($0.id) }).elementsEqual(old, by: ===) else { return }
        let ranks = held(old).enumerated().map { ($1.id, $0) }
        parent.state.paintOrder =
            parent.moment.now < Self.restTime(of: old) ? State(ranks: Dictionary(uniqueKeysWithValues: ranks)) : nil
        if let lifted = new.last(where: { Reordering(of: $0)?.isLifted == true }) {
            hold((parent.state.$paintOrder.exists ? held(old) : new).filter { $0 !== lifted } + [lifted])
        }
    }

    /// Before a child goes, which would move those that are held against those that are not.
    func freeze() { if parent.state.$paintOrder.exists { hold(held(parent.caches.children)) } }

    /// Keeps a child on top for as long as the others slide.
    func raise(_ child: Node) { hold(held(parent.children).filter { $0 !== child } + [child]) }

    private func hold(_ order: [Node]) {
        parent.state.paintOrder = State(ranks: Dictionary(uniqueKeysWithValues: order.enumerated().map { ($1.id, $0) }))
    }

    private static func restTime(of nodes: [Node]) -> Time {
        let slides = nodes.lazy.flatMap(\.state.motion.easings).filter { $0.place < Property.box.count }.map(\.end)
        return max(slides.max() ?? .zero, nodes.lazy.compactMap(\.presence.exitEnd).max() ?? .zero)
    }

    /// Those that are held swap places among themselves, and the others stay where they are.
    private func held(_ nodes: [Node]) -> [Node] {
        guard let ranks = parent.state.paintOrder?.ranks, case let end = Self.restTime(of: nodes),
            parent.moment.now < end
        else { return nodes }
        parent.moment.changes(from: end, until: end + Time(flicks: 1))
        var sorted = nodes.filter { ranks[$0.id] != nil }.sorted { ranks[$0.id] ?? 0 < ranks[$1.id] ?? 0 }[...]
        return nodes.map { ranks[$0.id] == nil ? $0 : sorted.removeFirst() }
    }
}
