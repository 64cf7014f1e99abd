import LaminaGraphics

/// Picks linear keyframes for the outline of merged boxes. Its points slide along it all the time, which cannot be
/// seen, so mainly the error across the outline counts.
enum OutlineKeyframeFitter {
    /// The share of an error along the outline that counts.
    private static let slidingWeight: Double = 0.08
    /// The most samples that one keyframe spans.
    private static let maxSpan: Int = 40

    /// The numbers of each sample are the x and y of the outline's points, in order.
    static func keyframes(for samples: Samples, tolerance: Double) -> [Track.Keyframe] {
        var keyframes: [Track.Keyframe] = []
        var start = 0
        while start < samples.count {
            var end = start + 1
            while end + 1 < samples.count, end - start < maxSpan,
                canSpan(from: start, to: end + 1, in: samples, tolerance: tolerance)
            {
                end += 1
            }
            let holds =
                end == samples.count || (end == start + 1 && jumps(after: start, in: samples, tolerance: tolerance))
            keyframes.append(
                Track.Keyframe(
                    time: samples.times[start], numbers: Array(samples[start]), easing: holds ? .hold : .linear))
            start = end
        }
        return keyframes
    }

    /// Returns true if one keyframe can stand for all the samples from `start` to `end`.
    private static func canSpan(from start: Int, to end: Int, in samples: Samples, tolerance: Double) -> Bool {
        // An outline is sampled each millisecond wherever anything in the scene jumps. Unless it jumps itself, it needs
        // no more keyframes there than elsewhere.
        let isBrief = samples.times[end] - samples.times[start] <= Double(SampleGrid.step)
        if isBrief, !(start..<end).contains(where: { jumps(after: $0, in: samples, tolerance: tolerance) }) {
            return true
        }
        return (start + 1..<end).allSatisfy { error(at: $0, from: start, to: end, in: samples) <= tolerance }
    }

    private static func jumps(after index: Int, in samples: Samples, tolerance: Double) -> Bool {
        samples.jumps(after: index, tolerance: 10 * tolerance)
    }

    private static func error(at index: Int, from start: Int, to end: Int, in samples: Samples) -> Double {
        func point(_ sample: Int, _ number: Int) -> Point {
            Point(samples[sample, 2 * number], samples[sample, 2 * number + 1])
        }
        let fraction = (samples.times[index] - samples.times[start]) / (samples.times[end] - samples.times[start])
        let count = samples.width / 2
        var worst = 0.0
        for number in 0..<count {
            let miss = point(start, number) * (1 - fraction) + point(end, number) * fraction - point(index, number)
            let before = point(index, number) - point(index, max(number - 1, 0))
            let after = point(index, min(number + 1, count - 1)) - point(index, number)
            // The shorter neighbour gives the direction, because the other may belong to the next contour.
            let tangent = number == 0 || (number < count - 1 && after.length < before.length) ? after : before
            let across = tangent.length > 1e-6 ? abs(miss.cross(tangent)) / tangent.length : miss.length
            worst = max(worst, across, slidingWeight * miss.length)
        }
        return worst
    }
}
