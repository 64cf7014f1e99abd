import LaminaGraphics
import LaminaScene

/// The two looks at every property, just before an event and just after it, that find what has stepped.
struct EventLook {
    /// The timing of the action, for what has no `motion` of its own.
    var timing: Timing?
    var isInstant: Bool = false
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
}

extension World {
    /// Makes a change so that the properties that step by it animate, and gives the time at which that ends.
    /// Parents settle before their children, because a child asks for its parent's size.
    @discardableResult
    func animate(timing: Timing? = nil, isInstant: Bool = false, _ change: () -> Void) -> Time {
        let looks = timing != nil || isInstant || scene.hasMotion
        scratch.look = EventLook(timing: timing, isInstant: isInstant, motionEnd: now)
        if looks { look(.beforeEvent) }
        change()
        if looks { look(.afterEvent) }
        invalidate()
        return scratch.look.motionEnd
    }

    /// Hidden and covered layers are looked at too, so that they are found half way if they come into sight.
    private func look(_ phase: Moment.Phase) {
        invalidate()
        if phase == .beforeEvent { scratch.look.serialBefore = moment.serial }
        moment.phase = phase
        root.forEachNode { $0.motion.lookAtEvent() }
        moment.phase = .showing
    }
}
