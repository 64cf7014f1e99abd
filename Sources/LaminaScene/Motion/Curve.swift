/// A cubic Bézier easing from (0, 0) to (1, 1).
package struct Curve: Equatable, Sendable {
    package let x1: Double
    package let y1: Double
    package let x2: Double
    package let y2: Double

    package static var linear: Curve { Curve(0, 0, 1, 1) }
    package static var ease: Curve { Curve(0.25, 0.1, 0.25, 1) }

    package static let named: [(name: String, curve: Curve)] = [
        ("linear", .linear), ("ease", .ease), ("easeIn", Curve(0.42, 0, 1, 1)), ("easeOut", Curve(0, 0, 0.58, 1)),
        ("easeInOut", Curve(0.42, 0, 0.58, 1)), ("easeInEaseOut", Curve(0.42, 0, 0.58, 1)),
    ]

    package init(_ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double) {
        self.x1 = x1
        self.y1 = y1
        self.x2 = x2
        self.y2 = y2
    }

    package func value(at fraction: Double) -> Double {
        guard fraction > 0, fraction < 1 else { return fraction > 0 ? 1 : 0 }
        if x1 == y1, x2 == y2 { return fraction }
        // Newton's method, kept inside a bracket that halves whenever a step would leave it.
        var low = 0.0
        var high = 1.0
        var time = fraction
        for _ in 0..<64 {
            let miss = Self.cubic(x1, x2, at: time) - fraction
            if abs(miss) < 1e-13 { break }
            if miss > 0 { high = time } else { low = time }
            let rest = 1 - time
            let slope = 3 * (rest * rest * x1 + 2 * rest * time * (x2 - x1) + time * time * (1 - x2))
            let step = time - miss / slope
            time = step > low && step < high ? step : (low + high) / 2
        }
        return Self.cubic(y1, y2, at: time)
    }

    private static func cubic(_ first: Double, _ second: Double, at time: Double) -> Double {
        let rest = 1 - time
        return 3 * rest * time * (rest * first + time * second) + time * time * time
    }
}
