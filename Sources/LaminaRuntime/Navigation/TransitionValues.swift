import LaminaGraphics
import LaminaModel

/// Evaluates the property values that a screen transition gives its two screens.
struct TransitionValues {
    let screenTransition: ScreenTransition

    private var transition: Transition { screenTransition.transition }
    private var direction: Transition.Direction {
        let trajectory = screenTransition.state.trajectory
        if trajectory.gesturePhase.isScrubbed, let dragged = transition.dragged { return dragged }
        return trajectory.isPopping ? transition.pop : transition.push
    }

    /// The direction that takes turns with the current one in a pop by `gesture`. A shadow, a mask or a clip
    /// that only it has stays in place, so that none appears or vanishes when the finger lifts.
    private var counterpart: Transition.Direction? {
        switch screenTransition.state.trajectory.gesturePhase {
        case .none: nil
        case .scrubbed: transition.pop
        case .committed: transition.dragged
        }
    }

    subscript(field: TransitionField) -> Double {
        switch field {
        case .dragX: screenTransition.gestureTravel.x
        case .dragY: screenTransition.gestureTravel.y
        case .lowestDetent: screenTransition.upper.entry?.detents.min() ?? 1
        case .middleDetent: screenTransition.upper.entry?.detents.filter { $0 < 1 }.max() ?? 1
        }
    }

    /// Runs `body` with this transition's `source`, `drag` and `detent` available to expressions.
    private func withSource<Result>(_ body: () -> Result) -> Result {
        let world = screenTransition.upper.world
        let outer = world.scratch.transition
        world.scratch.transition = screenTransition
        defer { world.scratch.transition = outer }
        return body()
    }

    /// The timing of the push or the pop that is playing.
    var timing: Timing {
        let own = (screenTransition.state.trajectory.isPopping ? transition.pop : transition.push).timing
        return withSource { (own ?? transition.timing).resolve(in: screenTransition.upper) }
    }

    /// Returns the timing by which the transition moves one property of a screen.
    func timing(of property: Property, on node: Node) -> Timing {
        let part = parts(of: direction, for: node).last { $0.track.property == property }
        return withSource { part?.timing?.resolve(in: node) } ?? timing
    }

    /// The duration of the longest part that has its own timing.
    var longestPartDuration: Time {
        let timings = (direction.upper.parts + direction.lower.parts).compactMap { $0.timing }
        return withSource { timings.map { $0.resolve(in: screenTransition.upper).length }.max() ?? .zero }
    }

    func drives(_ node: Node, where isIncluded: (Property) -> Bool) -> Bool {
        let directions = [direction, counterpart].compactMap { $0 } + (transition.keepsBelow ? [transition.push] : [])
        return directions.contains { parts(of: $0, for: node).contains { isIncluded($0.track.property) } }
    }

    private func parts(of direction: Transition.Direction, for node: Node) -> [Transition.Side.Part] {
        (node === screenTransition.upper ? direction.upper : direction.lower).parts
    }

    /// Returns the values that the transition gives a binding, now or at a given presence. Returns nil if it does not
    /// animate the binding.
    func values(of binding: Binding, on node: Node, atPresence pinned: Double? = nil) -> [Double]? {
        func part(in direction: Transition.Direction) -> Transition.Side.Part? {
            parts(of: direction, for: node).last { $0.track.property == binding.property }
        }
        // A gesture may hold the lower screen anywhere, so only the pop knows where the screens rest.
        let isAtRest = pinned != nil && screenTransition.state.trajectory.gesturePhase.isScrubbed
        let currentPart = part(in: isAtRest ? transition.pop : direction)
        // A property that a sheet's push sets and its pop does not mention keeps the pushed value.
        let pushedPart = transition.keepsBelow ? part(in: transition.push) : nil
        let staysInPlace =
            !binding.isContinuous || binding.property == .maskFrame || binding.property.traits.contains(.shadow)
        guard let part = currentPart ?? pushedPart ?? (staysInPlace ? counterpart.flatMap(part) : nil) else {
            return nil
        }
        // In a pop, the upper screen is at rest at the start, and the lower one at the end.
        let fixedFraction: Double? =
            currentPart != nil ? nil : pushedPart == nil && node === screenTransition.upper ? 0 : 1
        return withSource {
            let position = position(in: part, on: node, fixedFraction: fixedFraction, atPresence: pinned)
            let count = part.track.keyframes.count
            var result = [Double](repeating: 0, count: binding.count)
            part.track.blend(at: part.isReversed ? position.mirrored(count: count) : position, binding, in: node) {
                result[$0] = $1
            }
            return result
        }
    }

    private func position(
        in part: Transition.Side.Part, on node: Node, fixedFraction: Double?, atPresence pinned: Double?
    )
        -> KeyframePosition
    {
        let count = part.track.keyframes.count
        var times = part.times?.map { $0.number(in: node) }
        if part.isReversed { times = times?.reversed().map { 1 - $0 } }
        if let fixedFraction { return KeyframePosition(fraction: fixedFraction, times: times, count: count) { $0 } }
        let partTiming = part.timing?.resolve(in: node)
        let trajectory = screenTransition.state.trajectory
        // A timing cannot express a spring that sets off with a velocity, but the presence does.
        let followsPresence = part.followsProgress || (partTiming == nil && transition.initialVelocity != 0)
        guard pinned != nil || trajectory.isScrubbed || followsPresence || node.evaluation.isAtRest else {
            let clock = partTiming ?? timing
            node.evaluation.recordChange(from: trajectory.animation.start, until: trajectory.end)
            let fraction = clock.fraction(after: node.evaluation.now - trajectory.animation.start)
            return KeyframePosition(fraction: fraction, times: times, count: count, ease: clock.eased)
        }
        let presence = pinned ?? screenTransition.presence
        var fraction = trajectory.isPopping ? 1 - presence : presence
        // A finger sets the pace of a gesture, so only the easing of its timing counts.
        if trajectory.gesturePhase.isScrubbed, pinned == nil,
            let own = partTiming ?? direction.timing?.resolve(in: node)
        {
            return KeyframePosition(fraction: fraction, times: times, count: count, ease: own.eased)
        }
        if let partTiming {
            let totalDuration = max(timing.length, partTiming.length).seconds
            fraction = fraction >= 1 ? 1 : partTiming.fraction(after: Time(seconds: fraction * totalDuration))
        }
        return KeyframePosition(fraction: fraction, times: times, count: count) { $0 }
    }
}
