import LaminaGraphics
import LaminaScene

/// An animation's clock with its expressions worked out.
struct AnimationClock {
    /// The pace of an animation whose speed or duration changes while it plays.
    struct Pace: Sendable {
        let roundsPerSecond: Double
        /// When the pace last changed, from the animation's start, and how many rounds had been played by then.
        fileprivate(set) var change: (elapsed: Time, rounds: Double)?
    }

    let timing: Timing
    let loops: Double
    let autoreverses: Bool
    let hold: Animation.Hold
    private(set) var speed: Double
    private var change: (elapsed: Time, rounds: Double)?

    init(_ clock: Animation.Clock, in node: Node) {
        timing = clock.playsLottie ? LottieLayer(node: node).timing : clock.timing.resolve(in: node)
        loops = clock.isEndless ? .infinity : (clock.loop?.number(in: node) ?? 1).clamped(0, 1e9)
        autoreverses = clock.autoreverse?.isTrue(in: node) ?? false
        hold = clock.hold.map { Animation.Hold.allCases[Int($0.number(in: node))] } ?? .both
        speed = (clock.speed?.number(in: node) ?? 1).clamped(0, 1e6)
    }

    /// The pace that its speed and its duration give. One that takes no time has none.
    var pace: Pace? { period > .zero ? Pace(roundsPerSecond: speed / period.seconds, change: change) : nil }

    /// Returns the same clock as it runs at a pace that was noted earlier.
    func running(at pace: Pace) -> AnimationClock {
        guard let own = self.pace else { return self }
        var clock = self
        if own.roundsPerSecond != pace.roundsPerSecond { clock.speed = pace.roundsPerSecond * period.seconds }
        clock.change = pace.change
        return clock
    }

    /// Returns a pace that goes on from where this clock is.
    func changing(to new: Pace, after elapsed: Time) -> Pace {
        guard elapsed > delay, period > .zero else { return new }
        return Pace(
            roundsPerSecond: new.roundsPerSecond, change: (elapsed, run(after: elapsed).seconds / period.seconds))
    }

    /// How much of its own time has passed, over all loops.
    private func run(after elapsed: Time) -> Time {
        if let change {
            return Time(seconds: change.rounds * period.seconds + (elapsed - change.elapsed).seconds * speed)
        }
        return speed == 1 ? elapsed - delay : Time(seconds: (elapsed - delay).seconds * speed)
    }

    var delay: Time { Time(seconds: timing.delay) }
    private var duration: Time { Time(seconds: timing.duration) }
    /// One loop, on its own clock.
    private var period: Time { autoreverses ? duration + duration : duration }
    /// One loop, on the clock around it.
    var round: Time { speed > 0 ? Time(seconds: period.seconds / speed) : .zero }

    /// From its start to its end, on the clock around it.
    var length: Time {
        if period == .zero { return delay }
        guard loops.isFinite, speed > 0 else { return .never }
        if let change { return change.elapsed + Time(seconds: max(loops - change.rounds, 0) * period.seconds / speed) }
        return delay + (loops == 1 && speed == 1 ? period : Time(seconds: period.seconds * loops / speed))
    }

    /// How far into its duration it is, or nil while it has no effect.
    func localTime(after elapsed: Time) -> Time? {
        if elapsed < delay { return hold == .both || hold == .backwards ? .zero : nil }
        var phase: Time
        if elapsed >= length {
            guard hold == .both || hold == .forwards else { return nil }
            let part = loops.isFinite ? loops - loops.rounded(.down) : 0
            phase = part == 0 && loops > 0 ? period : Time(seconds: period.seconds * part)
        } else {
            phase = Time(flicks: run(after: elapsed).flicks % period.flicks)
        }
        if phase > duration { phase = period - phase }
        return phase
    }

    func fraction(atLocalTime time: Time, after elapsed: Time) -> Double {
        duration > .zero ? Double(time.flicks) / Double(duration.flicks) : elapsed < delay || autoreverses ? 0 : 1
    }
}
