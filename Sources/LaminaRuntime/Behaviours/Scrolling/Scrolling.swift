import LaminaGraphics
import LaminaScene
import LaminaSystem

/// Where a scrolling layer is, and how it moves. Offsets are 0 at the start.
struct Scrolling: Behaviour {
    struct State: Sendable {
        fileprivate var courses: PerAxis<ScrollCourse> = PerAxis(both: ScrollCourse(at: 0))
        fileprivate var hold: Hold?
        var indicators: PerAxis<ScrollIndicator.State> = PerAxis(both: ScrollIndicator.State())
        var steps: ScrollSteps.State = ScrollSteps.State()
        var anchoring: ScrollAnchoring.State = ScrollAnchoring.State()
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
        fileprivate var extents: PerAxis<ScrollRange.Extent> = PerAxis(both: ScrollRange.Extent())
        /// Set while its content is measured as if it were not scrolled.
        var isAtStart: Bool = false
        var before: ScrollSteps.Before?
    }

    /// A course that wants this offset stays at the end, wherever that comes to lie.
    private static var beyond: Double { 1e12 }

    let node: Node

    init?(of node: Node) {
        guard node.template.traits.contains(.scrolling) else { return nil }
        self.node = node
    }

    var state: State {
        get {
            if let state = node.state.scrolling { return state }
            var state = State()
            if isAnchored { state.courses[mainAxis].wanted = Self.beyond }
            return state
        }
        nonmutating set { node.state.scrolling = newValue }
    }

    var cache: Cache {
        let cache = node.extraCaches.scrolling ?? Cache()
        node.extraCaches.scrolling = cache
        return cache
    }

    private var now: Time { node.moment.now }

    var axes: ScrollAxes { node.word(.scroll) }
    var isEnabled: Bool { axes != .none }
    var isHeld: Bool { state.hold != nil }
    var end: Time { max(state.courses.horizontal.end, state.courses.vertical.end) }
    var target: Point { Point(along: target) }
    /// Whether it may be anywhere but at its start.
    var hasMoved: Bool { node.state.$scrolling.exists || isAnchored }
    /// Whether it stays at its end as the content changes.
    var staysAtEnd: Bool { !isHeld && state.courses[mainAxis].wanted == Self.beyond }
    var anchoring: ScrollAnchoring { ScrollAnchoring(scrolling: self) }
    var isAnchored: Bool {
        node.template.place(of: .scrollAnchor) != nil && node.word(.scrollAnchor) == ScrollAnchor.end
    }
    var mainAxis: Axis { axes.contains(.vertical) ? .vertical : .horizontal }
    var zooming: Zooming? { Zooming(of: self) }
    var zoomScale: Double { zooming?.scale ?? 1 }
    var steps: ScrollSteps { ScrollSteps(scrolling: self) }
    var velocity: Point { Point { state.courses[$0].velocity(at: now) } }

    private var pageAxis: Axis { axes.contains(.horizontal) ? .horizontal : .vertical }
    private func side(_ axis: Axis) -> Double { max(node.size(axis), 1) }

    /// With the fraction that it has come towards the next.
    var shownPage: Double { offset(pageAxis) / side(pageAxis) }
    /// The one that it rests on or heads for.
    var targetPage: Int { (target[pageAxis] / side(pageAxis) + 0.5).floored }

    /// The largest offset on each axis.
    var range: Size { Size { extent($0).range(atZoom: zoomScale) } }

    func extent(_ axis: Axis) -> ScrollRange.Extent {
        node.refresh(.scrollRange) { cache.extents = ScrollRange(scrolling: self).measured }
        return cache.extents[axis]
    }

    /// How much of the zoomed content lies before offset 0.
    func origin(_ axis: Axis) -> Double {
        guard let zoom = zooming?.scale, zoom != 1, !isMeasuringAtStart else { return 0 }
        return extent(axis).origin(atZoom: zoom)
    }

    private var isMeasuringAtStart: Bool { node.moment.phase == .supposing && cache.isAtStart }

    private func band(_ axis: Axis) -> RubberBand { RubberBand(range: range[axis], side: side(axis)) }

    /// How much its pages have grown since it set off.
    private func growth(_ axis: Axis) -> Double { state.courses[axis].pageLength.map { side(axis) / $0 } ?? 1 }

