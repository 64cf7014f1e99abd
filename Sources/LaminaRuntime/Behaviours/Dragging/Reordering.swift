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
        /// The middle of each copy, by its index, as they lay when this one was lifted.
        let slots: [(index: Int, center: Point)]
        /// −1 or 1 while it has its scroller moving.
        var scrolls: Double = 0
    }

    /// What the parent remembers.
    struct Preview: Sendable {
        let template: LayerTemplate
        let from: Int
        var to: Int

        func applied<Item>(to items: [Item]) -> [Item] {
            guard items.indices.contains(from), items.indices.contains(to) else { return items }
            var moved = items
            moved.insert(moved.remove(at: from), at: to)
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
        let slots = copies.filter(\.isShown).map { copy in
            let easing = Point { copy.motion.easedAmount(at: LayerTemplate.place(ofPosition: $0)) }
            return (copy.state.index, copy.position - easing + copy.size / 2)
        }
        state.hold = Hold(grip: finger - node.position - Point(along: offset), slots: slots)
        raise(to: 1)
        parent.state.reorderPreview = Preview(template: node.template, from: node.state.index, to: node.state.index)
    }

    private func raise(to height: Double) {
        let timing = Timing(curve: .ease, duration: 0.2)
        state.lift = Glide(from: state.lift.value(at: world.now), to: height, timing: timing, start: world.now)
    }

    /// Has the others make way. It is also called as time passes, since the list may scroll under a still finger.
    func follow() {
        guard let hold = state.hold, let preview = parent.state.reorderPreview else { return }
        let center = node.position + Point(along: offset) + node.size / 2
        let nearest = hold.slots.min { ($0.center - center).length < ($1.center - center).length }?.index ?? preview.to
        if nearest != preview.to { world.animate(timing: Self.standard) { parent.state.reorderPreview?.to = nearest } }
        guard let scrolling = parent.lineage.lazy.compactMap(\.scrolling).first else { return }
        let axis = scrolling.mainAxis
        let place = scrolling.node.placement.point(fromScene: world.pointer.position)[axis]
        let inset = scrolling.node.sides(.inset, axis)
        let isAtEnd = place > scrolling.node.size(axis) - inset.end - Self.edge.width
        scroll(scrolling, towards: place < inset.start + Self.edge.width ? -1 : isAtEnd ? 1 : 0)
    }

    private func scroll(_ scrolling: Scrolling, towards side: Double) {
        guard state.hold?.scrolls != side else { return }
        state.hold?.scrolls = side
        let here = Point(along: scrolling.offset)
        var goal = here
        if side != 0 { goal[scrolling.mainAxis] = side < 0 ? 0 : scrolling.range[scrolling.mainAxis] }
        scrolling.scroll(to: goal, timing: Timing(curve: .linear, duration: (goal - here).length / Self.edge.speed))
    }

    /// With `isKept` false, all go back to where they were.
    func drop(isKept: Bool) {
        guard state.hold != nil, let preview = parent.state.reorderPreview, let list = node.template.reorderedList
        else { return }
        if let scrolling = parent.lineage.lazy.compactMap(\.scrolling).first { scroll(scrolling, towards: 0) }
        let here = Point(along: offset)
        let place = StatePlace(list, seenFrom: node)
        state.hold = nil
        state.settling = PerAxis { Glide(from: here[$0], to: 0, timing: Self.standard, start: world.now) }
        raise(to: 0)
        let copies = copies
        world.animate(timing: Self.standard) {
            parent.state.reorderPreview = nil
            guard isKept, case .list(let items) = place.value?.plain(isDark: node.isDark) else { return }
            place.set(to: .list(preview.applied(to: items)))
            // With no key a copy is known by its item's place, which has just changed.
            for copy in copies where node.template.repetition?.key == nil { copy.state.key = String(copy.state.index) }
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
