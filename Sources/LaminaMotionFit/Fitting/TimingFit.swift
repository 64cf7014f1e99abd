import Glibc

/// A timing that has been fitted to a measured signal, with measures of how well it fits.
struct TimingFit {
    var timing: FittedTiming
    /// The start time, in seconds.
    var start: Double
    /// A spring's initial velocity, in multiples of `travel` per second.
    var velocity: Double = 0
    /// The total change in the value, in the signal's units.
    var travel: Double = 0
    /// The RMS of the residuals during the motion, as a fraction of `travel`.
    var error: Double = .infinity
    /// The error that the uncertainty of the frames' timestamps would cause by itself.
    var jitterError: Double = 0
    /// The number of distinct samples between the start and the end of the motion.
    var sampleCount: Int = 0
    /// The number of free parameters, including the start time.
    var parameterCount: Int = 1
    /// True if the element was out of sight at the start or the end.
    var isPartlyHidden: Bool = false
    /// True if the samples do not determine the shape, however small the error is.
    var isUndetermined: Bool = false

    var isFreeCurve: Bool { parameterCount == 6 }
    /// True if there are enough samples to rule out overfitting, given the number of free parameters.
    var hasEnoughSamples: Bool {
        sampleCount >= max(2 * parameterCount - (velocity == 0 ? 2 : 0), 3) && !isUndetermined
    }

    /// True if the fit is acceptable. A free Bézier curve can approximate almost any finger movement, so its limit is
    /// stricter.
    var isGood: Bool {
        let limit = isFreeCurve ? hypot(0.006, jitterError) : hypot(0.012, 1.3 * jitterError)
        return error < limit && hasEnoughSamples && isPlausible
    }

    func progress(at time: Double) -> Double { timing.progress(after: time - start, velocity: velocity) }

    /// Returns the greatest difference in progress between the two fits at any time.
    func maxDifference(to other: TimingFit) -> Double {
        let from = min(start, other.start)
        let length = max(start + timing.duration, other.start + other.timing.duration) - from
        let times = (0...100).map { from + length * Double($0) / 100 }
        return times.map { abs(progress(at: $0) - other.progress(at: $0)) }.max() ?? 0
    }

    /// True if the timing slows down midway and speeds up again, as a hand does and an easing curve does not.
    var hesitates: Bool {
        let values = (0...40).map { timing.progress(after: timing.duration * Double($0) / 40) }
        let speeds = zip(values, values.dropFirst()).map { $1 - $0 }
        return speeds.indices.contains { index in
            let around = min(speeds[...index].max() ?? 0, speeds[index...].max() ?? 0)
            return (0.1...0.9).contains(values[index]) && speeds[index] < 0.6 * around
        }
    }

    /// False for a shape that no designer chooses. Such a fit follows a tracker that has slipped to a similar thing.
    var isPlausible: Bool {
        switch timing.shape {
        case .spring(let damping):
            return velocity == 0 || (damping <= 1.2 && (-3...8).contains(velocity * timing.seconds))
        case .curve(let curve):
            // Only the start of an easing is ever as steep as a jump.
            let slopes = (15..<100).map { curve.value(at: Double($0 + 1) / 100) - curve.value(at: Double($0) / 100) }
            return slopes.allSatisfy { $0 < 0.09 }
        }
    }
}
