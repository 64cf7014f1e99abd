import Glibc

enum Ruler {
    /// The least of 1, 2 or 5 times a power of ten that cuts a span into at most `count` parts.
    static func step(forSpan span: Double, count: Double) -> Double {
        let least = max(span / max(count, 1), 1e-6)
        let power = pow(10, log10(least).rounded(.down))
        return [1, 2, 5].map { $0 * power }.first { $0 >= least } ?? 10 * power
    }
}
