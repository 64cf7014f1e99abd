import LaminaGraphics
import LaminaModel

/// The settings and results of one animated change. Properties are captured just before and just after the change, and
/// each jump between the two becomes an additive animation.
struct AnimationTransaction {
    /// The action's timing, which applies to properties that have no `motion` of their own.
    var timing: Timing?
    /// True if the change is not animated, even for properties that have a `motion`.
    var isInstant: Bool = false
    var time: Time = .never
    /// The evaluation serial of the capture before the change.
    var serialBefore: Int = 0
    /// The time at which all animations started by the change will have ended.
    var motionEnd: Time = .zero
}

/// A node's values before the current event, without any animation applied.
struct ValuesBeforeEvent {
    var values: [Double] = []
    /// For each binding, the serial of the capture that recorded its values.
    var serials: [Int] = []
    /// The corner radii as declared, before they are capped to the layer's size.
    var radii: [Double] = []
    /// The animated values of each binding whose keyframes are expressions, by binding index.
    var animated: [Int: KeyframeJumpAnimator.Before] = [:]
    /// The fraction of white in the default text colour over the node's fill, with the serial of the capture that
    /// recorded it.
    var textWhiteness: (serial: Int, whiteness: Double)?
}

extension World {
    /// Makes a change, animates the properties that jump as a result, and returns the time at which those animations
    /// end. Parents are processed before their children, because a child reads its parent's size.
    @discardableResult
    func animate(timing: Timing? = nil, isInstant: Bool = false, _ change: () -> Void) -> Time {
        let needsCapture = timing != nil || isInstant || scene.hasMotion
        scratch.capture = AnimationTransaction(timing: timing, isInstant: isInstant, time: now, motionEnd: now)
        if scene.hasMatchedGeometry, scratch.sharedElementsBefore == nil {
            scratch.sharedElementsBefore = evaluation.untracked { MatchedGeometry.captureElements(in: self) }
        }
        if needsCapture { captureBefore() }
        change()
        if needsCapture { captureAfter() }
        invalidate()
        return scratch.capture.motionEnd
    }

    /// Records property values before a change. Hidden and covered layers are included, so that they are in
    /// mid-animation if they come into view.
    private func captureBefore() {
        invalidate()
        scratch.capture.serialBefore = evaluation.revision
        evaluation.phase = .beforeEvent
        root.forEachNode(.active) { node in
            node.motion.capture()
            node.scrolling?.jumps.captureBefore()
            if node.template.traits.contains(.sticky) { StickyPosition(node: node).captureBefore() }
        }
        evaluation.phase = .presenting
    }

    /// Compares property values after a change with those before it, and starts animations. A jump that is detected
    /// twice counts once, so the pass can be repeated whenever it has itself changed something.
    private func captureAfter() {
        invalidate()
        evaluation.phase = .afterEvent
        PresenceTransitions(world: self).start()
        var scrollers: [Scrolling] = []
        var stickyLayers: [StickyPosition] = []
        root.forEachNode(.active) { node in
            node.motion.capture()
            if let scrolling = node.scrolling { scrollers.append(scrolling) }
            if node.template.traits.contains(.sticky) { stickyLayers.append(StickyPosition(node: node)) }
        }
        if scrollers.count(where: { $0.jumps.captureAfter() }) > 0 { recapture() }
        if stickyLayers.count(where: { $0.captureAfter() }) > 0 { recapture() }
        evaluation.phase = .presenting
    }

    private func recapture() {
        invalidate()
        root.forEachNode(.active) { $0.motion.capture() }
    }
}
