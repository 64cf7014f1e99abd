import LaminaGraphics
import LaminaScene
import LaminaSystem

/// Where a scrolling layer is, and how it moves. Offsets are 0 at the start.
struct Scrolling: Behaviour {
    struct State: Sendable {
        fileprivate var courses: PerAxis<ScrollCourse> = PerAxis(both: ScrollCourse(at: 0))
        fileprivate var hold: Hold?
        /// When it last came to rest, or will.
        fileprivate var lastMoved: PerAxis<Time?> = PerAxis(both: nil)
    }

    fileprivate struct Hold: Sendable {
        let grip: Grip
        /// The offset at the grip's start, as it would be with no rubber band.
        let origin: Point
        let axes: ScrollAxes
    }

    final class Cache {
        /// Holds the children, so that scrolling moves one layer.
        fileprivate let content: Layer = Layer()
        fileprivate var range: Size = .zero
    }

    let node: Node

    init?(of node: Node) {
        guard node.template.traits.contains(.scrolling) else { return nil }
        self.node = node
    }

    private var state: State {
        get { node.state.scrolling ?? State() }
        nonmutating set { node.state.scrolling = newValue }
    }

    private var cache: Cache {
        let cache = node.extraCaches.scrolling ?? Cache()
        node.extraCaches.scrolling = cache
        return cache
    }

    private var now: Time { node.moment.now }

    var axes: ScrollAxes { node.word(.scroll) }
    var isEnabled: Bool { axes != .none }
    var isHeld: Bool { state.hold != nil }
    var end: Time { max(state.courses.horizontal.end, state.courses.vertical.end) }
    var target: Point { Point { state.courses[$0].target } }
    var velocity: Point { Point { state.courses[$0].velocity(at: now) } }

    private var pageAxis: Axis { axes.contains(.horizontal) ? .horizontal : .vertical }
    private func side(_ axis: Axis) -> Double { max(node.size(axis), 1) }

    /// With the fraction that it has come towards the next.
    var shownPage: Double { offset(pageAxis) / side(pageAxis) }
    /// The one that it rests on or heads for.
    var targetPage: Int { (target[pageAxis] / side(pageAxis) + 0.5).floored }

    /// The largest offset on each axis.
    var range: Size {
        node.refresh(.scrollRange) {
            let shown = node.children.filter(\.isShown)
            cache.range = Size { axis in
                guard axes.contains(axis) else { return 0 }
                let inset = node.sides(.inset, axis)
                let extent = shown.reduce(0) { max($0, Self.reach(of: $1, axis)) } + node.sides(.padding, axis).end
                return max(inset.start + extent + inset.end - node.size(axis), 0)
            }
        }
        return cache.range
    }

    /// A child whose box follows the scrolling, like a header that stretches, does not count.
    private static func reach(of child: Node, _ axis: Axis) -> Double {
        let places = [LayerTemplate.place(ofPosition: axis), LayerTemplate.place(ofSize: axis)]
        let follows = places.contains { child.template.bindings[$0].components.first?.reads.contains(.scroll) == true }
        return follows ? 0 : child.position(axis) + child.size(axis)
    }

    private func band(_ axis: Axis) -> RubberBand { RubberBand(range: range[axis], side: side(axis)) }

    func offset(_ axis: Axis) -> Double {
        if let hold = state.hold, hold.axes.contains(axis) {
            let pulled = hold.origin[axis] - hold.grip.travel(in: node.world)[axis]
            return band(axis).shown(forPull: pulled)
        }
        let glide = state.courses[axis].glide(at: now)
        let value = glide.value(in: node.moment)
        return now < glide.end || value == 0 ? value : value.clamped(0, range[axis])
    }

    /// How far its children are moved.
    func contentShift(_ axis: Axis) -> Double { node.sides(.inset, axis).start - offset(axis) }

    func canScroll(_ axis: Axis, by amount: Double) -> Bool {
        guard axes.contains(axis), amount != 0 else { return false }
        return amount < 0 ? offset(axis) > 0.01 : offset(axis) < range[axis] - 0.01
    }

