import LaminaGraphics
import LaminaScene

/// The two looks at every property, just before an event and just after it, that find what has stepped.
struct EventLook {
    /// The timing of the action, for what has no `motion` of its own.
    var timing: Timing?
    var isInstant: Bool = false
    var time: Time = .never
    /// The serial of the look before.
    var serialBefore: Int = 0
    /// When the motion that the event has started will have ended.
    var motionEnd: Time = .zero
}

/// A node's values before the event in hand, with nothing animated.
struct ValuesBeforeEvent {
    var values: [Double] = []
    /// For each binding, the serial of the look that took them.
    var serials: [Int] = []
    /// Its radius as it is written.
    var radii: [Double] = []
    /// What animations made of each binding whose keyframes are formulas.
    var animated: [Int: KeyframeSteps.Before] = [:]
    /// The share of white in the text on its fill, and the serial of the look that took it.
    var textWhiteness: (serial: Int, share: Double)?
}

extension World {
    /// Makes a change so that the properties that step by it animate, and gives the time at which that ends.
    /// Parents settle before their children, because a child asks for its parent's size.
    @discardableResult
    func animate(timing: Timing? = nil, isInstant: Bool = false, _ change: () -> Void) -> Time {
        let looks = timing != nil || isInstant || scene.hasMotion
        scratch.look = EventLook(timing: timing, isInstant: isInstant, time: now, motionEnd: now)
        if scene.hasSwaps, scratch.sightings == nil {
            scratch.sightings = moment.unnoticed { Swaps.sightings(in: self) }
        }
        if looks { lookBefore() }
        change()
        if looks { lookAfter() }
        invalidate()
        return scratch.look.motionEnd
    }

    /// Hidden and covered layers are looked at too, so that they are found half way if they come into sight.
    private func lookBefore() {
        invalidate()
        scratch.look.serialBefore = moment.serial
        moment.phase = .beforeEvent
        root.forEachNode(.awake) { node in
            node.motion.lookAtEvent()
            node.scrolling?.steps.lookBefore()
            if node.template.traits.contains(.sticky) { Sticking(node: node).lookBefore() }
        }
        moment.phase = .showing
    }

    /// A step that is noticed twice counts once, so the look can be taken again whenever it has itself changed things.
    private func lookAfter() {
        invalidate()
        moment.phase = .afterEvent
        Comings(world: self).start()
        var scrollers: [Scrolling] = []
        var stickyLayers: [Sticking] = []
        root.forEachNode(.awake) { node in
            node.motion.lookAtEvent()
            if let scrolling = node.scrolling { scrollers.append(scrolling) }
            if node.template.traits.contains(.sticky) { stickyLayers.append(Sticking(node: node)) }
        }
        if scrollers.count(where: { $0.steps.lookAfter() }) > 0 { lookAgain() }
        if stickyLayers.count(where: { $0.lookAfter() }) > 0 { lookAgain() }
        moment.phase = .showing
    }

    private func lookAgain() {
        invalidate()
        root.forEachNode(.awake) { $0.motion.lookAtEvent() }
    }
}
