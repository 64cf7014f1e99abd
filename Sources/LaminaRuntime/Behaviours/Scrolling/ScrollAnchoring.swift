import LaminaGraphics
import LaminaModel

/// Keeps the visible rows still while content is inserted or grows above them, in a scroller with `scrollAnchor: end`.
/// The offset follows one of those rows, the anchor, until the scroller starts a new trajectory.
struct ScrollAnchoring {
    struct State: Sendable {
        /// The total distance by which earlier anchors have moved the offset.
        fileprivate var shift: Double = 0
        /// The anchor row, and its position in the content when it was chosen.
        fileprivate var anchor: (node: NodeID, position: Double)?
    }

    /// A layer that was visible before an event and may become the anchor.
    struct Candidate {
        fileprivate let node: NodeID
        fileprivate let item: ItemID?
        fileprivate let position: Double
    }

    let scrolling: Scrolling

    private var node: Node { scrolling.node }
    private var axis: Axis { scrolling.mainAxis }

    private var state: State {
        get { node.read(.scrolling) { $0.anchoring } ?? State() }
        nonmutating set { scrolling.state.anchoring = newValue }
    }

    /// Returns the distance that anchoring adds to the scroll offset.
    func shift(_ along: Axis) -> Double {
        let state = state
        guard state.shift != 0 || state.anchor != nil, along == axis else { return 0 }
        guard let anchor = state.anchor, let row = node.world.tree[anchor.node], !row.isUnmounted else {
            return state.shift
        }
        return state.shift + position(of: row) - anchor.position
    }

    /// Clears the shift for a new trajectory, whose starting offset already includes it.
    func reset(keepingAnchor: Bool) {
        let row = keepingAnchor ? state.anchor.flatMap { node.world.tree[$0.node] } : nil
        state = State(anchor: row.map { ($0.id, position(of: $0)) })
    }

    private func position(of row: Node) -> Double {
        row.selfAndAncestors.prefix { $0 !== node }.reduce(0) { $0 + $1.position(axis) }
    }

    // MARK: Events

    /// Releases the anchor, which the event may remove, and returns the layers that could replace it.
    func captureBefore() -> [Candidate] {
        guard scrolling.isAnchored else { return [] }
        if state.anchor != nil { state = State(shift: shift(axis)) }
        guard !scrolling.staysAtEnd, !node.template.contentFollowsScroll, !scrolling.scalesContent else { return [] }
        let start = scrolling.offset(axis)
        return candidates(in: node, at: 0, within: start...start + node.size(axis))
    }

    /// Returns the visible layers inside `parent`. Those that start within the viewport come first, in order. One that
    /// only extends into it is the last resort.
    private func candidates(in parent: Node, at origin: Double, within view: ClosedRange<Double>) -> [Candidate] {
        var preferred: [Candidate] = []
        var partial: [Candidate] = []
        for child in parent.children where child.isShown && isPlacedByContent(child) {
            let start = origin + child.position(axis)
            guard start < view.upperBound, start + child.size(axis) > view.lowerBound else { continue }
            let item = child.template.repeatSpec.flatMap { child.variables[$0.itemSlot].itemID }
            let candidate = Candidate(node: child.id, item: child.key == nil ? item : nil, position: start)
            let containsRows =
                child.template.repeatSpec == nil && child.template.children.contains { $0.repeatSpec != nil }
            if start >= view.lowerBound - 1e-6, !containsRows {
                preferred.append(candidate)
            } else if child.template.repeatSpec == nil || child.key != nil, child.scrolling == nil,
                case let inner = candidates(in: child, at: start, within: view), !inner.isEmpty
            {
                preferred += inner
            } else {
                partial.append(candidate)
            }
        }
        return preferred + (parent === node || !preferred.isEmpty ? partial : partial.filter { $0.item != nil })
    }

    private func isPlacedByContent(_ child: Node) -> Bool {
        let binding = child.template.bindings[LayerTemplate.bindingIndex(ofPosition: axis)]
        return !child.template.traits.contains(.sticky) && !child.placement.isMovedByFeature
            && binding.trackBindings.isEmpty
            && !binding.reads(.live) && !binding.reads(.time)
    }

    /// Anchors to the first candidate that still exists and has kept its order relative to the next. Returns true if
    /// there is one.
    func captureAfter(_ candidates: [Candidate]) -> Bool {
        let survivors = candidates.compactMap { old in row(of: old).map { (old: old.position, row: $0) } }
        let distances = survivors.map {
            $0.row.selfAndAncestors.prefix { $0 !== node }.reduce(0) { $0 + $1.restingPosition(axis) }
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

    /// Returns the row that now represents a candidate. In a list without keys, the item may have moved to another
    /// node.
    private func row(of candidate: Candidate) -> Node? {
        guard let old = node.world.tree[candidate.node] else { return nil }
        var row: Node? = old
        if let item = candidate.item, let slot = old.template.repeatSpec?.itemSlot {
            row = old.parent?.children.first {
                $0.template === old.template && $0.variables[slot].itemID == item
            }
        }
        return row.flatMap {
            !$0.isUnmounted && $0.selfAndAncestors.prefix { $0 !== node }.allSatisfy { $0.isShown } ? $0 : nil
        }
    }
}