    // MARK: Moving

    private func jump(to offset: Point) { state.courses = PerAxis { ScrollCourse(at: offset[$0]) } }

    func grab(_ grip: Grip) {
        let shown = Point(along: offset)
        let origin = Point { band($0).pull(forShown: shown[$0]) }
        jump(to: shown)
        state.hold = Hold(grip: grip, origin: origin, axes: axes)
    }

    /// With `isFlung` false, it is let go as if the finger were still.
    func release(isFlung: Bool) {
        guard let hold = state.hold else { return }
        let offsets = Point(along: offset)
        let speeds = isFlung ? -hold.grip.velocity(in: node.world) : .zero
        state.hold = nil
        for axis in Axis.allCases where hold.axes.contains(axis) {
            let course = ScrollCourse(
                releasedAt: offsets[axis], velocity: speeds[axis], within: band(axis), isPaged: node.flag(.paging),
                node.word(.deceleration), start: now)
            state.courses[axis] = course
            if offsets[axis] != hold.origin[axis] || speeds[axis] != 0 { state.lastMoved[axis] = course.end }
        }
    }

    /// With no timing it springs there, and keeps its speed.
    func scroll(to goal: Point, timing: Timing?) {
        release(isFlung: false)
        let speeds = velocity
        for axis in Axis.allCases where axes.contains(axis) {
            let from = offset(axis)
            let to = goal[axis].clamped(0, range[axis])
            let course = ScrollCourse(from: from, to: to, timing: timing, velocity: speeds[axis], start: now)
            state.courses[axis] = course
            if from != to, course.end > now { state.lastMoved[axis] = course.end }
        }
        node.world.invalidate()
        scheduleSettling()
    }

    func scheduleSettling() {
        let event: [EventField: Double] = [.x: target.x, .y: target.y, .index: Double(targetPage)]
        let time = max(end, now)
        node.world.state.agenda.cancelSettling(of: node.id)
        node.world.state.agenda.add(.settle(node.id, event), at: time)
    }

    // MARK: Drawing

    var contentLayer: Layer { cache.content }

    /// The part of the content that may be in sight. It moves in steps of the scroller's size, with at least as much
    /// to spare, so that the rows in hand seldom change.
    var window: Rect {
        let step = Size { max(node.size($0), 200) }
        let corner = (-Point(along: contentShift) / step).rounded(.down)
        return Rect(from: (corner - 1) * step, to: (corner + 3) * step)
    }

    /// The content where it has been scrolled to, and the bars that show the position.
    var layers: [Layer] {
        let shifted = Layer()
        shifted.transform = Transform(translation: Point(along: contentShift))
        shifted.children = [contentLayer]
        shifted.commit()
        guard node.flag(.indicator), !node.flag(.paging) else { return [shifted] }
        let bars = Axis.allCases.compactMap { axis in
            let isHeld = state.hold?.axes.contains(axis) == true
            return ScrollIndicator(scrolling: self, axis: axis, isHeld: isHeld, lastMoved: state.lastMoved[axis]).layer
        }
        return [shifted] + bars
    }

    // MARK: Behaviour

    /// Keeps a resting offset where shrunken content has pushed it.
    func settleAfterEvent() {
        guard node.state.$scrolling.exists, !isHeld, now >= end else { return }
        jump(to: node.moment.unnoticed { Point(along: offset) })
    }

    func carryOver(from old: Scrolling, in reload: Reload) {
        jump(to: old.isHeld ? Point(along: old.offset) : old.target)
    }

    func listActivities(in list: ActivityList) {
        let start = max(state.courses.horizontal.start, state.courses.vertical.start)
        list.add(.glide, from: start, to: end, of: node) { "scroll" }
    }

    var inspected: [(String, JSON)] {
        [("scrollX", .number(offset(.horizontal))), ("scrollY", .number(offset(.vertical)))]
    }
}

extension Node {
    var scrolling: Scrolling? { Scrolling(of: self) }

    func contentShift(_ axis: Axis) -> Double { scrolling?.contentShift(axis) ?? 0 }
}
