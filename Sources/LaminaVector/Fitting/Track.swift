import LaminaGraphics

/// A property of one or more numbers, as keyframes.
struct Track {
    enum Easing: Hashable {
        case hold
        case linear
        /// The control points of a cubic Bézier. Both lie in the unit square, as SMIL demands.
        case bezier(Point, Point)
    }

    struct Keyframe {
        /// The time in milliseconds of the scene.
        let time: Double
        var numbers: [Double]
        /// The way to the next keyframe.
        var easing: Easing = .hold
    }

    /// The keyframes, of which a constant has one.
    var keyframes: [Keyframe]
    /// The number of decimals that the numbers need.
    let decimals: Int

    var isConstant: Bool { keyframes.count == 1 }
    var first: [Double] { keyframes[0].numbers }

    /// Returns true if the track is constant, and its numbers would be written as `number`.
    func isAlways(_ number: Double) -> Bool {
        isConstant && first.allSatisfy { $0.scaled(decimals: decimals) == number.scaled(decimals: decimals) }
    }

    /// Returns the track with other numbers, which must be an affine function of the present ones.
    func map(decimals change: Int = 0, _ transform: ([Double]) -> [Double]) -> Track {
        Track(
            keyframes: keyframes.map { Keyframe(time: $0.time, numbers: transform($0.numbers), easing: $0.easing) },
            decimals: max(decimals + change, 0))
    }

    /// The track without the negative numbers that interpolating between samples can give near zero.
    var notNegative: Track { map { $0.map { max($0, 0) } } }

    var inPercent: Track { map(decimals: -2) { $0.map { $0 * 100 } } }
}

extension Double {
    private static let powersOfTen: [Double] = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10]

    /// Returns the number in units of its last decimal. It is clamped to a range that players handle.
    func scaled(decimals: Int) -> Int64 {
        isNaN ? 0 : Int64((clamped(-1e8, 1e8) * Self.powersOfTen[decimals]).rounded())
    }

    func rounded(decimals: Int) -> Double { Double(scaled(decimals: decimals)) / Self.powersOfTen[decimals] }

    /// The fewest decimals whose rounding error is well within this tolerance.
    var decimalsAsTolerance: Int { Self.powersOfTen.prefix(9).firstIndex { self * $0 >= 2 } ?? 8 }

    /// Returns the shortest text for the number at a precision. JSON needs the leading zero, and SVG does not.
    func text(decimals: Int, hasLeadingZero: Bool = true) -> String {
        var digits = scaled(decimals: decimals).magnitude
        guard digits > 0 else { return "0" }
        var places = decimals
        while places > 0, digits % 10 == 0 {
            digits /= 10
            places -= 1
        }
        let sign = self < 0 ? "-" : ""
        guard places > 0 else { return sign + String(digits) }
        let unit = UInt64(Self.powersOfTen[places])
        let whole = digits >= unit || hasLeadingZero ? String(digits / unit) : ""
        return sign + whole + "." + String(digits % unit + unit).dropFirst()
    }
}
