import LaminaGraphics
import LaminaModel

/// Evaluates the property values that a screen transition gives its two screens.
struct TransitionValues {
    let screenTransition: ScreenTransition

    private var transition: Transition { screenTransition.transition }
    private var direction: Transition.Direction {
        screenTransition.state.trajectory.isPopping ? transition.pop : transition.push
    }

    /// Runs `body` with this transition's `source` available to expressions.
    private func withSource<Result>(_ body: () -> Result) -> Result {
        let world = screenTransition.upper.world
        let outer = world.scratch.transitionSource
        world.scratch.transitionSource = screenTransition.state.source
        defer { world.scratch.transitionSource = outer }
        return body()
    }

    var timing: Timing { withSource { transition.timing.resolve(in: screenTransition.upper) } }

    /// The duration of the longest part that has its own timing.
    var longestPartDuration: Time {
        let timings = (direction.upper.parts + direction.lower.parts).compactMap { $0.timing }
        return withSource { timings.map { $0.resolve(in: screenTransition.upper).length }.max() ?? .zero }
    }

    func drives(_ node: Node, where isIncluded: (Property) -> Bool) -> Bool {
        let directions = [direction] + (transition.keepsBelow ? [transition.push] : [])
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
        let currentPart = part(in: direction)
        // A property that a sheet's push sets and its pop does not mention keeps the pushed value.
        guard let part = currentPart ?? (transition.keepsBelow ? part(in: transition.push) : nil) else { return nil }
        return withSource {
            let position = position(in: part, on: node, keepsPushedValue: currentPart == nil, atPresence: pinned)
            let count = part.track.keyframes.count
            var result = [Double](repeating: 0, count: binding.count)
            part.track.blend(at: part.isReversed ? position.mirrored(count: count) : position, binding, in: node) {
                result[$0] = $1
            }
            return result
        }
    }

    private func position(
        in part: Transition.Side.Part, on node: Node, keepsPushedValue: Bool, atPresence pinned: Double?
    )
        -> KeyframePosition
    {
        let count = part.track.keyframes.count
        var times = part.times?.map { $0.number(in: node) }
        if part.isReversed { times = times?.reversed().map { 1 - $0 } }
        if keepsPushedValue { return KeyframePosition(fraction: 1, times: times, count: count) { $0 } }
        let partTiming = part.timing?.resolve(in: node)
        let trajectory = screenTransition.state.trajectory
        guard pinned != nil || trajectory.isScrubbed || part.followsProgress || node.evaluation.isAtRest else {
            let clock = partTiming ?? timing
            node.evaluation.recordChange(from: trajectory.animation.start, until: trajectory.end)
            let fraction = clock.fraction(after: node.evaluation.now - trajectory.animation.start)
            return KeyframePosition(fraction: fraction, times: times, count: count, ease: clock.eased)
        }
        let presence = pinned ?? screenTransition.presence
        var fraction = trajectory.isPopping ? 1 - presence : presence
        if let partTiming {
            let totalDuration = max(timing.length, partTiming.length).seconds
            fraction = fraction >= 1 ? 1 : partTiming.fraction(after: Time(seconds: fraction * totalDuration))
        }
        return KeyframePosition(fraction: fraction, times: times, count: count) { $0 }
    }
}
