import LaminaGraphics
import LaminaModel

/// The settings and results of one animated change. Properties are recorded just before and just after the change, and
/// each jump between the two becomes an additive animation.
struct AnimationTransaction {
    /// The action's timing, which applies to properties that have no `motion` of their own.
    var timing: Timing?
    /// True if the change is not animated, even for properties that have a `motion`.
    var isInstant: Bool = false
    var time: Time = .never
    /// The time at which all animations started by the change will have ended.
    var motionEnd: Time = .zero

    /// True if the change may start or stop an animation of a property that has no `motion`.
    var affectsAllProperties: Bool { timing != nil || isInstant }
}

extension World {
    /// Makes a change, animates the properties that jump as a result, and returns the time at which those animations
    /// end.
    @discardableResult
    func animate(timing: Timing? = nil, isInstant: Bool = false, _ change: () -> Void) -> Time {
        scratch.capture = AnimationTransaction(timing: timing, isInstant: isInstant, time: now, motionEnd: now)
        evaluation.discardProvisionalValues()
        if scene.hasMatchedGeometry, scratch.sharedElementsBefore == nil {
            scratch.sharedElementsBefore = evaluation.untracked { MatchedGeometry.captureElements(in: self) }
        }
        let needsCapture = scratch.capture.affectsAllProperties || scene.hasMotion
        if needsCapture { run(in: .beforeEvent, captureBefore) }
        // A value that is read in the middle of the change still contains its jump.
        evaluation.discardingValues(change)
        run(in: needsCapture ? .afterEvent : .speculative) {
            PresenceTransitions(world: self).start()
            if needsCapture { captureAfter() }
        }
        recordChange()
        return scratch.capture.motionEnd
    }

    private func run(in phase: EvaluationContext.Phase, _ body: () -> Void) {
        evaluation.phase = phase
        evaluation.untracked(body)
        evaluation.phase = .presenting
        evaluation.discardProvisionalValues()
    }

    private func captureBefore() {
        CapturePass.run(in: self)
        root.forEachNode(.active, containing: .scrolling) { node in
            node.scrolling?.jumps.captureBefore()
            if node.template.traits.contains(.sticky) { StickyPosition(node: node).captureBefore() }
        }
        // Settling a scroller's offset moves nothing, but what reads the offset has to be recorded again.
        CapturePass.run(in: self)
    }

    /// Compares property values after a change with those before it, and starts animations. A jump that is detected
    /// twice counts once, so the pass can be repeated whenever it has itself changed something.
    private func captureAfter() {
        CapturePass.run(in: self)
        var scrollers: [Scrolling] = []
        var stickyLayers: [StickyPosition] = []
        root.forEachNode(.active, containing: .scrolling) { node in
            if let scrolling = node.scrolling { scrollers.append(scrolling) }
            if node.template.traits.contains(.sticky) { stickyLayers.append(StickyPosition(node: node)) }
        }
        if scrollers.count(where: { $0.jumps.captureAfter() }) > 0 { CapturePass.run(in: self) }
        if stickyLayers.count(where: { $0.captureAfter() }) > 0 { CapturePass.run(in: self) }
    }
}
