/// Accumulates an overdetermined linear system as normal equations, and solves it by weighted least squares.
struct LeastSquares {
    private let count: Int
    /// The augmented matrix of the normal equations, in row-major order.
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

    /// Solves the system by Gauss-Jordan elimination. `damping` must be positive; it is added to the diagonal (Tikhonov
    /// regularisation) and pulls each unknown towards 0.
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

    /// Minimises the sum of the squared `residuals` by the Levenberg-Marquardt method, over at most eight parameters.
    static func minimum(from start: [Double], of residuals: ([Double]) -> [Double]) -> [Double] {
        func cost(_ residuals: [Double]) -> Double { residuals.reduce(0) { $0 + $1 * $1 } }
        var best = start
        var current = residuals(best)
        var lambda = 1e-2
        for _ in 0..<40 {
            var jacobian = [SIMD8<Double>](repeating: .zero, count: current.count)
            for index in best.indices {
                var nudged = best
                nudged[index] += 1e-4
                for (row, residual) in residuals(nudged).enumerated() {
                    jacobian[row][index] = (residual - current[row]) / 1e-4
                }
            }
            var system = LeastSquares(unknowns: best.count)
            for (gradient, residual) in zip(jacobian, current) { system.add(gradient, gives: -residual) }
            let before = cost(current)
            while lambda < 1e5 {
                let trial = zip(best, system.solved(damping: system.diagonal.map { $0 * lambda + 1e-9 })).map(+)
                let result = residuals(trial)
                if cost(result) < before {
                    (best, current, lambda) = (trial, result, lambda / 5)
                    break
                }
                lambda *= 6
            }
            if cost(current) > before * 0.9995 { break }
        }
        return best
    }
}
