/// Sums up linear equations that cannot all hold, and finds what misses them least.
struct LeastSquares {
    private let count: Int
    /// The normal equations, row after row, each with its right side last.
    private var sums: [Double]

    init(unknowns: Int) {
        count = unknowns
        sums = Array(repeating: 0, count: count * (count + 1))
    }

    mutating func add(_ factors: some SIMD<Double>, gives value: Double, weight: Double = 1) {
        for row in 0..<count {
            let factor = factors[row] * weight
            for column in 0..<count { sums[row * (count + 1) + column] += factor * factors[column] }
            sums[row * (count + 1) + count] += factor * value
        }
    }

    var diagonal: [Double] { (0..<count).map { sums[$0 * (count + 2)] } }

    /// `damping` is above 0, and draws each unknown towards 0.
    func solved(damping: [Double]) -> [Double] {
        var rows = (0..<count).map { Array(sums[$0 * (count + 1)..<($0 + 1) * (count + 1)]) }
        for index in 0..<count { rows[index][index] += damping[index] }
        for pivot in 0..<count {
            for row in 0..<count where row != pivot {
                let factor = rows[row][pivot] / rows[pivot][pivot]
                for column in pivot...count { rows[row][column] -= factor * rows[pivot][column] }
            }
        }
        return (0..<count).map { rows[$0][count] / rows[$0][$0] }.map { $0.isFinite ? $0 : 0 }
    }

    /// Levenberg and Marquardt's descent, over at most eight numbers, to where the squares of `misses` sum to least.
    static func minimum(from start: [Double], of misses: ([Double]) -> [Double]) -> [Double] {
        func cost(_ misses: [Double]) -> Double { misses.reduce(0) { $0 + $1 * $1 } }
        var best = start
        var current = misses(best)
        var caution = 1e-2
        for _ in 0..<40 {
            var slopes = [SIMD8<Double>](repeating: .zero, count: current.count)
            for index in best.indices {
                var nudged = best
                nudged[index] += 1e-4
                for (row, miss) in misses(nudged).enumerated() { slopes[row][index] = (miss - current[row]) / 1e-4 }
            }
            var system = LeastSquares(unknowns: best.count)
            for (slope, miss) in zip(slopes, current) { system.add(slope, gives: -miss) }
            let before = cost(current)
            while caution < 1e5 {
                let trial = zip(best, system.solved(damping: system.diagonal.map { $0 * caution + 1e-9 })).map(+)
                let result = misses(trial)
                if cost(result) < before {
                    (best, current, caution) = (trial, result, caution / 5)
                    break
                }
                caution *= 6
            }
            if cost(current) > before * 0.9995 { break }
        }
        return best
    }
}
