import Glibc
import LaminaGraphics
import LaminaScene

/// A number on its way to rest, in closed form.
struct Glide: Sendable {
    private enum Course {
        case still
        case timed(Timing)
        case spring(Spring, velocity: Double)
        /// Speed falls by this rate a second, which is below 0.
        case decay(rate: Double)
    }

    private let course: Course
    private let from: Double
    let start: Time
    let to: Double
    private(set) var end: Time
    private var timingOfSpring: Timing?

    init(at value: Double) {
        course = .still
        from = value
        start = .zero
        to = value
        end = .zero
    }

    init(from: Double, to: Double, timing: Timing, start: Time) {
        course = .timed(timing)
        self.from = from
        self.start = start
        self.to = to
        end = start + timing.length
    }

    /// A spring starts at the speed that it is given. A curve has a speed of its own.
    init(from: Double, to: Double, timing: Timing, velocity: Double, start: Time) {
        guard case .spring(let spring) = timing.easing, timing.delay == 0, velocity != 0 else {
            self.init(from: from, to: to, timing: timing, start: start)
            return
        }
        self.init(
            from: from, to: to, spring: spring, velocity: velocity, tolerance: 0.05, start: start, writtenAs: timing)
    }

    /// It ends within `tolerance` of its goal.
    init(
        from: Double, to: Double, spring: Spring, velocity: Double, tolerance: Double, start: Time,
        writtenAs timing: Timing? = nil
    ) {
        timingOfSpring = timing
        let duration = spring.settlingTime(offset: from - to, velocity: velocity, tolerance: tolerance)
        course = .spring(spring, velocity: velocity)
        self.from = from
        self.start = start
        self.to = to
        end = start + Time(seconds: duration)
    }

    /// Speed is multiplied by `factor` each millisecond.
    init(from: Double, velocity: Double, decayingBy factor: Double, start: Time) {
        let rate = 1000 * log(factor)
        let distance = -velocity / rate
        course = .decay(rate: rate)
        self.from = from
        self.start = start
        to = from + distance
        end = start + Time(seconds: max(log(0.02 / max(abs(distance), 0.02)) / rate, 0))
    }

    /// Nil unless it was given one.
    var timing: Timing? { if case .timed(let timing) = course { timing } else { timingOfSpring } }

    /// When a decay passes a value on its way.
    func time(reaching value: Double) -> Time {
        guard case .decay(let rate) = course else { return end }
        return min(start + Time(seconds: log((value - to) / (from - to)) / rate), end)
    }

    func value(at time: Time) -> Double {
        guard time < end else { return to }
        let elapsed = time - start
        switch course {
        case .still: return to
        case .timed(let timing): return from + (to - from) * timing.progress(after: elapsed)
        case .spring(let spring, let velocity):
            let landing = Spring.landing(secondsBeforeEnd: (end - time).seconds)
            return to + spring.displacement(at: elapsed.seconds, offset: from - to, velocity: velocity) * landing
        case .decay(let rate): return to + (from - to) * exp(rate * elapsed.seconds)
        }
    }

    func velocity(at time: Time) -> Double {
        let step = Time.glimpse
        return time + step < end ? (value(at: time + step) - value(at: time)) / step.seconds : 0
    }

    func velocity(in moment: Moment) -> Double {
        moment.changes(from: start, until: end)
        return velocity(at: moment.now)
    }

    func value(in moment: Moment) -> Double {
        moment.changes(from: start, until: end)
        return moment.isAtRest ? to : value(at: moment.now)
    }
}
