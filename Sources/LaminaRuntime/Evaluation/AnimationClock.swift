import LaminaGraphics
import LaminaScene

/// An animation's clock with its expressions worked out.
struct AnimationClock {
    let timing: Timing
    let loops: Double
    let autoreverses: Bool
    let hold: Animation.Hold
    let speed: Double

    init(_ clock: Animation.Clock, in node: Node) {
        timing = clock.playsLottie ? LottieLayer(node: node).timing : clock.timing.resolve(in: node)
        loops = clock.isEndless ? .infinity : (clock.loop?.number(in: node) ?? 1).clamped(0, 1e9)
        autoreverses = clock.autoreverse?.isTrue(in: node) ?? false
        hold = clock.hold.map { Animation.Hold.allCases[Int($0.number(in: node))] } ?? .both
        speed = (clock.speed?.number(in: node) ?? 1).clamped(0, 1e6)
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
            let run = speed == 1 ? elapsed - delay : Time(seconds: (elapsed - delay).seconds * speed)
            phase = Time(flicks: run.flicks % period.flicks)
        }
        if phase > duration { phase = period - phase }
        return phase
    }

    func fraction(atLocalTime time: Time, after elapsed: Time) -> Double {
        duration > .zero ? Double(time.flicks) / Double(duration.flicks) : elapsed < delay || autoreverses ? 0 : 1
    }
}
