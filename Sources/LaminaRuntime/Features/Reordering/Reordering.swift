import LaminaGraphics
import LaminaModel

/// Drag-to-reorder for one item of a repeated layer. While the item is lifted, its siblings preview the order that
/// dropping it would give.
struct Reordering: Behaviour {
    struct State: Sendable {
        fileprivate var activeDrag: ActiveDrag?
        fileprivate var settling: PerAxis<ScalarAnimation> = PerAxis(both: ScalarAnimation(at: 0))
        fileprivate var lift: ScalarAnimation = ScalarAnimation(at: 0)
    }

    fileprivate struct ActiveDrag: Sendable {
        /// The offset from the item's top left corner to the finger.
        let fingerOffset: Point
        /// The range of positions that the finger has visited along the scroller's main axis, in the scroller's
        /// coordinates.
        var visitedRange: ClosedRange<Double>?
        /// The offset that the scroller is auto-scrolling to, if any.
        var scrollGoal: Double?
        /// The finger position and the set of items when the drop index was last computed.
        var lastIndexInputs: (finger: Point, copies: Set<NodeID>)?
    }

    /// The provisional order of the list, which is stored on the parent.
    struct Preview: Sendable {
        let template: LayerTemplate
        let key: String?
        /// The current index of the lifted item in the list, which may change during the drag.
        var from: Int?
        /// The index at which the item would be dropped.
        var to: Int

        func applied<Item>(to items: [Item]) -> [Item] {
            guard let from, items.indices.contains(from) else { return items }
            var moved = items
            moved.insert(moved.remove(at: from), at: min(to, items.count - 1))
            return moved
        }
    }

    /// The timing for siblings that have no `motion` of their own.
    private static let defaultTiming: Timing = Timing(spring: .release)
    /// The width of the zone at each end of a scroller that triggers auto-scrolling, and the scrolling speed in points
    /// per second.
    private static var autoScroll: (width: Double, speed: Double) { (56, 450) }

    let node: Node

    init?(of node: Node) {
        guard node.template.traits.contains(.reorder) else { return nil }
        self.node = node
    }

    private var state: State {
        get { node[.reordering] ?? State() }
        nonmutating set { node[.reordering] = newValue }
    }

    private var world: World { node.world }
    private var parent: Node { node.parent ?? node }
    private var copies: [Node] { parent.children.filter { $0.template === node.template && !$0.presence.isRemoved } }

    /// True from when the item is picked up until it has settled after the drop.
    var isLifted: Bool {
        guard node.has(.reordering) else { return false }
        let end = max(state.settling.horizontal.end, state.settling.vertical.end, state.lift.end)
        node.evaluation.recordChange(from: end, until: end + Time(flicks: 1))
        return state.activeDrag != nil || world.now < end
    }

    /// The shadow of the lifted item, used if the layer has no shadow of its own.
    var shadow: Shadow? {
        let lift = state.lift.value(in: node.evaluation)
        return lift > 0 ? Shadow(color: PremultipliedColor(0, 0, 0, 0.22 * lift), radius: 10, offset: Point(0, 4)) : nil
    }

    /// The finger's position in the coordinate space of the parent's children.
    private var fingerPosition: Point {
        node.evaluation.recordChange()
        let point = parent.placement.point(fromScene: world.pointer.position)
        return parent.scrolling?.contentTransform.inverse.apply(to: point) ?? point
    }

    func offset(_ axis: Axis) -> Double {
        let settling = state.settling[axis].value(in: node.evaluation)
        guard let activeDrag = state.activeDrag, FlexLayout(of: parent)?.axis ?? axis == axis else { return settling }
        return fingerPosition[axis] - activeDrag.fingerOffset[axis] - node.position(axis)
    }

    func lift() {
        state.activeDrag = ActiveDrag(fingerOffset: fingerPosition - node.position - Point(along: offset))
        animateLift(to: 1)
        parent[.reorderPreview] = Preview(
            template: node.template, key: node.key, from: node.index, to: node.index)
    }

    private func animateLift(to height: Double) {
        let timing = Timing(curve: .ease, duration: 0.2)
        state.lift = ScalarAnimation(
            from: state.lift.value(at: world.now), to: height, timing: timing, start: world.now)
    }

    /// Updates the drop index so that the siblings move aside. This is also called as time passes, because the list may
    /// scroll under a stationary finger.
    func updateDropIndex() {
        guard state.activeDrag != nil else { return }
        let copies = copies.filter { $0.isShown }
        guard !node.presence.isRemoved else { return drop(commits: false) }
        // Outside a row or column, moving the siblings may change which is nearest, so the index is recomputed only
        // when the finger or the items have changed.
        let inputs = (finger: fingerPosition, copies: Set(copies.map { $0.id }))
        if FlexLayout(of: parent) != nil || state.activeDrag?.lastIndexInputs.map({ $0 != inputs }) ?? true {
            state.activeDrag?.lastIndexInputs = inputs
            let index = nearestIndex(among: copies)
            if index != node.index {
                world.animate(timing: Self.defaultTiming) { parent[.reorderPreview]?.to = index }
            }
        }
        scrollAtEdge()
    }

