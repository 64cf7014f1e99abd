import LaminaGraphics

/// Replaces samples by few keyframes with Bézier easings.
struct KeyframeFitter {
    /// The length, in milliseconds, from which a constant stretch is a rest between two motions.
    private static let minRest: Double = 25
    /// The x coordinates of the control points of the usual easing curves. A motion that follows one takes one
    /// keyframe.
    private static let usualCurves: [Point] = [
        Point(0.42, 0.58), Point(0.25, 0.25), Point(0, 0.58), Point(0.42, 1), Point(0.4, 0.2), Point(0.2, 0),
    ]
    /// With these x coordinates, an easing is a cubic polynomial of the time.
    private static let thirds: Point = Point(1, 2) / 3

    private let samples: Samples
    private let tolerance: Double

    /// Returns keyframes that stay within `tolerance` of the samples, and of the smooth motion between them.
    static func keyframes(for samples: Samples, tolerance: Double) -> [Track.Keyframe] {
        var keyframes: [Track.Keyframe] = []
        var start = 0
        for index in 0..<samples.count {
            let isLast = index == samples.count - 1
            let rests =
                !isLast && samples.times[index + 1] - samples.times[index] >= minRest
                && samples.distance(index, index + 1) == 0
            guard isLast || rests || samples.jumps(after: index, tolerance: tolerance) else { continue }
            let smooth = samples.subdivided(start...index, tolerance: 0.4 * tolerance)
            keyframes += KeyframeFitter(samples: smooth, tolerance: tolerance).keyframes
            start = index + 1
        }
        return keyframes
    }

    private var keyframes: [Track.Keyframe] {
        var keyframes: [Track.Keyframe] = []
        var start = 0
        var turn = 0
        while start < samples.count - 1 {
            let isNewMotion = start == turn
            if isNewMotion { turn = nextTurn(after: start) }
            var (end, easing) = longestSegment(from: start, upTo: turn)
            if isNewMotion, end < turn,
                let usual = Self.usualCurves.lazy.compactMap({ self.easing(from: start, to: turn, across: $0) }).first
            {
                (end, easing) = (turn, usual)
            }
            keyframes.append(
                Track.Keyframe(
                    time: samples.times[start], numbers: Array(samples[start]),
                    easing: shortened(easing, from: start, to: end)))
            start = end
        }
        return keyframes + [Track.Keyframe(time: samples.times[start], numbers: Array(samples[start]))]
    }

    /// Returns the next sample at which the value clearly turns back, or the last one. No easing can pass it.
    private func nextTurn(after start: Int) -> Int {
        (start + 1..<samples.count - 1).first {
            samples.reverses(at: $0) && samples.distance(start, $0) > 4 * tolerance
        }
            ?? samples.count - 1
    }

    /// Finds how far one segment reaches, by doubling its length and then bisecting.
    private func longestSegment(from start: Int, upTo limit: Int) -> (end: Int, easing: Track.Easing) {
        var best = (end: start + 1, easing: Track.Easing.linear)
        var tooFar: Int?
        while best.end < limit, best.end + 1 != tooFar {
            let end = tooFar.map { (best.end + $0) / 2 } ?? min(start + 3 * (best.end - start), limit)
            if let easing = easing(from: start, to: end, across: Self.thirds) {
                best = (end, easing)
            } else {
                tooFar = end
            }
        }
        return best
    }

    /// Returns the easing with the given x coordinates that comes closest to the samples, or nil if it is not close
    /// enough.
    private func easing(from start: Int, to end: Int, across: Point) -> Track.Easing? {
        var length = 0.0
        for component in 0..<samples.width {
            let change = samples[end, component] - samples[start, component]
            length += change * change
        }
        guard length > 1e-18 else { return fits(.linear, from: start, to: end) ? .linear : nil }
        // The y coordinates enter linearly, so they follow from the normal equations of a least-squares fit.
        var gram = SIMD3<Double>(1e-9, 0, 1e-9)
        var moments = across * 1e-9
        for index in stride(from: start + 1, to: end, by: (end - start) / 24 + 1) {
            let time = parameter(at: fraction(at: index, from: start, to: end), across: across)
            let basis = Point(1 - time, time) * (3 * time * (1 - time))
            var progress = 0.0
            for component in 0..<samples.width {
                let origin = samples[start, component]
                progress += (samples[index, component] - origin) * (samples[end, component] - origin)
            }
            gram += SIMD3(basis.x * basis.x, basis.x * basis.y, basis.y * basis.y)
            moments += basis * (progress / length - time * time * time)
        }
        var first = ((moments.x * gram.z - moments.y * gram.y) / (gram.x * gram.z - gram.y * gram.y)).clamped(0, 1)
        let second = ((moments.y - gram.y * first) / gram.z).clamped(0, 1)
        first = ((moments.x - gram.y * second) / gram.x).clamped(0, 1)
        let easing = Track.Easing.bezier(Point(across.x, first), Point(across.y, second))
        return fits(easing, from: start, to: end) ? easing : nil
    }

    /// Returns the simplest spelling of an easing that still fits.
    private func shortened(_ easing: Track.Easing, from start: Int, to end: Int) -> Track.Easing {
        guard case .bezier(let first, let second) = easing, !fits(.linear, from: start, to: end) else { return .linear }
        func rounded(_ decimals: Int) -> Track.Easing {
            func round(_ point: Point) -> Point {
                Point(point.x.rounded(decimals: decimals), point.y.rounded(decimals: decimals))
            }
            return .bezier(round(first), round(second))
        }
        let isClose = { fits(rounded($0), from: start, to: end, slack: 1.2) }
        return rounded((1..<6).first(where: isClose) ?? 6)
    }

    private func fits(_ easing: Track.Easing, from start: Int, to end: Int, slack: Double = 1) -> Bool {
        for index in start + 1..<end {
            var progress = fraction(at: index, from: start, to: end)
            if case .bezier(let first, let second) = easing {
                let time = parameter(at: progress, across: Point(first.x, second.x))
                progress = 3 * time * (1 - time) * ((1 - time) * first.y + time * second.y) + time * time * time
            }
            for component in 0..<samples.width {
                let origin = samples[start, component]
                let fitted = origin + (samples[end, component] - origin) * progress
                if !(abs(fitted - samples[index, component]) <= tolerance * slack) { return false }
            }
        }
        return true
    }

    private func fraction(at index: Int, from start: Int, to end: Int) -> Double {
        (samples.times[index] - samples.times[start]) / (samples.times[end] - samples.times[start])
    }

    /// Returns the Bézier's parameter at a fraction of the time. It is the value of an easing whose y is linear.
    private func parameter(at fraction: Double, across: Point) -> Double {
        across == Self.thirds
            ? fraction : ease(fraction, Point(across.x, Self.thirds.x), Point(across.y, Self.thirds.y))
    }
}
