import LaminaGraphics
import LaminaScene

/// Eases away the steps that an event makes in a scroller's offset, by changing its content or its size.
struct ScrollSteps {
    struct State: Sendable {
        fileprivate var offsets: PerAxis<[Easing]> = PerAxis(both: [])
        /// For the indicator.
        fileprivate var ranges: PerAxis<[Easing]> = PerAxis(both: [])
    }

    struct Before {
        fileprivate let offset: Point
        fileprivate let range: Size
        fileprivate let size: Size
        fileprivate let anchorShift: Point
        fileprivate let anchors: [ScrollAnchoring.Candidate]
    }

    /// For one that is moving, and has no motion to go by.
    private static let standard: Timing = Timing(spring: Spring(response: 0.4, dampingFraction: 1))

    let scrolling: Scrolling

    private var node: Node { scrolling.node }
    private var now: Time { node.moment.now }

    private var state: State {
        get { scrolling.state.steps }
        nonmutating set { scrolling.state.steps = newValue }
    }

    private func sum(_ easings: [Easing]) -> Double {
        easings.reduce(0) { $0 + $1.differences[0] * $1.remainder(in: node.moment) }
    }

    func offset(_ axis: Axis) -> Double { sum(state.offsets[axis]) }
    func speed(_ axis: Axis) -> Double { state.offsets[axis].reduce(0) { $0 + $1.speed(0, at: now) } }
    func shownRange(_ axis: Axis) -> Double { scrolling.range[axis] + sum(state.ranges[axis]) }
    /// For a new course, which sets off from what is on show.
    func drop(_ axis: Axis) { state.offsets[axis] = [] }

    /// Keeps a resting offset where shrunken content has pushed it, once that content is at rest too.
    func pin() {
        guard node.state.$scrolling.exists, !scrolling.isHeld, now >= scrolling.end else { return }
        var target = Point.zero
        if node.moment.isStill({ target = scrolling.target }) { scrolling.rest(at: target) }
    }

    func lookBefore() {
        scrolling.cache.before = nil
        guard scrolling.hasMoved else { return }
        pin()
        let anchors = scrolling.anchoring.lookBefore()
        scrolling.cache.before = Before(
            offset: Point(along: scrolling.offset), range: scrolling.range, size: node.size,
            anchorShift: Point(along: scrolling.anchoring.shift), anchors: anchors)
    }

    /// Says whether it has changed anything.
    func lookAfter() -> Bool {
        guard let before = scrolling.cache.before else { return false }
        // It may have been measured before its content's own steps were noticed.
        if node.template.contentFollowsScroll { node.forget(.scrollRange) }
        let isAnchored = scrolling.anchoring.lookAfter(before.anchors)
        let hasShifted = isAnchored && Point(along: scrolling.anchoring.shift) != before.anchorShift
        return Axis.allCases.count { scrolling.axes.contains($0) && ease($0, from: before) } > 0 || hasShifted
    }

    private func ease(_ axis: Axis, from before: Before) -> Bool {
        let rangeStep = before.range[axis] - scrolling.range[axis]
        let isResized = abs(before.size[axis] - node.size(axis)) > Motion.tolerance
        guard abs(rangeStep) > Motion.tolerance || isResized else { return false }
        if node.world.scratch.look.isInstant {
            state = State()
            return true
        }
        // An offset that has moved with its anchor shows the same rows as before.
        let carried = before.offset[axis] + scrolling.anchoring.shift(axis) - before.anchorShift[axis]
        let hasTurned = scrolling.coastOn(axis, from: carried)
        let step = carried - scrolling.offset(axis)
        let isIndicated = ScrollIndicator(scrolling: scrolling, axis: axis).opacity > 0
        guard abs(step) > Motion.tolerance || isIndicated,
            let timing = timing(axis, isTurningPages: isResized && node.flag(.paging))
        else { return hasTurned }
        func adding(_ step: Double, to easings: [Easing]) -> [Easing] {
            easings.filter { now < $0.end } + [Easing(place: 0, differences: [step], timing: timing, start: now)]
        }
        if isIndicated { state.ranges[axis] = adding(rangeStep, to: state.ranges[axis]) }
        guard abs(step) > Motion.tolerance else { return hasTurned }
        state.offsets[axis] = adding(step, to: state.offsets[axis])
        node.world.scratch.look.motionEnd = max(node.world.scratch.look.motionEnd, now + timing.length)
        return true
    }

    /// Its own, the action's, or that of its content. Pages that change their size at once take the offset along at once.
    private func timing(_ axis: Axis, isTurningPages: Bool) -> Timing? {
        func motion(of node: Node) -> Timing? {
            node.template.bindings[LayerTemplate.place(ofPosition: axis)].motion?.resolve(in: node)
        }
        if isTurningPages { return node.children.lazy.compactMap(motion).first }
        if let timing = motion(of: node) ?? node.world.scratch.look.timing { return timing }
        var inner: Timing?
        var leaving: Timing?
        node.forEachNode(.made) { part in
            inner = inner ?? motion(of: part)
            guard leaving == nil, part.presence.exitStart == now else { return }
            leaving = part.playback.length(ofAnimations: .exit).map { Timing(curve: .ease, duration: $0.seconds) }
        }
        return inner ?? leaving ?? (scrolling.isHeld || now < scrolling.end ? Self.standard : nil)
    }

    func listActivities(in list: ActivityList) {
        for easing in state.offsets.horizontal + state.offsets.vertical {
            list.add(.motion, from: easing.start, to: easing.end, of: node, by: easing.timing) { "scroll" }
        }
    }
}
