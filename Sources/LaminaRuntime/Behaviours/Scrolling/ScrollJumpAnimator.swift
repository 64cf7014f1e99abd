import LaminaGraphics
import LaminaModel

/// Smooths the jump in a scroller's offset that an event causes by changing the scroller's content or size.
struct ScrollJumpAnimator {
    struct State: Sendable {
        fileprivate var offsets: PerAxis<[AdditiveAnimation]> = PerAxis(both: [])
        /// The additive animations of the scroll range, which only the indicator uses.
        fileprivate var ranges: PerAxis<[AdditiveAnimation]> = PerAxis(both: [])
        /// The additive animations of the pull that shows as a stretch.
        fileprivate var pulls: PerAxis<[AdditiveAnimation]> = PerAxis(both: [])
    }

    /// A scroller's measurements before an event.
    struct Before {
        fileprivate let offset: Point
        fileprivate let pull: Point
        fileprivate let range: Size
        fileprivate let size: Size
        fileprivate let anchorShift: Point
        fileprivate let anchors: [ScrollAnchoring.Candidate]
    }

    /// The timing for a moving scroller when no `motion` applies.
    private static let defaultTiming: Timing = Timing(spring: Spring(response: 0.4, dampingFraction: 1))

    let scrolling: Scrolling

    private var node: Node { scrolling.node }
    private var now: Time { node.evaluation.now }

    private var state: State {
        get { scrolling.state.jumps }
        nonmutating set { scrolling.state.jumps = newValue }
    }

    private func sum(_ animations: [AdditiveAnimation]) -> Double {
        animations.reduce(0) { $0 + $1.offset(0, in: node.evaluation) }
    }

    private func adding(_ jump: Double, by timing: Timing, to animations: [AdditiveAnimation]) -> [AdditiveAnimation] {
        let animation = AdditiveAnimation(targetIndex: 0, differences: [jump], timing: timing, start: now)
        return animations.filter { now < $0.end } + [animation]
    }

    private func shownPull(_ axis: Axis) -> Double {
        scrolling.stretches ? ScrollStretch(scrolling: scrolling).shownPull(axis) : 0
    }

    func offset(_ axis: Axis) -> Double { sum(state.offsets[axis]) }
    func pull(_ axis: Axis) -> Double { sum(state.pulls[axis]) }
    func velocity(_ axis: Axis) -> Double { state.offsets[axis].reduce(0) { $0 + $1.velocity(0, at: now) } }
    func shownRange(_ axis: Axis) -> Double { scrolling.range[axis] + sum(state.ranges[axis]) }
    /// Discards the offset's additive animations, for a new trajectory that starts from the displayed offset.
    func clear(_ axis: Axis) { state.offsets[axis] = [] }

    /// Returns the offset from which a new trajectory starts, and discards the additive animations that it includes.
    /// They go on past an end of a scroller that stretches, because a trajectory would show there as a pull.
    func handOverOffset(_ axis: Axis) -> Double {
        let shown = scrolling.unclampedOffset(axis)
        let own = shown - offset(axis)
        if scrolling.stretches, min(shown, own) < 0 || max(shown, own) > scrolling.range[axis] + Motion.tolerance {
            return own
        }
        clear(axis)
        return shown
    }

    /// Makes permanent a resting offset that shrinking content has clamped, once that content is at rest too.
    func commitClampedOffset() {
        guard node.has(.scrolling), !scrolling.isHeld else { return }
        guard now >= scrolling.end else { return node.evaluation.markProvisional() }
        var target = Point.zero
        if node.evaluation.isConstant({ target = scrolling.target }), !scrolling.isResting(at: target) {
            scrolling.rest(at: target)
        }
    }

    func captureBefore() {
        scrolling.cache.before = nil
        guard scrolling.hasMoved else { return }
        commitClampedOffset()
        let anchors = scrolling.anchoring.captureBefore()
        scrolling.cache.before = Before(
            offset: Point(along: scrolling.offset), pull: Point(along: shownPull), range: scrolling.range,
            size: node.size,
            anchorShift: Point(along: scrolling.anchoring.shift), anchors: anchors)
    }

