import LaminaGraphics
import LaminaModel

/// Hides a jump in a value by adding the difference back and animating that offset to zero. Overlapping animations add
/// up, so the value stays continuous and a spring keeps its velocity.
struct AdditiveAnimation: Sendable {
    /// The maximum time over which a jump in velocity decays, in seconds.
    private static var maxVelocityDecayTime: Double { 0.3 }

    /// The index of the animated binding, or the slot of the animated variable.
    var targetIndex: Int
    /// The old value minus the new value, for each component.
    let differences: [Double]
    let timing: Timing
    let start: Time
    let end: Time
    /// True if this hides a jump in an explicit animation. It is then applied on top of explicit animations instead of
    /// being overridden by them.
    let isOverAnimations: Bool
    /// The jump in each component's velocity, in units per second. It is empty if there is no such jump.
    var velocities: [Double] = []

    init(targetIndex: Int, differences: [Double], timing: Timing, start: Time, isOverAnimations: Bool = false) {
        self.targetIndex = targetIndex
        self.differences = differences
        self.timing = timing
        self.start = start
        self.isOverAnimations = isOverAnimations
        end = start + timing.length
    }

    /// Returns the fraction of the jump that has yet to be animated away.
    func remainder(in evaluation: EvaluationContext) -> Double {
        evaluation.recordChange(from: velocities.isEmpty ? start + Time(seconds: timing.delay) : start, until: end)
        return evaluation.isAtRest ? 0 : remainder(at: evaluation.now)
    }

    func remainder(at time: Time) -> Double { time < end ? 1 - timing.progress(after: time - start) : 0 }

    /// Returns the displacement caused by a velocity jump of one unit per second. It grows at first, then returns to
    /// zero.
    func drift(at time: Time) -> Double {
        let elapsed = (time - start).seconds
        let remaining = 1 - elapsed / min(Self.maxVelocityDecayTime, (end - start).seconds)
        return remaining > 0 ? elapsed * remaining * remaining : 0
    }

    /// Returns the offset that the animation adds to one component.
    func offset(_ index: Int, at time: Time) -> Double {
        differences[index] * remainder(at: time) + (velocities.isEmpty ? 0 : velocities[index] * drift(at: time))
    }

    func velocity(_ index: Int, at time: Time) -> Double {
        (offset(index, at: time + .finiteDifferenceStep) - offset(index, at: time)) / Time.finiteDifferenceStep.seconds
    }
}

extension Time {
    /// The interval used to measure velocities by finite differences.
    static let finiteDifferenceStep: Time = Time(seconds: 1e-5)
}
