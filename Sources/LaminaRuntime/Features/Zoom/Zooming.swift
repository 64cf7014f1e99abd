import LaminaGraphics
import LaminaModel

/// The zoom scale of a scroller's content. While the scale changes, this also controls the scroll offset, so that the
/// focal point stays fixed.
struct Zooming: Behaviour {
    struct State: Sendable {
        fileprivate var scale: ScalarAnimation = ScalarAnimation(at: 1)
        /// The scroll offsets during a zoom. They are measured from the content's own corner, and so include the
        /// scroller's `origin`.
        fileprivate var offsets: PerAxis<ScalarAnimation>?
        fileprivate var activePinch: ActivePinch?
    }

    fileprivate struct ActivePinch: Sendable {
        /// The scale at the start of the pinch, without rubber-band resistance.
        let scale: Double
        /// The point between the fingers, in content coordinates (`anchor`) and in the scroller's coordinates
        /// (`center`).
        let anchor: Point
        var center: Point
    }

    private static let defaultTiming: Timing = Timing(spring: Spring(response: 0.35, dampingFraction: 1))
    /// The exponent of the rubber-band resistance when zooming past a limit.
    private static var resistanceExponent: Double { 0.4 }

    let scrolling: Scrolling

    init?(of node: Node) {
        guard let scrolling = node.scrolling, node.template.bindingIndex(of: .zoom) != nil else { return nil }
        self.scrolling = scrolling
    }

    private var node: Node { scrolling.node }
    private var state: State {
        get { node[.zooming] ?? State(scale: ScalarAnimation(at: 1.clamped(limits.min(), limits.max()))) }
        nonmutating set { node[.zooming] = newValue }
    }

    private var limits: Point { node.point(.zoom) ?? .one }
    private var inset: Point { Point { node.sides(.inset, $0).start } }
    var scale: Double { max(state.scale.value(in: node.evaluation), 1e-3) }
    var target: Double { state.scale.to }
    var end: Time { state.scale.end }

    /// Returns the scroll offset that the zoom imposes, or nil while the scroller controls its own offset.
    func offset(_ axis: Axis) -> Double? {
        guard let animation = node[.zooming]?.offsets?[axis],
            state.activePinch != nil || node.evaluation.now < animation.end
        else {
            return nil
        }
        let shown = animation.value(in: node.evaluation) - scrolling.origin(axis)
        guard state.activePinch == nil else { return shown }
        // The content may have changed since the zoom began, so the offset blends towards the target that is reachable
        // now.
        let goal = scrolling.target(axis, atZoom: target) + scrolling.extent(axis).origin(atZoom: target)
        let fraction =
            node.evaluation.isAtRest
            ? 1 : (node.evaluation.now - animation.start).seconds / (animation.end - animation.start).seconds
        return shown + (goal - animation.to) * fraction * fraction * (3 - 2 * fraction)
    }

    /// Returns control of the offset to a scroller that has started a trajectory from the displayed offset.
    func releaseOffset() { if node[.zooming]?.activePinch == nil { node[.zooming]?.offsets = nil } }

    private func contentPoint(at point: Point) -> Point { (point - Point(along: scrolling.contentShift)) / scale }

    /// Starts a pinch. `center` is in the scroller's coordinates.
    func beginPinch(at center: Point) {
        let inside = scale.clamped(limits.min(), limits.max())
        let anchor = contentPoint(at: center)
        state.activePinch = ActivePinch(
            scale: inside * pow(scale / inside, 1 / Self.resistanceExponent), anchor: anchor, center: center)
        for axis in Axis.allCases { scrolling.jumps.clear(axis) }
    }

    /// Updates the pinch. The fingers' centres are in scene coordinates, and `next` is where the fingers will be a
    /// millisecond later.
    func updatePinch(_ fingers: Script.PinchState, next: Script.PinchState) {
        guard let activePinch = state.activePinch else { return }
        let ends = [fingers, next].map { fingers in
            let requestedScale = activePinch.scale * fingers.scale
            let inside = requestedScale.clamped(limits.min(), limits.max())
            let scale = inside * pow(requestedScale / inside, Self.resistanceExponent)
            let center = node.placement.point(fromScene: fingers.center)
            return (scale: scale, offset: activePinch.anchor * scale + inset - center, center: center)
        }
        let now = node.evaluation.now
        let timing = Timing(curve: .linear, duration: fingers == next ? 0 : Time.tick.seconds)
        state.activePinch?.center = ends[0].center
        state.scale = ScalarAnimation(from: ends[0].scale, to: ends[1].scale, timing: timing, start: now)
        state.offsets = PerAxis {
            ScalarAnimation(from: ends[0].offset[$0], to: ends[1].offset[$0], timing: timing, start: now)
        }
    }

    func release() {
        guard let activePinch = state.activePinch else { return }
        zoom(to: scale, about: activePinch.center, timing: nil)
    }

    /// Animates to a scale, keeping the content at `center` fixed as far as the range allows. `center` is in the
    /// scroller's coordinates.
    func zoom(to requestedScale: Double, about center: Point, timing: Timing?) {
        let goal = (requestedScale.isNaN ? 1 : requestedScale).clamped(limits.min(), limits.max())
        let timing = timing ?? Self.defaultTiming
        let now = node.evaluation.now
        let from = (scale: scale, offset: inset - Point(along: scrolling.contentShift))
        let unbounded = contentPoint(at: center) * goal + inset - center
        // The content is measured at the final scale.
        state = State(scale: ScalarAnimation(at: goal))
        let origin = Point(along: scrolling.origin)
        let offset = unbounded.clamped(lowerBound: origin, upperBound: origin + scrolling.range)
        scrolling.rest(at: offset - origin)
        for axis in Axis.allCases { scrolling.jumps.clear(axis) }
        state.scale = ScalarAnimation(from: from.scale, to: goal, timing: timing, start: now)
        state.offsets = PerAxis { ScalarAnimation(from: from.offset[$0], to: offset[$0], timing: timing, start: now) }
    }

    func carryOver(from old: Zooming, in reload: Reload) {
        if old.node.has(.zooming) { state = State(scale: ScalarAnimation(at: old.target)) }
    }

    var inspectionFields: [(String, JSON)] { [("zoomScale", .number(scale))] }

    func listActivities(in list: ActivityCollector) {
        guard state.activePinch == nil else { return }
        list.add(.glide, from: state.scale.start, to: end, of: node, by: state.scale.timing) { "zoom" }
    }
}

extension StateKey<Zooming.State> {
    static let zooming: Self = Self()
}
