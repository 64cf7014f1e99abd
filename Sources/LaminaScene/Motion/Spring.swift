import Glibc

/// A damped oscillator, solved exactly.
package struct Spring: Equatable, Sendable {
    /// Undamped, in radians a second.
    package let frequency: Double
    /// 1 is critical damping.
    package let dampingRatio: Double

    package static let named: [(name: String, spring: Spring)] = [
        ("smooth", Spring(duration: 0.5, bounce: 0)), ("snappy", Spring(duration: 0.5, bounce: 0.15)),
        ("bouncy", Spring(duration: 0.5, bounce: 0.3)),
    ]

    /// By which a dragged layer comes to rest, unless it has one of its own.
    package static var release: Spring { Spring(response: 0.38, dampingFraction: 0.86) }

    package init(response: Double, dampingFraction: Double) {
        frequency = 2 * .pi / response
        dampingRatio = dampingFraction
    }

    package init(duration: Double, bounce: Double) {
        self.init(response: duration, dampingFraction: bounce >= 0 ? 1 - bounce : 1 / (1 + bounce))
    }

    package init(stiffness: Double, damping: Double, mass: Double) {
        frequency = (stiffness / mass).squareRoot()
        dampingRatio = damping / (2 * (stiffness * mass).squareRoot())
    }

    /// As `init(duration:bounce:)` takes them.
    package var duration: Double { 2 * .pi / frequency }
    package var bounce: Double { dampingRatio <= 1 ? 1 - dampingRatio : 1 / dampingRatio - 1 }
    /// Of the preset that it is.
    package var name: String? {
        Self.named.first { abs($0.spring.duration - duration) + abs($0.spring.bounce - bounce) < 1e-9 }?.name
    }

    /// How far from rest it is after `time` seconds, having started `offset` away with `velocity`.
    package func displacement(at time: Double, offset: Double = 1, velocity: Double = 0) -> Double {
        let decay = dampingRatio * frequency
        let lead = velocity + decay * offset
        let rate = frequency * abs(1 - dampingRatio * dampingRatio).squareRoot()
        if rate < 1e-6 * frequency { return exp(-decay * time) * (offset + lead * time) }
        if dampingRatio < 1 { return exp(-decay * time) * (offset * cos(rate * time) + lead / rate * sin(rate * time)) }
        let slow = exp(-frequency * frequency / (decay + rate) * time)
        let fast = exp(-(decay + rate) * time)
        return (offset * (slow + fast) + lead / rate * (slow - fast)) / 2
    }

    /// The share of its distance that shows. What is left at its end would be a step, so it goes in the last 5 ms.
    package static func landing(secondsBeforeEnd: Double) -> Double { min(secondsBeforeEnd / 0.005, 1) }

    /// The last instant at which it is `tolerance` away from rest.
    package func settlingTime(offset: Double = 1, velocity: Double = 0, tolerance: Double = 0.001) -> Double {
        func distance(_ time: Double) -> Double { abs(displacement(at: time, offset: offset, velocity: velocity)) }
        var low = 0.0
        var high = 1 / frequency
        if dampingRatio < 0.999 {
            // The swings peak half a period apart and shrink evenly. It ends on the way down from the last high one.
            let decay = dampingRatio * frequency
            let rate = frequency * (1 - dampingRatio * dampingRatio).squareRoot()
            let half = Double.pi / rate
            var peak = atan2(velocity * rate, frequency * frequency * offset + decay * velocity) / rate
            peak -= half * (peak / half).rounded(.down)
            let swings = (log(distance(peak) / tolerance) / (decay * half)).rounded(.down)
            low = swings >= 0 ? peak + swings * half : 0
            high = swings >= 0 ? low + half : peak
        } else {
            // It turns back once at most, within its first moments.
            for step in 1...16 where distance(Double(step) / (4 * frequency)) > tolerance {
                low = Double(step) / (4 * frequency)
            }
            high += low
            for _ in 0..<80 where distance(high) > tolerance { high *= 2 }
        }
        guard distance(low) > tolerance else { return low }
        let side = displacement(at: low, offset: offset, velocity: velocity) > 0 ? 1.0 : -1
        for _ in 0..<48 {
            let middle = (low + high) / 2
            if side * displacement(at: middle, offset: offset, velocity: velocity) > tolerance {
                low = middle
            } else {
                high = middle
            }
        }
        return high
    }
}
