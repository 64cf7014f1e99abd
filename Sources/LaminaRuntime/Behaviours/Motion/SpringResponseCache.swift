import LaminaGraphics
import LaminaModel

/// The timing of a spring without a delay, which is the kind whose animations can be merged.
struct UndelayedSpring: Equatable, Sendable {
    let oscillator: Spring
    /// The settling time, in seconds.
    let duration: Double

    init?(_ timing: Timing) {
        guard let spring = timing.spring, timing.delay == 0 else { return nil }
        oscillator = spring
        duration = timing.duration
    }

    // The compiler does not inline the comparison of a type from another module.
    @inline(__always) static func == (left: Self, right: Self) -> Bool {
        left.duration == right.duration && left.oscillator.frequency == right.oscillator.frequency
            && left.oscillator.dampingRatio == right.oscillator.dampingRatio
    }

    /// Returns nil unless the timing is the same in every state.
    init?(_ template: TimingTemplate) {
        guard case .fixed(let timing) = template.easing, template.delay == nil else { return nil }
        self.init(timing)
    }
}

/// Remembers the last evaluation of a spring. The rows of a list usually share their spring and its start, and so need
/// only one evaluation between them.
struct SpringResponseCache {
    /// A spring's displacement after some time, for an initial offset of one and for an initial velocity of one.
    struct Response {
        var toOffset: Double = 0
        var toVelocity: Double = 0
        /// The factor that fades the displacement out at the spring's end.
        var taper: Double = 0
    }

    private var spring: UndelayedSpring?
    private var elapsed: Time = .zero
    private var response: Response = Response()

    @inline(__always) mutating func response(of spring: UndelayedSpring, after elapsed: Time) -> Response {
        if elapsed != self.elapsed || spring != self.spring {
            self.spring = spring
            self.elapsed = elapsed
            response = Response(of: spring.oscillator, lasting: spring.duration, after: elapsed)
        }
        return response
    }
}

extension SpringResponseCache.Response {
    @inline(never) init(of spring: Spring, lasting duration: Double, after elapsed: Time) {
        let fraction = (elapsed.seconds / max(duration, 1e-12)).clamped(0, 1)
        toOffset = spring.displacement(at: fraction * duration)
        toVelocity = spring.displacement(at: fraction * duration, offset: 0, velocity: 1)
        taper = fraction > 0 ? Spring.endTaper(secondsBeforeEnd: (1 - fraction) * duration) : 1
    }
}
