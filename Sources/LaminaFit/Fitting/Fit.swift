import Glibc

/// A timing that has been laid over a signal, and how near it comes.
struct Fit {
    var timing: FittedTiming
    /// The start is in seconds.
    var start: Double
    /// A spring may start with this speed, in travels a second.
    var velocity: Double = 0
    /// The travel is in the signal's units.
    var travel: Double = 0
    /// The root of the mean square of the residuals while it moves, as a share of the travel.
    var error: Double = .infinity
    /// The frames' uncertain times alone would give this error.
    var jitterError: Double = 0
    /// So many samples lie on the way.
    var sampleCount: Int = 0
    /// So many numbers were chosen to make it fit, with its start among them.
    var parameterCount: Int = 1
    /// It says whether the thing was out of sight at one end.
    var isPartlyHidden: Bool = false
    /// It says whether the samples leave the shape open, however near it comes to them.
    var isUndetermined: Bool = false

    var isFreeCurve: Bool { parameterCount == 6 }
    /// With few samples, a timing that has many free numbers fits anything.
    var hasEnoughSamples: Bool {
        sampleCount >= max(2 * parameterCount - (velocity == 0 ? 2 : 0), 3) && !isUndetermined
    }

    /// A free curve comes near to whatever a finger does, so it has to come nearer.
    var isGood: Bool {
        let limit = isFreeCurve ? hypot(0.006, jitterError) : hypot(0.012, 1.3 * jitterError)
        return error < limit && hasEnoughSamples
    }

    func progress(at time: Double) -> Double { timing.progress(after: time - start, velocity: velocity) }

    /// Returns the most that two differ at any instant, as a share of the travel.
    func gap(to other: Fit) -> Double {
        let from = min(start, other.start)
        let length = max(start + timing.length, other.start + other.timing.length) - from
        let times = (0...100).map { from + length * Double($0) / 100 }
        return times.map { abs(progress(at: $0) - other.progress(at: $0)) }.max() ?? 0
    }

    /// It says whether it slows down half way and speeds up again, as a hand does and an easing does not.
    var hesitates: Bool {
        let values = (0...40).map { timing.progress(after: timing.length * Double($0) / 40) }
        let speeds = zip(values, values.dropFirst()).map { $1 - $0 }
        return speeds.indices.contains { index in
            let around = min(speeds[...index].max() ?? 0, speeds[index...].max() ?? 0)
            return (0.1...0.9).contains(values[index]) && speeds[index] < 0.6 * around
        }
    }
}
