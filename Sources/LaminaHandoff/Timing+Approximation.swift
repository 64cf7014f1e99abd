import LaminaModel

extension Timing {
    /// The fractions of the duration at which a piecewise-linear approximation of the easing bends. The approximation
    /// stays within 0.0005 of the easing.
    var breakpoints: [Double] {
        let count = 1000
        let values = (0...count).map { eased(Double($0) / Double(count)) }
        var breakpoints = [0]
        while let start = breakpoints.last, start < count {
            let end = (start + 1...count).prefix { end in
                (start..<end).allSatisfy {
                    abs(
                        values[start] + (values[end] - values[start]) * Double($0 - start) / Double(end - start)
                            - values[$0]) <= 0.0005
                }
            }.last
            breakpoints.append(end ?? start + 1)
        }
        return breakpoints.map { Double($0) / Double(count) }
    }

    /// The cubic Bézier curve closest to the easing, found by a pattern search, and its maximum error as a fraction of
    /// the total change.
    var nearestCurve: (curve: Curve, miss: Double) {
        let samples = (1..<100).map { (fraction: Double($0) / 100, value: eased(Double($0) / 100)) }
        func maxError(_ points: SIMD4<Double>) -> Double {
            let curve = Curve(points[0], points[1], points[2], points[3])
            return samples.reduce(0) { max($0, abs(curve.value(at: $1.fraction) - $1.value)) }
        }
        var best = SIMD4(0.15, 0.6, 0.2, 1.0)
        var bestError = maxError(best)
        for round in 0..<40 {
            let step = 0.2 / Double(1 << (round / 5))
            for direction in 0..<81 {
                let trial = (best + step * SIMD4([1, 3, 9, 27].map { Double(direction / $0 % 3 - 1) })).clamped(
                    lowerBound: .zero, upperBound: SIMD4(1, 2, 1, 2))
                if case let trialError = maxError(trial), trialError < bestError {
                    (best, bestError) = (trial, trialError)
                }
            }
        }
        return (Curve(best[0], best[1], best[2], best[3]), bestError)
    }
}
