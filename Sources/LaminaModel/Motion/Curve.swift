import LaminaGraphics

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

    package var numbers: [Double] { [x1, y1, x2, y2] }
    /// The name of the preset that equals this curve, if any.
    package var name: String? { Self.named.first { $0.curve == self }?.name }

    package func value(at fraction: Double) -> Double {
        LaminaGraphics.ease(fraction, Point(x1, y1), Point(x2, y2))
    }
}
