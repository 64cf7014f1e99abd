import LaminaGraphics
import LaminaScene

/// A copy that is lifted out of its list. The others show the order that a release would give.
struct Reordering: Behaviour {
    struct State: Sendable {
        fileprivate var hold: Hold?
        fileprivate var settling: PerAxis<Glide> = PerAxis(both: Glide(at: 0))
        fileprivate var lift: Glide = Glide(at: 0)
    }

    fileprivate struct Hold: Sendable {
        /// From the copy's corner to the finger.
        let grip: Point
        /// The stretch of its scroller that the finger has covered.
        var reach: ClosedRange<Double>?
        /// The offset that it has its scroller moving to.
        var scrollGoal: Double?
        /// Where the finger was, and which copies there were, when the others last made way.
        var decision: (finger: Point, copies: Set<NodeID>)?
    }

    /// What the parent remembers.
    struct Preview: Sendable {
        let template: LayerTemplate
        let key: String?
        /// Where the lifted item is in the list, which may change under it.
        var from: Int?
        var to: Int

        func applied<Item>(to items: [Item]) -> [Item] {
            guard let from, items.indices.contains(from) else { return items }
            var moved = items
            moved.insert(moved.remove(at: from), at: min(to, items.count - 1))
            return moved
        }
    }

    /// For neighbours that have no motion of their own.
    private static let standard: Timing = Timing(spring: .release)
    /// How near to a scroller's end the finger makes it scroll, and how fast.
    private static var edge: (width: Double, speed: Double) { (56, 450) }

    let node: Node

    init?(of node: Node) {
        guard node.template.traits.contains(.reorder) else { return nil }
        self.node = node
    }

    private var state: State {
        get { node.state.reordering ?? State() }
        nonmutating set { node.state.reordering = newValue }
    }

    private var world: World { node.world }
    private var parent: Node { node.parent ?? node }
    private var copies: [Node] { parent.children.filter { $0.template === node.template && !$0.presence.isRemoved } }

    var isLifted: Bool {
        guard node.state.$reordering.exists else { return false }
        let end = max(state.settling.horizontal.end, state.settling.vertical.end, state.lift.end)
        node.moment.changes(from: end, until: end + Time(flicks: 1))
        return state.hold != nil || world.now < end
    }

    /// For a layer that has none of its own.
    var shadow: Shadow? {
        let lift = state.lift.value(in: node.moment)
        return lift > 0 ? Shadow(color: PremultipliedColor(0, 0, 0, 0.22 * lift), radius: 10, offset: Point(0, 4)) : nil
    }

    /// Among the parent's children.
    private var finger: Point {
        node.moment.changes()
        let point = parent.placement.point(fromScene: world.pointer.position)
        return parent.scrolling?.contentTransform.inverse.apply(to: point) ?? point
    }

    func offset(_ axis: Axis) -> Double {
        let settling = state.settling[axis].value(in: node.moment)
        guard let hold = state.hold, Container(of: parent)?.axis ?? axis == axis else { return settling }
        return finger[axis] - hold.grip[axis] - node.position(axis)
    }

    func lift() {
        state.hold = Hold(grip: finger - node.position - Point(along: offset))
        raise(to: 1)
        parent.state.reorderPreview = Preview(
            template: node.template, key: node.state.key, from: node.state.index, to: node.state.index)
    }

    private func raise(to height: Double) {
        let timing = Timing(curve: .ease, duration: 0.2)
        state.lift = Glide(from: state.lift.value(at: world.now), to: height, timing: timing, start: world.now)
    }

    /// Has the others make way. It is also called as time passes, since the list may scroll under a still finger.
    func follow() {
        guard state.hold != nil else { return }
        let copies = copies.filter(\.isShown)
        guard !node.presence.isRemoved else { return drop(isKept: false) }
        // Where the copies do not lie in one line, making way may change which of them is nearest.
        let decision = (finger: finger, copies: Set(copies.map(\.id)))
        if Container(of: parent) != nil || state.hold?.decision.map({ $0 != decision }) ?? true {
            state.hold?.decision = decision
            let index = nearestIndex(among: copies)
            if index != node.state.index {
                world.animate(timing: Self.standard) { parent.state.reorderPreview?.to = index }
            }
        }
        scrollAtEdge()
    }

