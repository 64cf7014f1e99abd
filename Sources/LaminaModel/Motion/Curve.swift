import LaminaGraphics

/// An easing from (0, 0) to (1, 1): a cubic Bézier curve, or Material's emphasized curve, which joins two of them.
package struct Curve: Equatable, Sendable {
    package let x1: Double
    package let y1: Double
    package let x2: Double
    package let y2: Double
    /// True for the emphasized curve. Its four numbers are then those of the nearest single curve.
    package private(set) var isEmphasized: Bool = false

    package static var linear: Curve { Curve(0, 0, 1, 1) }
    package static var ease: Curve { Curve(0.25, 0.1, 0.25, 1) }

    package static var emphasized: Curve {
        var curve = Curve(0.17, 0, 0, 1)
        curve.isEmphasized = true
        return curve
    }

    /// The point at which the two parts of the emphasized curve meet, and each part scaled to the unit square.
    package static var emphasizedParts: (joint: Point, first: Curve, second: Curve) {
        (Point(1.0 / 6, 0.4), Curve(0.3, 0, 0.8, 0.15), Curve(0.05, 0.7, 0.1, 1))
    }

    package static let named: [(name: String, curve: Curve)] = [
        ("linear", .linear), ("ease", .ease), ("easeIn", Curve(0.42, 0, 1, 1)), ("easeOut", Curve(0, 0, 0.58, 1)),
        ("easeInOut", Curve(0.42, 0, 0.58, 1)), ("easeInEaseOut", Curve(0.42, 0, 0.58, 1)), ("emphasized", .emphasized),
    ]

    package init(_ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double) {
        self.x1 = x1
        self.y1 = y1
        self.x2 = x2
        self.y2 = y2
    }

    package var numbers: [Double] { [x1, y1, x2, y2] }
    /// The name of the preset that equals this curve, if any.
    package var name: String? { Self.named.first { $0.curve == self }?.name }

    package func value(at fraction: Double) -> Double {
        guard isEmphasized else { return LaminaGraphics.ease(fraction, Point(x1, y1), Point(x2, y2)) }
        let (joint, first, second) = Self.emphasizedParts
        guard fraction > joint.x else { return joint.y * first.value(at: fraction / joint.x) }
        return joint.y + (1 - joint.y) * second.value(at: (fraction - joint.x) / (1 - joint.x))
    }
}
