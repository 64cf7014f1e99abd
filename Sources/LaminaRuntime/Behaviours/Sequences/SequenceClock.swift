import LaminaGraphics
import LaminaScene

/// Turns the scene's time into the seconds of one run of a sequence.
struct SequenceClock: Sendable {
    let start: Time
    /// Of one way through its steps.
    let length: Double
    let loops: Double
    let autoreverses: Bool
    let speed: Double

    init(_ clock: Animation.Clock, of owner: Node, start: Time, length: Double) {
        let written = AnimationClock(clock, in: owner)
        self.start = start
        self.length = length
        // One that takes no time would go round without end at one instant.
        let isBrief = length < Timeline.tick.seconds * max(written.speed, 1)
        loops = isBrief ? 1 : written.loops
        autoreverses = written.autoreverses && !isBrief
        speed = max(written.speed, 1e-9)
    }

    /// Whether it goes through its steps once, and only forwards.
    var isPlain: Bool { loops == 1 && !autoreverses }
    private var period: Double { autoreverses ? 2 * length : length }
    var round: Time { Time(seconds: period / speed) }
    var end: Time { loops.isFinite ? time(of: period * loops) : .never }

    func time(of seconds: Double, inLoop loop: Int = 0) -> Time {
        start + Time(seconds: (period * Double(loop) + seconds) / speed)
    }

    /// The last loop runs on past its length, as a spring's tail does.
    func position(at time: Time) -> (seconds: Double, loop: Int) {
        let elapsed = (time - start).seconds * speed
        guard !isPlain else { return (elapsed, 0) }
        let isOpenEnded = !autoreverses && loops == loops.rounded() && loops > 0
        let run = isOpenEnded ? elapsed : min(elapsed, period * loops)
        let loop = max(min((run / period).rounded(.down), loops.rounded(.up) - 1), 0)
        let phase = run - loop * period
        return (autoreverses && phase > length ? period - phase : phase, loop.floored)
    }
}
