import LaminaGraphics

/// A damped harmonic oscillator, solved in closed form.
package struct Spring: Equatable, Sendable {
    /// The undamped angular frequency, in radians per second.
    package let frequency: Double
    /// The damping ratio, where 1 is critical damping.
    package let dampingRatio: Double

    package static let named: [(name: String, spring: Spring)] = [
        ("smooth", Spring(duration: 0.5, bounce: 0)), ("snappy", Spring(duration: 0.5, bounce: 0.15)),
        ("bouncy", Spring(duration: 0.5, bounce: 0.3)),
    ]

    /// The default spring with which a dragged layer comes to rest.
    package static var release: Spring { Spring(response: 0.38, dampingFraction: 0.86) }

    package init(frequency: Double, dampingRatio: Double) {
        self.frequency = frequency
        self.dampingRatio = dampingRatio
    }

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

    /// The perceptual duration in seconds, as `init(duration:bounce:)` takes it.
    package var duration: Double { 2 * .pi / frequency }
    package var bounce: Double { dampingRatio <= 1 ? 1 - dampingRatio : 1 / dampingRatio - 1 }
    /// The name of the preset that equals this spring, if any.
    package var name: String? {
        Self.named.first { abs($0.spring.duration - duration) + abs($0.spring.bounce - bounce) < 1e-9 }?.name
    }

    /// Returns the displacement from rest after `time` seconds, given the initial `offset` and `velocity`.
    package func displacement(at time: Double, offset: Double = 1, velocity: Double = 0) -> Double {
        let decay = dampingRatio * frequency
        let sineCoefficient = velocity + decay * offset
        let rate = frequency * abs(1 - dampingRatio * dampingRatio).squareRoot()
        if rate < 1e-6 * frequency { return exp(-decay * time) * (offset + sineCoefficient * time) }
        if dampingRatio < 1 {
            return exp(-decay * time) * (offset * cos(rate * time) + sineCoefficient / rate * sin(rate * time))
        }
        let slow = exp(-frequency * frequency / (decay + rate) * time)
        let fast = exp(-(decay + rate) * time)
        return (offset * (slow + fast) + sineCoefficient / rate * (slow - fast)) / 2
    }

    /// Returns a factor that fades the displacement to zero over the last 5 ms. Without it, the residual displacement
    /// would make a jump at the end.
    package static func endTaper(secondsBeforeEnd: Double) -> Double { min(secondsBeforeEnd / 0.005, 1) }

    /// Returns the last time, in seconds, at which the spring is `tolerance` away from rest.
    package func settlingTime(offset: Double = 1, velocity: Double = 0, tolerance: Double = 0.001) -> Double {
        func distance(_ time: Double) -> Double { abs(displacement(at: time, offset: offset, velocity: velocity)) }
        var low = 0.0
        var high = 1 / frequency
        if dampingRatio < 0.999 {
            // The peaks are half a period apart and decay geometrically. The answer lies on the descent from the last
            // peak above the tolerance.
            let decay = dampingRatio * frequency
            let rate = frequency * (1 - dampingRatio * dampingRatio).squareRoot()
            let halfPeriod = Double.pi / rate
            var peak = atan2(velocity * rate, frequency * frequency * offset + decay * velocity) / rate
            peak -= halfPeriod * (peak / halfPeriod).rounded(.down)
            let swings = (log(distance(peak) / tolerance) / (decay * halfPeriod)).rounded(.down)
            low = swings >= 0 ? peak + swings * halfPeriod : 0
            high = swings >= 0 ? low + halfPeriod : peak
        } else {
            // A spring that does not oscillate turns back at most once, soon after the start.
            for step in 1...16 where distance(Double(step) / (4 * frequency)) > tolerance {
                low = Double(step) / (4 * frequency)
            }
            high += low
            for _ in 0..<80 where distance(high) > tolerance { high *= 2 }
        }
        guard distance(low) > tolerance else { return low }
        let sign = displacement(at: low, offset: offset, velocity: velocity) > 0 ? 1.0 : -1
        for _ in 0..<48 {
            let middle = (low + high) / 2
            if sign * displacement(at: middle, offset: offset, velocity: velocity) > tolerance {
                low = middle
            } else {
                high = middle
            }
        }
        return high
    }
}
