import LaminaGraphics
import LaminaModel

/// Converts between scene time and the sequence time, in seconds, of one run of a sequence.
struct SequenceClock: Sendable {
    let start: Time
    /// The duration of one pass through the steps, in seconds.
    let length: Double
    let loops: Double
    let autoreverses: Bool
    let speed: Double

    init(_ clock: Animation.Clock, of owner: Node, start: Time, length: Double) {
        let declared = AnimationClock(clock, in: owner)
        self.start = start
        self.length = length
        // A sequence of zero length would loop for ever at one instant.
        let isBrief = length < Time.tick.seconds * max(declared.speed, 1)
        loops = isBrief ? 1 : declared.loops
        autoreverses = declared.autoreverses && !isBrief
        speed = max(declared.speed, 1e-9)
    }

    /// True if the sequence plays once, and only forwards.
    var isSinglePass: Bool { loops == 1 && !autoreverses }
    private var period: Double { autoreverses ? 2 * length : length }
    /// The duration of one loop in scene time, including its reversal.
    var loopDuration: Time { Time(seconds: period / speed) }
    var end: Time { loops.isFinite ? time(of: period * loops) : .never }

    func time(of seconds: Double, inLoop loop: Int = 0) -> Time {
        start + Time(seconds: (period * Double(loop) + seconds) / speed)
    }

    /// Returns the sequence time and the loop at a scene time. The last loop continues past its length, so that spring
    /// tails can finish.
    func position(at time: Time) -> (seconds: Double, loop: Int) {
        let elapsed = (time - start).seconds * speed
        guard !isSinglePass else { return (elapsed, 0) }
        let isOpenEnded = !autoreverses && loops == loops.rounded() && loops > 0
        let run = isOpenEnded ? elapsed : min(elapsed, period * loops)
        let loop = max(min((run / period).rounded(.down), loops.rounded(.up) - 1), 0)
        let phase = run - loop * period
        return (autoreverses && phase > length ? period - phase : phase, loop.floored)
    }
}