    /// Finds the index at which the copy would come to rest nearest to where it is held.
    private func nearestIndex(among copies: [Node]) -> Int {
        let held = node.position + Point(along: offset)
        let axis = Container(of: parent)?.axis
        func length(of copy: Node, _ axis: Axis) -> Double {
            copy.size(axis) - copy.motion.easedAmount(at: LayerTemplate.place(ofSize: axis))
        }
        func distance(to copy: Node) -> Double {
            guard let axis else { return (Point(along: copy.restingPosition) - held).length }
            // In the place of a later copy, its end is where that one's is now.
            let shift = copy.state.index > node.state.index ? length(of: copy, axis) - length(of: node, axis) : 0
            return abs(copy.restingPosition(axis) + shift - held[axis])
        }
        let nearest = copies.map { (index: $0.state.index, distance: distance(to: $0)) }.min {
            $0.distance < $1.distance
        }
        return nearest.flatMap { $0.distance < distance(to: node) - 1e-6 ? $0.index : nil } ?? node.state.index
    }

    private var scrolling: Scrolling? { parent.lineage.lazy.compactMap(\.scrolling).first }

    /// Scrolls while the finger is near an end of the scroller, provided that it has moved towards that end.
    private func scrollAtEdge() {
        guard let scrolling else { return }
        let axis = scrolling.mainAxis
        let place = scrolling.node.placement.point(fromScene: world.pointer.position)[axis]
        let reach = state.hold?.reach ?? place...place
        state.hold?.reach = min(reach.lowerBound, place)...max(reach.upperBound, place)
        let inset = ScrollViewport(of: scrolling).insets(axis)
        if place < inset.start + Self.edge.width, place < reach.upperBound - Contest.slop {
            scroll(to: 0)
        } else if place > scrolling.node.size(axis) - inset.end - Self.edge.width,
            place > reach.lowerBound + Contest.slop
        {
            scroll(to: scrolling.range[axis])
        } else {
            scroll(to: nil)
        }
    }

    /// With no offset, the scroller stops where it is.
    private func scroll(to offset: Double?) {
        // A goal that differs only by rounding would start a new scroll in every round of one instant.
        let offset = offset.map { ($0 * 16).rounded(.up) / 16 }
        guard let scrolling, state.hold?.scrollGoal != offset else { return }
        state.hold?.scrollGoal = offset
        let here = Point(along: scrolling.offset)
        var goal = here
        if let offset { goal[scrolling.mainAxis] = offset }
        scrolling.scroll(to: goal, timing: Timing(curve: .linear, duration: (goal - here).length / Self.edge.speed))
    }

    /// With `isKept` false, all go back to where they were.
    func drop(isKept: Bool) {
        // The preview has to know where the item is in the list as that is now.
        _ = parent.children
        guard state.hold != nil, let preview = parent.state.reorderPreview, let list = node.template.reorderedList
        else { return }
        scroll(to: nil)
        let here = Point(along: offset)
        let place = StatePlace(list, seenFrom: node)
        state.hold = nil
        state.settling = PerAxis { Glide(from: here[$0], to: 0, timing: Self.standard, start: world.now) }
        raise(to: 0)
        world.animate(timing: Self.standard) {
            parent.state.reorderPreview = nil
            guard isKept, let place, case .list(let items) = place.value?.plain(isDark: node.isDark) else { return }
            place.set(to: .list(preview.applied(to: items)))
        }
        PaintOrder(parent: parent).raise(node)
    }

    /// A save lets go of it.
    func carryOver(from old: Reordering, in reload: Reload) {}

    func listActivities(in list: ActivityList) {
        let glide = state.settling.vertical
        list.add(.glide, from: glide.start, to: glide.end, of: node, by: glide.timing) { "reorder" }
    }
}
