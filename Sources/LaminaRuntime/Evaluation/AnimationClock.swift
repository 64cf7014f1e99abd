import LaminaGraphics
import LaminaModel

/// An animation's timing parameters with their expressions evaluated. It maps elapsed time to the animation's local
/// time.
package struct AnimationClock {
    /// The playback rate of an animation whose speed or duration changes while it plays.
    struct Rate: Sendable {
        let loopsPerSecond: Double
        /// When the rate last changed, measured from the animation's start, and how many loops had played by then.
        fileprivate(set) var change: (elapsed: Time, rounds: Double)?
    }

    let timing: Timing
    package let loops: Double
    package let autoreverses: Bool
    /// The fill mode, which says whether the animation has an effect before its start and after its end.
    package let hold: Animation.FillMode
    package private(set) var speed: Double
    private var change: (elapsed: Time, rounds: Double)?

    package init(_ clock: Animation.Clock, in node: Node) {
        timing = (clock.playsLottie ? node.content?.playbackTiming : nil) ?? clock.timing.resolve(in: node)
        loops = clock.isEndless ? .infinity : (clock.loop?.number(in: node) ?? 1).clamped(0, 1e9)
        autoreverses = clock.autoreverse?.isTrue(in: node) ?? false
        hold = clock.hold.map { Animation.FillMode.allCases[Int($0.number(in: node))] } ?? .both
        speed = (clock.speed?.number(in: node) ?? 1).clamped(0, 1e6)
    }

    /// The rate that results from the speed and the duration, or nil if the duration is zero.
    var rate: Rate? { period > .zero ? Rate(loopsPerSecond: speed / period.seconds, change: change) : nil }

    /// Returns this clock running at a rate that was recorded earlier.
    func running(at rate: Rate) -> AnimationClock {
        guard let current = self.rate else { return self }
        var clock = self
        if current.loopsPerSecond != rate.loopsPerSecond { clock.speed = rate.loopsPerSecond * period.seconds }
        clock.change = rate.change
        return clock
    }

    /// Returns the rate `new`, anchored so that playback continues from where this clock is after `elapsed`.
    func changing(to new: Rate, after elapsed: Time) -> Rate {
        guard elapsed > delay, period > .zero else { return new }
        return Rate(
            loopsPerSecond: new.loopsPerSecond, change: (elapsed, activeTime(after: elapsed).seconds / period.seconds))
    }

    /// Returns the local time that has passed since the delay ended, summed over all loops.
    private func activeTime(after elapsed: Time) -> Time {
        if let change {
            return Time(seconds: change.rounds * period.seconds + (elapsed - change.elapsed).seconds * speed)
        }
        return speed == 1 ? elapsed - delay : Time(seconds: (elapsed - delay).seconds * speed)
    }

    var delay: Time { Time(seconds: timing.delay) }
    private var duration: Time { Time(seconds: timing.duration) }
    /// The length of one loop in local time, including the way back if it autoreverses.
    private var period: Time { autoreverses ? duration + duration : duration }
    /// The length of one loop in the parent's time, that is, with the speed applied.
    var loopDuration: Time { speed > 0 ? Time(seconds: period.seconds / speed) : .zero }

    /// The time from start to end in the parent's time, including the delay. It is `never` for an endless animation.
    var length: Time {
        if period == .zero { return delay }
        guard loops.isFinite, speed > 0 else { return .never }
        if let change { return change.elapsed + Time(seconds: max(loops - change.rounds, 0) * period.seconds / speed) }
        return delay + (loops == 1 && speed == 1 ? period : Time(seconds: period.seconds * loops / speed))
    }

    /// Returns the position within the duration, or nil while the animation has no effect.
    func localTime(after elapsed: Time) -> Time? {
        if elapsed < delay { return hold == .both || hold == .backwards ? .zero : nil }
        var phase: Time
        if elapsed >= length {
            guard hold == .both || hold == .forwards else { return nil }
            let partialLoop = loops.isFinite ? loops - loops.rounded(.down) : 0
            phase = partialLoop == 0 && loops > 0 ? period : Time(seconds: period.seconds * partialLoop)
        } else {
            phase = Time(flicks: activeTime(after: elapsed).flicks % period.flicks)
        }
        if phase > duration { phase = period - phase }
        return phase
    }

    /// Converts a local time to a fraction of the duration. An animation of zero duration jumps when its delay ends.
    func fraction(atLocalTime time: Time, after elapsed: Time) -> Double {
        duration > .zero ? Double(time.flicks) / Double(duration.flicks) : elapsed < delay || autoreverses ? 0 : 1
    }
}