    /// Returns the index at which the item's resting position would be nearest to its dragged position.
    private func nearestIndex(among copies: [Node]) -> Int {
        let draggedPosition = node.position + Point(along: offset)
        let axis = FlexLayout(of: parent)?.axis
        func length(of copy: Node, _ axis: Axis) -> Double {
            copy.size(axis) - copy.motion.additiveOffset(at: LayerTemplate.bindingIndex(ofSize: axis))
        }
        func distance(to copy: Node) -> Double {
            guard let axis else { return (Point(along: copy.restingPosition) - draggedPosition).length }
            // If the item takes a later sibling's index, its trailing edge lands where that sibling's is now.
            let shift = copy.index > node.index ? length(of: copy, axis) - length(of: node, axis) : 0
            return abs(copy.restingPosition(axis) + shift - draggedPosition[axis])
        }
        let nearest = copies.map { (index: $0.index, distance: distance(to: $0)) }.min {
            $0.distance < $1.distance
        }
        return nearest.flatMap { $0.distance < distance(to: node) - 1e-6 ? $0.index : nil } ?? node.index
    }

    private var scrolling: Scrolling? { parent.selfAndAncestors.lazy.compactMap { $0.scrolling }.first }

    /// Scrolls while the finger is near an end of the scroller, provided that it has moved towards that end.
    private func scrollAtEdge() {
        guard let scrolling else { return }
        let axis = scrolling.mainAxis
        let position = scrolling.node.placement.point(fromScene: world.pointer.position)[axis]
        let visitedRange = state.activeDrag?.visitedRange ?? position...position
        state.activeDrag?.visitedRange = min(visitedRange.lowerBound, position)...max(visitedRange.upperBound, position)
        let inset = ScrollViewport(of: scrolling).insets(axis)
        if position < inset.start + Self.autoScroll.width, position < visitedRange.upperBound - GestureArena.slop {
            scroll(to: 0)
        } else if position > scrolling.node.size(axis) - inset.end - Self.autoScroll.width,
            position > visitedRange.lowerBound + GestureArena.slop
        {
            scroll(to: scrolling.range[axis])
        } else {
            scroll(to: nil)
        }
    }

    /// Auto-scrolls to `offset`, or stops the scroller where it is if `offset` is nil.
    private func scroll(to offset: Double?) {
        // A goal that differs only by rounding would start a new scroll in every round of one instant.
        let offset = offset.map { ($0 * 16).rounded(.up) / 16 }
        guard let scrolling, state.activeDrag?.scrollGoal != offset else { return }
        state.activeDrag?.scrollGoal = offset
        let currentOffset = Point(along: scrolling.offset)
        var goal = currentOffset
        if let offset { goal[scrolling.mainAxis] = offset }
        scrolling.scroll(
            to: goal, timing: Timing(curve: .linear, duration: (goal - currentOffset).length / Self.autoScroll.speed))
    }

    /// Drops the item and writes the new order to the list. If `commits` is false, the original order is restored
    /// instead.
    func drop(commits: Bool) {
        // Reconciling the children brings the preview's source index up to date with the list.
        _ = parent.children
        guard state.activeDrag != nil, let preview = parent[.reorderPreview], let list = node.template.reorderedList
        else { return }
        scroll(to: nil)
        let currentOffset = Point(along: offset)
        let listPath = StatePath(list, seenFrom: node)
        state.activeDrag = nil
        state.settling = PerAxis {
            ScalarAnimation(from: currentOffset[$0], to: 0, timing: Self.defaultTiming, start: world.now)
        }
        animateLift(to: 0)
        world.animate(timing: Self.defaultTiming) {
            parent[.reorderPreview] = nil
            guard commits, let listPath, case .list(let items) = listPath.value?.plain(isDark: node.isDark) else {
                return
            }
            listPath.set(to: .list(preview.applied(to: items)))
        }
        PaintOrder(parent: parent).raise(node)
    }

    /// Carries nothing over: a hot reload cancels the drag.
    func carryOver(from old: Reordering, in reload: Reload) {}

    func listActivities(in list: ActivityCollector) {
        let animation = state.settling.vertical
        list.add(.glide, from: animation.start, to: animation.end, of: node, by: animation.timing) { "reorder" }
    }
}

extension StateKey<Reordering.State> {
    static let reordering: Self = Self()
}

extension StateKey<Reordering.Preview> {
    static let reorderPreview: Self = Self()
}
