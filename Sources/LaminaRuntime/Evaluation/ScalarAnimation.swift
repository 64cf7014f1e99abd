import LaminaGraphics
import LaminaModel

/// A single number that moves to a target by a curve, a spring or exponential decay. It is evaluated in closed form.
struct ScalarAnimation: Sendable {
    private enum Kind {
        case constant
        case timed(Timing)
        case spring(Spring, velocity: Double)
        /// The velocity is proportional to exp(rate × seconds). The rate is negative.
        case decay(rate: Double)
    }

    private let kind: Kind
    private let from: Double
    let start: Time
    let to: Double
    private(set) var end: Time
    private var springTiming: Timing?

    init(at value: Double) {
        kind = .constant
        from = value
        start = .zero
        to = value
        end = .zero
    }

    init(from: Double, to: Double, timing: Timing, start: Time) {
        kind = .timed(timing)
        self.from = from
        self.start = start
        self.to = to
        end = start + timing.length
    }

    /// Creates an animation with an initial velocity. Only a spring without a delay uses it; a curve dictates its own.
    init(from: Double, to: Double, timing: Timing, velocity: Double, tolerance: Double = 0.05, start: Time) {
        guard case .spring(let spring) = timing.easing, timing.delay == 0, velocity != 0 else {
            self.init(from: from, to: to, timing: timing, start: start)
            return
        }
        self.init(
            from: from, to: to, spring: spring, velocity: velocity, tolerance: tolerance, start: start,
            writtenAs: timing)
    }

    /// Creates a spring animation that ends once it stays within `tolerance` of its target.
    init(
        from: Double, to: Double, spring: Spring, velocity: Double, tolerance: Double, start: Time,
        writtenAs timing: Timing? = nil
    ) {
        springTiming = timing
        let duration = spring.settlingTime(offset: from - to, velocity: velocity, tolerance: tolerance)
        kind = .spring(spring, velocity: velocity)
        self.from = from
        self.start = start
        self.to = to
        end = start + Time(seconds: duration)
    }

    /// Creates a deceleration in which the velocity is multiplied by `factor` each millisecond.
    init(from: Double, velocity: Double, decayingBy factor: Double, start: Time) {
        let rate = 1000 * log(factor)
        let distance = -velocity / rate
        kind = .decay(rate: rate)
        self.from = from
        self.start = start
        to = from + distance
        end = start + Time(seconds: max(log(0.02 / max(abs(distance), 0.02)) / rate, 0))
    }

    /// The timing that the animation was created with, or nil if it was given none.
    var timing: Timing? { if case .timed(let timing) = kind { timing } else { springTiming } }

    /// Returns the time at which a decay, or a curve that never turns back, passes `value`. For any other kind it
    /// returns the end.
    func time(reaching value: Double) -> Time {
        if case .timed(let timing) = kind {
            var (early, late) = (0.0, 1.0)
            for _ in 0..<40 {
                let middle = (early + late) / 2
                if timing.eased(middle) < (value - from) / (to - from) { early = middle } else { late = middle }
            }
            return start + Time(seconds: timing.delay + early * timing.duration)
        }
        guard case .decay(let rate) = kind else { return end }
        return min(start + Time(seconds: log((value - to) / (from - to)) / rate), end)
    }

    func value(at time: Time) -> Double {
        guard time < end else { return to }
        let elapsed = time - start
        switch kind {
        case .constant: return to
        case .timed(let timing): return from + (to - from) * timing.progress(after: elapsed)
        case .spring(let spring, let velocity):
            let landing = Spring.endTaper(secondsBeforeEnd: (end - time).seconds)
            return to + spring.displacement(at: elapsed.seconds, offset: from - to, velocity: velocity) * landing
        case .decay(let rate): return to + (from - to) * exp(rate * elapsed.seconds)
        }
    }

    func velocity(at time: Time) -> Double {
        let step = Time.finiteDifferenceStep
        return time + step < end ? (value(at: time + step) - value(at: time)) / step.seconds : 0
    }

    /// Returns the current velocity, and records that it changes until the animation ends.
    func velocity(in evaluation: EvaluationContext) -> Double {
        evaluation.recordChange(from: start, until: end)
        return velocity(at: evaluation.now)
    }

    /// Returns the current value, and records that it changes until the animation ends.
    func value(in evaluation: EvaluationContext) -> Double {
        evaluation.recordChange(from: start, until: end)
        return evaluation.isAtRest ? to : value(at: evaluation.now)
    }
}
