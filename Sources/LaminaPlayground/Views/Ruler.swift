import Glibc

/// Chooses the spacing of the ticks on an axis.
enum Ruler {
    /// Returns the smallest step of 1, 2 or 5 times a power of ten that divides a span into at most `count` parts.
    static func step(forSpan span: Double, count: Double) -> Double {
        let minStep = max(span / max(count, 1), 1e-6)
        let power = pow(10, log10(minStep).rounded(.down))
        return [1, 2, 5].map { $0 * power }.first { $0 >= minStep } ?? 10 * power
    }
}