    private func target(_ axis: Axis) -> Double { target(axis, atZoom: zoomScale) }

    func target(_ axis: Axis, atZoom zoom: Double) -> Double {
        let wanted = state.courses[axis].wanted
        let shift = anchoring.shift(axis)
        guard wanted > 0 || shift != 0 else { return 0 }
        return (max(wanted, 0) * growth(axis) + shift).clamped(0, extent(axis).range(atZoom: zoom))
    }

    func offset(_ axis: Axis) -> Double {
        guard !isMeasuringAtStart else { return 0 }
        if node.state.$zooming.exists, let zoomed = zooming?.offset(axis) { return zoomed + steps.offset(axis) }
        guard hasMoved else { return 0 }
        let state = state
        if let hold = state.hold, hold.axes.contains(axis) {
            let pulled = hold.origin[axis] - hold.grip.travel(in: node.world)[axis] + anchoring.shift(axis)
            return band(axis).shown(forPull: pulled) + steps.offset(axis)
        }
        let course = state.courses[axis]
        guard now < course.end, !node.moment.isAtRest else { return target(axis) + steps.offset(axis) }
        let growth = growth(axis)
        let shift = anchoring.shift(axis)
        let value = course.glide(at: now).value(in: node.moment) * growth + shift
        return value + (target(axis) - course.target * growth - shift) * course.lean(at: now) + steps.offset(axis)
    }

    /// In points a second, under the finger and after it.
    func speed(_ axis: Axis) -> Double {
        guard hasMoved, !isMeasuringAtStart else { return 0 }
        guard let hold = state.hold, hold.axes.contains(axis) else {
            return state.courses[axis].glide(at: now).velocity(in: node.moment) + steps.speed(axis)
        }
        let offset = offset(axis)
        let isInside = offset == offset.clamped(0, range[axis])
        return -hold.grip.velocity(in: node.world)[axis] * (isInside ? 1 : band(axis).slope(at: offset))
    }

    /// How far its children are moved.
    func contentShift(_ axis: Axis) -> Double { node.sides(.inset, axis).start - offset(axis) - origin(axis) }

    /// From its children's space to its own points.
    var contentTransform: Transform {
        Transform(scale: Size(repeating: zoomScale), translation: Point(along: contentShift))
    }

    func canScroll(_ axis: Axis, by amount: Double) -> Bool {
        guard axes.contains(axis), amount != 0 else { return false }
        return amount < 0 ? offset(axis) > 0.01 : offset(axis) < range[axis] - 0.01
    }

    // MARK: Moving

    private func set(_ course: ScrollCourse, along axis: Axis) {
        state.courses[axis] = course
        if isAnchored, axis == mainAxis { anchoring.reset(keepingAnchor: course.wanted < range[axis] - 0.5) }
        if isAnchored, axis == mainAxis, course.wanted >= range[axis] - 0.5 { state.courses[axis].wanted = Self.beyond }
        state.courses[axis].pageLength = node.flag(.paging) && course.wanted > 0 ? side(axis) : nil
    }

    func rest(at offset: Point) { for axis in Axis.allCases { set(ScrollCourse(at: offset[axis]), along: axis) } }

    /// Puts it at an offset for this instant, be that past an end.
    func suppose(_ offset: Double, along axis: Axis) {
        let still = Timing(curve: .linear, duration: offset < 0 ? 1e6 : 0)
        set(
            ScrollCourse(from: offset, to: offset, within: range[axis], timing: still, velocity: 0, start: now),
            along: axis)
        node.world.invalidate()
    }

    private func setOff(on course: ScrollCourse, along axis: Axis, isIndicated: Bool = true) {
        set(course, along: axis)
        steps.drop(axis)
        if isIndicated { ScrollIndicator(scrolling: self, axis: axis).show(until: max(course.end, now)) }
    }

    func grab(_ grip: Grip) {
        let shown = Point(along: offset)
        let origin = Point { band($0).pull(forShown: shown[$0]) }
        for axis in Axis.allCases where axes.contains(axis) {
            setOff(on: ScrollCourse(at: shown[axis]), along: axis, isIndicated: false)
            ScrollIndicator(scrolling: self, axis: axis).show(until: .never)
        }
        state.hold = Hold(grip: grip, origin: origin, axes: axes)
        zooming?.releaseOffset()
    }

