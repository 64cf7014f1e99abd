import LaminaGraphics
import LaminaScene

/// Keeps the rows in sight still while content comes or grows above them, in a scroller with `scrollAnchor: end`.
/// The offset follows one of those rows, the anchor, for as long as the scroller stays on its course.
struct ScrollAnchoring {
    struct State: Sendable {
        /// How far earlier anchors have moved the offset.
        fileprivate var shift: Double = 0
        /// The anchor, and where it lay in the content when it became that.
        fileprivate var anchor: (node: NodeID, position: Double)?
    }

    /// A layer that was in sight before an event.
    struct Candidate {
        fileprivate let node: NodeID
        fileprivate let item: ItemID?
        fileprivate let position: Double
    }

    let scrolling: Scrolling

    private var node: Node { scrolling.node }
    private var axis: Axis { scrolling.mainAxis }

    private var state: State {
        get { node.state.$scrolling.read { $0.anchoring } ?? State() }
        nonmutating set { scrolling.state.anchoring = newValue }
    }

    func shift(_ along: Axis) -> Double {
        let state = state
        guard state.shift != 0 || state.anchor != nil, along == axis else { return 0 }
        guard let anchor = state.anchor, let row = node.world.tree[anchor.node], !row.state.isDismantled else {
            return state.shift
        }
        return state.shift + position(of: row) - anchor.position
    }

    /// Is called for a new course, which sets off from an offset that includes the shift so far.
    func reset(keepingAnchor: Bool) {
        let row = keepingAnchor ? state.anchor.flatMap { node.world.tree[$0.node] } : nil
        state = State(anchor: row.map { ($0.id, position(of: $0)) })
    }

    private func position(of row: Node) -> Double {
        row.lineage.prefix { $0 !== node }.reduce(0) { $0 + $1.position(axis) }
    }

    // MARK: Events

    /// Gives up the anchor, which the event may remove, and returns the layers that could take its place.
    func lookBefore() -> [Candidate] {
        guard scrolling.isAnchored else { return [] }
        if state.anchor != nil { state = State(shift: shift(axis)) }
        guard !scrolling.staysAtEnd, !node.template.contentFollowsScroll, scrolling.zooming == nil else { return [] }
        let start = scrolling.offset(axis)
        return candidates(in: node, at: 0, within: start...start + node.size(axis))
    }

    /// Those that begin in sight come first, in their order. One that only reaches into sight is the last resort.
    private func candidates(in parent: Node, at origin: Double, within view: ClosedRange<Double>) -> [Candidate] {
        var whole: [Candidate] = []
        var partial: [Candidate] = []
        for child in parent.children where child.isShown && isPlacedByContent(child) {
            let start = origin + child.position(axis)
            guard start < view.upperBound, start + child.size(axis) > view.lowerBound else { continue }
            let item = child.template.repetition.flatMap { child.state.variables.values[$0.itemSlot].itemID }
            let candidate = Candidate(node: child.id, item: child.state.key == nil ? item : nil, position: start)
            let holdsRows =
                child.template.repetition == nil && child.template.children.contains { $0.repetition != nil }
            if start >= view.lowerBound - 1e-6, !holdsRows {
                whole.append(candidate)
            } else if child.template.repetition == nil || child.state.key != nil, child.scrolling == nil,
                case let inner = candidates(in: child, at: start, within: view), !inner.isEmpty
            {
                whole += inner
            } else {
                partial.append(candidate)
            }
        }
        return whole + (parent === node || !whole.isEmpty ? partial : partial.filter { $0.item != nil })
    }

    private func isPlacedByContent(_ child: Node) -> Bool {
        let binding = child.template.bindings[LayerTemplate.place(ofPosition: axis)]
        return !child.template.traits.contains(.sticky) && !child.state.$reordering.exists && binding.drivers.isEmpty
            && !binding.reads(.live) && !binding.reads(.time)
    }

    /// Picks the first candidate that is still there and still lies before the next, and reports whether there is one.
    func lookAfter(_ candidates: [Candidate]) -> Bool {
        let survivors = candidates.compactMap { old in row(of: old).map { (old: old.position, row: $0) } }
        let distances = survivors.map {
            $0.row.lineage.prefix { $0 !== node }.reduce(0) { $0 + $1.restingPosition(axis) }
        }
        func keepsOrder(_ index: Int) -> Bool {
            guard index + 1 < survivors.count else { return true }
            let (before, after) = (
                survivors[index + 1].old - survivors[index].old, distances[index + 1] - distances[index]
            )
            return before * after >= 0 && abs(after - before) < node.size(axis)
        }
        guard let index = survivors.indices.first(where: keepsOrder) else { return false }
        state.anchor = (survivors[index].row.id, survivors[index].old)
        return true
    }

    /// Without a key, the item that was in sight may have gone to another copy.
    private func row(of candidate: Candidate) -> Node? {
        guard let old = node.world.tree[candidate.node] else { return nil }
        var row: Node? = old
        if let item = candidate.item, let slot = old.template.repetition?.itemSlot {
            row = old.parent?.children.first {
                $0.template === old.template && $0.state.variables.values[slot].itemID == item
            }
        }
        return row.flatMap {
            !$0.state.isDismantled && $0.lineage.prefix { $0 !== node }.allSatisfy(\.isShown) ? $0 : nil
        }
    }
}
