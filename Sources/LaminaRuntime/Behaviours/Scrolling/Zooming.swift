import Glibc
import LaminaGraphics
import LaminaScene

/// How far a scroller's content is zoomed. While that changes, it also moves the content, so that a point stays put.
struct Zooming {
    struct State: Sendable {
        fileprivate var scale: Glide = Glide(at: 1)
        /// These count from the content's own corner, and so include the scroller's `origin`.
        fileprivate var offsets: PerAxis<Glide>?
        fileprivate var hold: Hold?
    }

    fileprivate struct Hold: Sendable {
        let scale: Double
        /// The point of the content that is between the fingers, and where in the scroller they are.
        let anchor: Point
        var center: Point
    }

    private static let standard: Timing = Timing(spring: Spring(response: 0.35, dampingFraction: 1))
    /// The power by which a zoom past a limit gives way.
    private static var give: Double { 0.4 }

    let scrolling: Scrolling

    init?(of scrolling: Scrolling) {
        guard scrolling.node.template.place(of: .zoom) != nil else { return nil }
        self.scrolling = scrolling
    }

    private var node: Node { scrolling.node }
    private var state: State {
        get { node.state.zooming ?? State(scale: Glide(at: 1.clamped(limits.min(), limits.max()))) }
        nonmutating set { node.state.zooming = newValue }
    }

    private var limits: Point { node.point(.zoom) ?? .one }
    private var inset: Point { Point { node.sides(.inset, $0).start } }
    var scale: Double { max(state.scale.value(in: node.moment), 1e-3) }
    var target: Double { state.scale.to }
    var end: Time { state.scale.end }

    /// Nil while the scroller goes by itself.
    func offset(_ axis: Axis) -> Double? {
        guard let glide = node.state.zooming?.offsets?[axis], state.hold != nil || node.moment.now < glide.end else {
            return nil
        }
        let shown = glide.value(in: node.moment) - scrolling.origin(axis)
        guard state.hold == nil else { return shown }
        // The content may have changed since the zoom began, so it leans towards where it can end now.
        let goal = scrolling.target(axis, atZoom: target) + scrolling.extent(axis).origin(atZoom: target)
        let share =
            node.moment.isAtRest ? 1 : (node.moment.now - glide.start).seconds / (glide.end - glide.start).seconds
        return shown + (goal - glide.to) * share * share * (3 - 2 * share)
    }

    /// For a scroller that has set off from what is on show.
    func releaseOffset() { if node.state.zooming?.hold == nil { node.state.zooming?.offsets = nil } }

    private func contentPoint(at point: Point) -> Point { (point - Point(along: scrolling.contentShift)) / scale }

    /// `center` is in the scroller's points.
    func grab(at center: Point) {
        let inside = scale.clamped(limits.min(), limits.max())
        let anchor = contentPoint(at: center)
        state.hold = Hold(scale: inside * pow(scale / inside, 1 / Self.give), anchor: anchor, center: center)
        for axis in Axis.allCases { scrolling.steps.drop(axis) }
    }

    /// The fingers' centres are in the scene's points. They will be at `next` in a millisecond.
    func follow(_ fingers: Script.Fingers, next: Script.Fingers) {
        guard let hold = state.hold else { return }
        let ends = [fingers, next].map { fingers in
            let wanted = hold.scale * fingers.scale
            let inside = wanted.clamped(limits.min(), limits.max())
            let scale = inside * pow(wanted / inside, Self.give)
            let center = node.placement.point(fromScene: fingers.center)
            return (scale: scale, offset: hold.anchor * scale + inset - center, center: center)
        }
        let now = node.moment.now
        let timing = Timing(curve: .linear, duration: fingers == next ? 0 : Timeline.tick.seconds)
        state.hold?.center = ends[0].center
        state.scale = Glide(from: ends[0].scale, to: ends[1].scale, timing: timing, start: now)
        state.offsets = PerAxis { Glide(from: ends[0].offset[$0], to: ends[1].offset[$0], timing: timing, start: now) }
        node.world.invalidate()
    }

    func release() {
        guard let hold = state.hold else { return }
        zoom(to: scale, about: hold.center, timing: nil)
    }

    func zoom(to wanted: Double, about center: Point, timing: Timing?) {
        let goal = (wanted.isNaN ? 1 : wanted).clamped(limits.min(), limits.max())
        let timing = timing ?? Self.standard
        let now = node.moment.now
        let from = (scale: scale, offset: inset - Point(along: scrolling.contentShift))
        let unbounded = contentPoint(at: center) * goal + inset - center
        // The content is measured as it will be.
        state = State(scale: Glide(at: goal))
        node.world.invalidate()
        let origin = Point(along: scrolling.origin)
        let offset = unbounded.clamped(lowerBound: origin, upperBound: origin + scrolling.range)
        scrolling.rest(at: offset - origin)
        for axis in Axis.allCases { scrolling.steps.drop(axis) }
        state.scale = Glide(from: from.scale, to: goal, timing: timing, start: now)
        state.offsets = PerAxis { Glide(from: from.offset[$0], to: offset[$0], timing: timing, start: now) }
        node.world.invalidate()
    }

    func carryOver(from old: Zooming) {
        if old.node.state.$zooming.exists { state = State(scale: Glide(at: old.target)) }
    }

    func listActivities(in list: ActivityList) {
        guard state.hold == nil else { return }
        list.add(.glide, from: state.scale.start, to: end, of: node, by: state.scale.timing) { "zoom" }
    }
}