    private func course(releasedAt offset: Double, speed: Double, along axis: Axis) -> ScrollCourse {
        ScrollCourse(
            releasedAt: offset, velocity: speed, within: band(axis), isPaged: node.flag(.paging),
            pageSpring: node.template.pageSpring?.resolve(in: node), node.word(.deceleration), start: now)
    }

    /// With `isFlung` false, it is let go as if the finger were still.
    func release(isFlung: Bool) {
        guard let hold = state.hold else { return }
        let offsets = Point(along: offset)
        let speeds = isFlung ? -hold.grip.velocity(in: node.world) : .zero
        state.hold = nil
        for axis in Axis.allCases where hold.axes.contains(axis) {
            setOff(on: course(releasedAt: offsets[axis], speed: speeds[axis], along: axis), along: axis)
        }
    }

    /// A fling goes on into content that has just come, and stops at an end that has. Says whether there was one.
    func coastOn(_ axis: Axis, from offset: Double) -> Bool {
        let old = state.courses[axis]
        guard !isHeld, old.isCoasting, now < old.end, offset > 0, offset < range[axis] else { return false }
        setOff(on: course(releasedAt: offset, speed: speed(axis), along: axis), along: axis)
        scheduleSettling()
        return true
    }

    /// By any spring it keeps its speed.
    func scroll(to goal: Point, timing: Timing?) {
        let timing = timing ?? node.template.pageSpring?.resolve(in: node)
        release(isFlung: true)
        for axis in Axis.allCases where axes.contains(axis) {
            let from = offset(axis)
            let course = ScrollCourse(
                from: from, to: goal[axis], within: range[axis], timing: timing, velocity: speed(axis), start: now)
            setOff(on: course, along: axis, isIndicated: from != course.target && course.end > now)
        }
        if isAnchored { anchoring.reset(keepingAnchor: false) }
        zooming?.releaseOffset()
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
        let step = Size { max(node.size($0), 200) } / min(zoomScale, 1)
        let corner = (-Point(along: contentShift) / zoomScale / step).rounded(.down)
        return Rect(from: (corner - 1) * step, to: (corner + 3) * step)
    }

    /// The content where it has been scrolled to, and the bars that show the position.
    var layers: [Layer] {
        let shifted = Layer()
        shifted.transform = contentTransform
        shifted.children = [contentLayer]
        shifted.commit()
        guard hasMoved, node.flag(.indicator), !node.flag(.paging) else { return [shifted] }
        return [shifted] + Axis.allCases.compactMap { ScrollIndicator(scrolling: self, axis: $0).layer }
    }

    // MARK: Behaviour

    func carryOver(from old: Scrolling, in reload: Reload) {
        if let before = old.zooming { zooming?.carryOver(from: before) }
        guard old.hasMoved else { return }
        // Nothing of the new scene is measured yet, as its state may still be on its way over.
        state.courses = PerAxis { ScrollCourse(at: old.isHeld ? old.offset($0) : old.target($0)) }
        if isAnchored, !old.isHeld, old.state.courses[mainAxis].wanted == Self.beyond {
            state.courses[mainAxis].wanted = Self.beyond
        }
        for axis in Axis.allCases where old.node.flag(.paging) { state.courses[axis].pageLength = old.side(axis) }
    }

    func listActivities(in list: ActivityList) {
        steps.listActivities(in: list)
        zooming?.listActivities(in: list)
        let start = max(state.courses.horizontal.start, state.courses.vertical.start)
        list.add(.glide, from: start, to: end, of: node, by: state.courses[pageAxis].timing) { "scroll" }
    }

    var inspected: [(String, JSON)] {
        [("scrollX", .number(offset(.horizontal))), ("scrollY", .number(offset(.vertical)))]
            + (zooming.map { [("zoomScale", .number($0.scale))] } ?? [])
    }
}

extension Node {
    var scrolling: Scrolling? { Scrolling(of: self) }

    func contentShift(_ axis: Axis) -> Double { scrolling?.contentShift(axis) ?? 0 }
}