    /// Updates the anchor and smooths any jump in the offset after an event. Returns true if it changed anything.
    func captureAfter() -> Bool {
        guard let before = scrolling.cache.before else { return false }
        // The range may have been measured before the jumps in the content itself were detected.
        if node.template.contentFollowsScroll { node.invalidate(.scrollRange) }
        let isAnchored = scrolling.anchoring.captureAfter(before.anchors)
        let hasShifted = isAnchored && Point(along: scrolling.anchoring.shift) != before.anchorShift
        let axes = Axis.allCases.filter { scrolling.axes.contains($0) }
        let smoothedOffsets = axes.count { smoothJump($0, from: before) }
        let smoothedPulls = axes.count { smoothPull($0, from: before) }
        return smoothedOffsets + smoothedPulls > 0 || hasShifted
    }

    private func smoothPull(_ axis: Axis, from before: Before) -> Bool {
        let jump = before.pull[axis] - shownPull(axis)
        guard abs(jump) > Motion.tolerance, !node.world.scratch.capture.isInstant else { return false }
        state.pulls[axis] = adding(jump, by: Timing(spring: ScrollStretch.spring), to: state.pulls[axis])
        return true
    }

    private func smoothJump(_ axis: Axis, from before: Before) -> Bool {
        let rangeJump = before.range[axis] - scrolling.range[axis]
        let isResized = abs(before.size[axis] - node.size(axis)) > Motion.tolerance
        guard abs(rangeJump) > Motion.tolerance || isResized else { return false }
        if node.world.scratch.capture.isInstant {
            state = State()
            return true
        }
        // An offset that has moved with its anchor shows the same rows as before.
        let anchoredOffset = before.offset[axis] + scrolling.anchoring.shift(axis) - before.anchorShift[axis]
        let didRestartFling = scrolling.restartFling(axis, from: anchoredOffset)
        let jump = anchoredOffset - scrolling.offset(axis)
        let isIndicated = ScrollIndicator(scrolling: scrolling, axis: axis).opacity > 0
        guard abs(jump) > Motion.tolerance || isIndicated,
            let timing = timing(axis, isResizingPages: isResized && node.flag(.paging))
        else { return didRestartFling }
        if isIndicated { state.ranges[axis] = adding(rangeJump, by: timing, to: state.ranges[axis]) }
        guard abs(jump) > Motion.tolerance else { return didRestartFling }
        state.offsets[axis] = adding(jump, by: timing, to: state.offsets[axis])
        node.world.scratch.capture.motionEnd = max(node.world.scratch.capture.motionEnd, now + timing.length)
        return true
    }

    /// Returns the timing for a jump: the scroller's own, else the action's, else that of its content. When pages are
    /// resized, only the pages' timing counts, so the offset changes instantly if they do.
    private func timing(_ axis: Axis, isResizingPages: Bool) -> Timing? {
        func motion(of node: Node) -> Timing? {
            node.template.bindings[LayerTemplate.bindingIndex(ofPosition: axis)].motion?.resolve(in: node)
        }
        if isResizingPages { return node.children.lazy.compactMap(motion).first }
        if let timing = motion(of: node) ?? node.world.scratch.capture.timing { return timing }
        var inner: Timing?
        var leaving: Timing?
        node.forEachNode(.existing) { part in
            inner = inner ?? motion(of: part)
            guard leaving == nil, part.presence.exitStart == now else { return }
            leaving = part.playback.length(ofAnimations: .exit).map { Timing(curve: .ease, duration: $0.seconds) }
        }
        return inner ?? leaving ?? (scrolling.isHeld || now < scrolling.end ? Self.defaultTiming : nil)
    }

    func listActivities(in list: ActivityCollector) {
        for animation in state.offsets.horizontal + state.offsets.vertical {
            list.add(.motion, from: animation.start, to: animation.end, of: node, by: animation.timing) { "scroll" }
        }
    }
}
