import LaminaScene

extension Timing {
    /// The fractions of the duration between which its easing is as good as straight.
    var corners: [Double] {
        let count = 1000
        let values = (0...count).map { eased(Double($0) / Double(count)) }
        var corners = [0]
        while let start = corners.last, start < count {
            let end = (start + 1...count).prefix { end in
                (start..<end).allSatisfy {
                    abs(
                        values[start] + (values[end] - values[start]) * Double($0 - start) / Double(end - start)
                            - values[$0]) <= 0.0005
                }
            }.last
            corners.append(end ?? start + 1)
        }
        return corners.map { Double($0) / Double(count) }
    }

    /// The curve that keeps nearest to its easing, and the largest share of the way by which it misses.
    var nearestCurve: (curve: Curve, miss: Double) {
        let samples = (1..<100).map { (fraction: Double($0) / 100, value: eased(Double($0) / 100)) }
        func miss(_ points: SIMD4<Double>) -> Double {
            let curve = Curve(points[0], points[1], points[2], points[3])
            return samples.reduce(0) { max($0, abs(curve.value(at: $1.fraction) - $1.value)) }
        }
        var best = SIMD4(0.15, 0.6, 0.2, 1.0)
        var least = miss(best)
        for round in 0..<40 {
            let step = 0.2 / Double(1 << (round / 5))
            for way in 0..<81 {
                let trial = (best + step * SIMD4([1, 3, 9, 27].map { Double(way / $0 % 3 - 1) })).clamped(
                    lowerBound: .zero, upperBound: SIMD4(1, 2, 1, 2))
                if case let own = miss(trial), own < least { (best, least) = (trial, own) }
            }
        }
        return (Curve(best[0], best[1], best[2], best[3]), least)
    }
}
