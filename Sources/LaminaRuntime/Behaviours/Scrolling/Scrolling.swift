import LaminaGraphics
import LaminaModel

/// The scroll offset of a scrolling layer, and its motion. Offsets are 0 at the start of the content.
package struct Scrolling: Behaviour {
    struct State: Sendable {
        fileprivate var trajectories: PerAxis<ScrollTrajectory> = PerAxis(both: ScrollTrajectory(at: 0))
        fileprivate var activeDrag: ActiveDrag?
        var indicators: PerAxis<ScrollIndicator.State> = PerAxis(both: ScrollIndicator.State())
        var jumps: ScrollJumpAnimator.State = ScrollJumpAnimator.State()
        var anchoring: ScrollAnchoring.State = ScrollAnchoring.State()
        /// The distance by which small turns of the wheel have passed the snap point that the scroller heads for.
        var wheelRemainder: Point = .zero
    }

    fileprivate struct ActiveDrag: Sendable {
        let grip: DragAnchor
        /// The offset at the start of the drag, without rubber-band resistance.
        let origin: Point
        let axes: ScrollAxes
    }

    final class Cache {
        /// The parent of the children's render layers, so that scrolling moves only one layer.
        fileprivate let content: Layer
        fileprivate var extents: PerAxis<ScrollRange.Extent> = PerAxis(both: ScrollRange.Extent())
        /// True while the content is measured as if the offset were zero.
        var isAtStart: Bool = false
        var before: ScrollJumpAnimator.Before?

        fileprivate init(content: Layer) { self.content = content }
    }

    /// A sentinel offset. A trajectory that requests it stays at the end of the content, wherever that moves.
    private static var endSentinel: Double { 1e12 }

    package let node: Node

    init?(of node: Node) {
        guard node.template.traits.contains(.scrolling) else { return nil }
        self.node = node
    }

    var state: State {
        get {
            if let state = node[.scrolling] { return state }
            var state = State()
            if isAnchored { state.trajectories[mainAxis].requestedOffset = Self.endSentinel }
            return state
        }
        nonmutating set { node[.scrolling] = newValue }
    }

    var cache: Cache {
        let cache = node.extraCaches.scrolling ?? Cache(content: node.makeLayer("children"))
        node.extraCaches.scrolling = cache
        return cache
    }

    private var now: Time { node.evaluation.now }

    package var axes: ScrollAxes { node.keyword(.scroll) }
    var isEnabled: Bool { axes != .none }
    var isHeld: Bool { state.activeDrag != nil }
    /// The time at which the scroller comes to rest.
    var end: Time { max(state.trajectories.horizontal.end, state.trajectories.vertical.end) }
    /// The offset at which the scroller will come to rest.
    var target: Point { Point(along: target) }
    /// True if the offset may be other than zero.
    var hasMoved: Bool { node.has(.scrolling) || isAnchored }
    /// True if the scroller stays at its end as the content changes.
    var staysAtEnd: Bool { !isHeld && state.trajectories[mainAxis].requestedOffset == Self.endSentinel }
    var anchoring: ScrollAnchoring { ScrollAnchoring(scrolling: self) }
    var isAnchored: Bool {
        node.template.bindingIndex(of: .scrollAnchor) != nil && node.keyword(.scrollAnchor) == ScrollAnchor.end
    }
    var mainAxis: Axis { axes.contains(.vertical) ? .vertical : .horizontal }
    var scalesContent: Bool { node.anyFeature { $0.scalesContent } }
    var zoomScale: Double { node.firstFromFeatures { $0.contentScale(of: self) } ?? 1 }
    var jumps: ScrollJumpAnimator { ScrollJumpAnimator(scrolling: self) }
    /// True if a pull past an end stretches the content, and leaves the offset at that end. Content that zooms has to
    /// be free to leave its ends.
    var stretches: Bool { node.world.scene.settings.platform.stretchesOverscroll && !scalesContent }
    var velocity: Point { Point { isStretched($0) ? 0 : state.trajectories[$0].velocity(at: now) } }

    private func isStretched(_ axis: Axis) -> Bool { stretches && ScrollStretch(scrolling: self).pull(axis) != 0 }

    private var pageAxis: Axis { axes.contains(.horizontal) ? .horizontal : .vertical }
    private func viewportLength(_ axis: Axis) -> Double { max(node.size(axis), 1) }

    /// The current page, including the fraction scrolled towards the next.
    var shownPage: Double { offset(pageAxis) / viewportLength(pageAxis) }
    /// The page or the snap point on which the scroller rests or will rest.
    var targetPage: Int {
        ScrollSnapping(of: self, along: pageAxis)?.index(nearestTo: target[pageAxis])
            ?? (target[pageAxis] / viewportLength(pageAxis) + 0.5).floored
    }

    /// The maximum offset on each axis.
    package var range: Size { Size { extent($0).range(atZoom: zoomScale) } }

    func extent(_ axis: Axis) -> ScrollRange.Extent {
        node.memoize(.scrollRange) { cache.extents = ScrollRange(scrolling: self).measured }
        return cache.extents[axis]
    }

    /// Returns the length of the zoomed content that lies before offset 0.
    func origin(_ axis: Axis) -> Double {
        guard case let zoom = zoomScale, zoom != 1, !isMeasuringAtStart else { return 0 }
        return extent(axis).origin(atZoom: zoom)
    }

    private var isMeasuringAtStart: Bool { node.evaluation.phase == .speculative && cache.isAtStart }

    private func rubberBand(_ axis: Axis) -> RubberBand {
        RubberBand(maxOffset: range[axis], viewportLength: viewportLength(axis), stretches: stretches)
    }

    /// Returns the factor by which the page length has changed since the trajectory began.
    private func pageScale(_ axis: Axis) -> Double {
        state.trajectories[axis].pageLength.map { viewportLength(axis) / $0 } ?? 1
    }

    private func target(_ axis: Axis) -> Double { target(axis, atZoom: zoomScale) }

    func target(_ axis: Axis, atZoom zoom: Double) -> Double {
        let requested = state.trajectories[axis].requestedOffset
        let shift = anchoring.shift(axis)
        guard requested > 0 || shift != 0 else { return 0 }
        return (max(requested, 0) * pageScale(axis) + shift).clamped(0, extent(axis).range(atZoom: zoom))
    }

    func offset(_ axis: Axis) -> Double {
        let offset = unclampedOffset(axis)
        guard stretches, offset != 0 else { return offset }
        let jump = jumps.offset(axis)
        return (offset - jump).clamped(0, range[axis]) + jump
    }

    /// Returns the offset together with any pull that shows as a stretch.
    func unclampedOffset(_ axis: Axis) -> Double {
        guard !isMeasuringAtStart else { return 0 }
        if let imposed = node.firstFromFeatures({ $0.offset(of: self, along: axis) }) {
            return imposed + jumps.offset(axis)
        }
        guard hasMoved else { return 0 }
        let state = state
        if let activeDrag = state.activeDrag, activeDrag.axes.contains(axis) {
            let pulled = activeDrag.origin[axis] - activeDrag.grip.travel(in: node.world)[axis] + anchoring.shift(axis)
            return rubberBand(axis).displayedOffset(forPull: pulled) + jumps.offset(axis)
        }
        let trajectory = state.trajectories[axis]
        guard now < trajectory.end, !node.evaluation.isAtRest else { return target(axis) + jumps.offset(axis) }
        let pageScale = pageScale(axis)
        let shift = anchoring.shift(axis)
        let value = trajectory.animation(at: now).value(in: node.evaluation) * pageScale + shift
        return value + (target(axis) - trajectory.target * pageScale - shift) * trajectory.retargetWeight(at: now)
            + jumps.offset(axis)
    }

    /// Returns the velocity in points per second, during a drag or after it.
    func speed(_ axis: Axis) -> Double {
        guard hasMoved, !isMeasuringAtStart, !isStretched(axis) else { return 0 }
        guard let activeDrag = state.activeDrag, activeDrag.axes.contains(axis) else {
            return state.trajectories[axis].animation(at: now).velocity(in: node.evaluation) + jumps.velocity(axis)
        }
        let offset = offset(axis)
        let isInside = offset == offset.clamped(0, range[axis])
        return -activeDrag.grip.velocity(in: node.world)[axis] * (isInside ? 1 : rubberBand(axis).slope(at: offset))
    }

    /// Returns the translation that scrolling and the inset apply to the children.
    func contentShift(_ axis: Axis) -> Double { node.sides(.inset, axis).start - offset(axis) - origin(axis) }

    /// The transform from the children's coordinate space to the scroller's.
    var contentTransform: Transform {
        let scrolled = Transform(scale: Size(repeating: zoomScale), translation: Point(along: contentShift))
        return stretches && !isMeasuringAtStart ? ScrollStretch(scrolling: self).transform * scrolled : scrolled
    }

    package func canScroll(_ axis: Axis, by amount: Double) -> Bool {
        guard axes.contains(axis), amount != 0 else { return false }
        return amount < 0 ? offset(axis) > 0.01 : offset(axis) < range[axis] - 0.01
    }

    // MARK: Moving

    private func set(_ trajectory: ScrollTrajectory, along axis: Axis) {
        state.trajectories[axis] = trajectory
        state.wheelRemainder[axis] = 0
        if isAnchored, axis == mainAxis {
            anchoring.reset(keepingAnchor: trajectory.requestedOffset < range[axis] - 0.5)
        }
        if isAnchored, axis == mainAxis, trajectory.requestedOffset >= range[axis] - 0.5 {
            state.trajectories[axis].requestedOffset = Self.endSentinel
        }
        state.trajectories[axis].pageLength =
            node.flag(.paging) && trajectory.requestedOffset > 0 ? viewportLength(axis) : nil
    }

    func rest(at offset: Point) { for axis in Axis.allCases { set(ScrollTrajectory(at: offset[axis]), along: axis) } }

    /// Returns true if `rest(at:)` would change nothing.
    func isResting(at offset: Point) -> Bool {
        let state = state
        return !isAnchored
            && Axis.allCases.allSatisfy { axis in
                let trajectory = state.trajectories[axis]
                return trajectory.end == .zero && trajectory.requestedOffset == offset[axis] && pageScale(axis) == 1
            }
    }

    /// Sets the offset for this instant, even if it lies before the start, in order to evaluate a hypothetical case.
    package func setHypotheticalOffset(_ offset: Double, along axis: Axis) {
        let still = Timing(curve: .linear, duration: offset < 0 ? 1e6 : 0)
        set(
            ScrollTrajectory(from: offset, to: offset, within: range[axis], timing: still, velocity: 0, start: now),
            along: axis)
    }

    private func begin(on trajectory: ScrollTrajectory, along axis: Axis, showsIndicator: Bool = true) {
        set(trajectory, along: axis)
        if showsIndicator { ScrollIndicator(scrolling: self, axis: axis).show(until: max(trajectory.end, now)) }
    }

    func beginDrag(_ grip: DragAnchor) {
        let shown = Point { axes.contains($0) ? jumps.handOverOffset($0) : 0 }
        let origin = Point { rubberBand($0).unresistedOffset(forShown: shown[$0]) }
        for axis in Axis.allCases where axes.contains(axis) {
            begin(on: ScrollTrajectory(at: shown[axis]), along: axis, showsIndicator: false)
            ScrollIndicator(scrolling: self, axis: axis).show(until: .never)
        }
        state.activeDrag = ActiveDrag(grip: grip, origin: origin, axes: axes)
        for feature in node.features { feature.didBeginMoving(self) }
    }

    private func trajectory(releasedAt offset: Double, speed: Double, along axis: Axis) -> ScrollTrajectory {
        ScrollTrajectory(
            releasedAt: offset, velocity: speed, within: rubberBand(axis), isPaged: node.flag(.paging),
            pageSpring: node.template.pageSpring?.resolve(in: node), node.keyword(.deceleration), start: now)
    }

    /// Ends the drag. If `isFlung` is false, the finger's velocity is ignored.
    func release(isFlung: Bool) {
        guard let activeDrag = state.activeDrag else { return }
        let offsets = Point { activeDrag.axes.contains($0) ? jumps.handOverOffset($0) : 0 }
        let speeds = isFlung ? -activeDrag.grip.velocity(in: node.world) : .zero
        state.activeDrag = nil
        for axis in Axis.allCases where activeDrag.axes.contains(axis) {
            let free = trajectory(releasedAt: offsets[axis], speed: speeds[axis], along: axis)
            let snapped = ScrollSnapping(of: self, along: axis)?.trajectory(
                replacing: free, from: offsets[axis], velocity: free.velocity(at: now))
            begin(on: snapped ?? free, along: axis)
        }
    }

    /// Recomputes a fling after the content has changed, so that it continues into new content or stops at a new end.
    /// Returns true if there was a fling.
    func restartFling(_ axis: Axis, from offset: Double) -> Bool {
        let old = state.trajectories[axis]
        guard !isHeld, old.isCoasting, now < old.end, offset > 0, offset < range[axis] else { return false }
        let free = trajectory(releasedAt: offset, speed: speed(axis), along: axis)
        let snapped = ScrollSnapping(of: self, along: axis)?.trajectory(
            replacing: free, from: offset, velocity: speed(axis))
        jumps.clear(axis)
        begin(on: snapped ?? free, along: axis)
        scheduleSettling()
        return true
    }

    /// Animates to an offset. A spring keeps the current velocity.
    func scroll(to goal: Point, timing: Timing?) {
        let timing = timing ?? node.template.pageSpring?.resolve(in: node)
        release(isFlung: true)
        for axis in Axis.allCases where axes.contains(axis) {
            let shownSpeed = speed(axis)
            let from = jumps.handOverOffset(axis)
            let velocity = isStretched(axis) ? 0 : shownSpeed - jumps.velocity(axis)
            let trajectory = ScrollTrajectory(
                from: from, to: goal[axis], within: range[axis], timing: timing, velocity: velocity, start: now)
            begin(on: trajectory, along: axis, showsIndicator: from != trajectory.target && trajectory.end > now)
        }
        if isAnchored { anchoring.reset(keepingAnchor: false) }
        for feature in node.features { feature.didBeginMoving(self) }
        node.world.recordChange()
        scheduleSettling()
    }

    /// Schedules the `settle` event for the time at which the scroller comes to rest.
    func scheduleSettling() {
        let event: [EventField: Double] = [.x: target.x, .y: target.y, .index: Double(targetPage)]
        let time = max(end, now)
        node.world.state.eventQueue.cancelSettling(of: node.id)
        node.world.state.eventQueue.add(.settle(node.id, event), at: time)
    }

    // MARK: Drawing

    var contentLayer: Layer { cache.content }

    /// The part of the content that may be visible, used to cull rows. It moves in steps of the scroller's size and has
    /// at least that much margin, so that the set of rows seldom changes.
    var cullingRect: Rect {
        let step = Size { max(node.size($0), 200) } / min(zoomScale, 1)
        let corner = (-Point(along: contentShift) / zoomScale / step).rounded(.down)
        return Rect(from: (corner - 1) * step, to: (corner + 3) * step)
    }

    /// The render layers for the scrolled content and the scroll indicators.
    var layers: [Layer] {
        let shifted = node.makeLayer("scrolled")
        shifted.transform = contentTransform
        shifted.children = [contentLayer]
        shifted.commit()
        return [shifted] + indicatorLayers
    }

    var indicatorLayers: [Layer] {
        guard hasMoved, node.flag(.indicator), !node.flag(.paging) else { return [] }
        return Axis.allCases.compactMap { ScrollIndicator(scrolling: self, axis: $0).layer }
    }

    // MARK: Behaviour

    func carryOver(from old: Scrolling, in reload: Reload) {
        guard old.hasMoved else { return }
        // The new scene must not be measured yet, because its state may not have been carried over.
        state.trajectories = PerAxis { ScrollTrajectory(at: old.isHeld ? old.offset($0) : old.target($0)) }
        if isAnchored, !old.isHeld, old.state.trajectories[mainAxis].requestedOffset == Self.endSentinel {
            state.trajectories[mainAxis].requestedOffset = Self.endSentinel
        }
        for axis in Axis.allCases where old.node.flag(.paging) {
            state.trajectories[axis].pageLength = old.viewportLength(axis)
        }
    }

    func listActivities(in list: ActivityCollector) {
        jumps.listActivities(in: list)
        let start = max(state.trajectories.horizontal.start, state.trajectories.vertical.start)
        list.add(.glide, from: start, to: end, of: node, by: state.trajectories[pageAxis].timing) { "scroll" }
    }

    var inspectionFields: [(String, JSON)] {
        [("scrollX", .number(offset(.horizontal))), ("scrollY", .number(offset(.vertical)))]
    }
}

extension Node {
    package var scrolling: Scrolling? { Scrolling(of: self) }

    func contentShift(_ axis: Axis) -> Double { scrolling?.contentShift(axis) ?? 0 }
}

extension StateKey<Scrolling.State> {
    static let scrolling: Self = Self()
}
