/// A position or an offset, in points unless a comment says pixels.
package typealias Point = SIMD2<Double>
/// A width and a height.
package typealias Size = SIMD2<Double>

extension SIMD2 where Scalar == Double {
    package var length: Double { (x * x + y * y).squareRoot() }

    package func dot(_ other: Self) -> Double { x * other.x + y * other.y }
    package func cross(_ other: Self) -> Double { x * other.y - y * other.x }
}

extension Comparable {
    /// Returns the nearest value between the bounds. A NaN becomes `lower`.
    package func clamped(_ lower: Self, _ upper: Self) -> Self {
        self > lower ? (self < upper ? self : upper) : lower
    }
}

extension Double {
    /// The value rounded down and clamped to ±10⁹, so that neither the conversion nor later arithmetic can trap.
    package var floored: Int {
        let bounded = clamped(-1e9, 1e9)
        let whole = Int(bounded)
        return Double(whole) > bounded ? whole - 1 : whole
    }

    package var ceiled: Int { -(-self).floored }
}

/// An axis-aligned rectangle.
package struct Rect: Equatable, Sendable {
    package var minimum: Point
    package var maximum: Point

    /// The null rectangle. It contains no point, and is the identity of `union`.
    package static var nothing: Rect { Rect(from: Point(repeating: .infinity), to: Point(repeating: -.infinity)) }

    package init(from minimum: Point, to maximum: Point) {
        self.minimum = minimum
        self.maximum = maximum
    }

    package init(origin: Point = .zero, size: Size) { self.init(from: origin, to: origin + size) }

    package var size: Size { maximum - minimum }
    package var center: Point { (minimum + maximum) / 2 }
    package var isEmpty: Bool { !(minimum.x < maximum.x && minimum.y < maximum.y) }
    /// The corners, clockwise from the top left.
    package var corners: [Point] { [minimum, Point(maximum.x, minimum.y), maximum, Point(minimum.x, maximum.y)] }

    package func union(_ other: Rect) -> Rect {
        Rect(
            from: Point(min(minimum.x, other.minimum.x), min(minimum.y, other.minimum.y)),
            to: Point(max(maximum.x, other.maximum.x), max(maximum.y, other.maximum.y)))
    }

    package func including(_ point: Point) -> Rect { union(Rect(from: point, to: point)) }

    package func intersection(_ other: Rect) -> Rect {
        let common = Rect(
            from: Point(max(minimum.x, other.minimum.x), max(minimum.y, other.minimum.y)),
            to: Point(min(maximum.x, other.maximum.x), min(maximum.y, other.maximum.y)))
        return common.isEmpty ? .nothing : common
    }

    package func grown(by margin: Double) -> Rect { Rect(from: minimum - margin, to: maximum + margin) }
    package func moved(by offset: Point) -> Rect { Rect(from: minimum + offset, to: maximum + offset) }

    package func contains(_ point: Point) -> Bool {
        point.x >= minimum.x && point.y >= minimum.y && point.x < maximum.x && point.y < maximum.y
    }

    package func contains(_ other: Rect) -> Bool {
        other.minimum.x >= minimum.x && other.minimum.y >= minimum.y && other.maximum.x <= maximum.x
            && other.maximum.y <= maximum.y
    }
}

/// A rectangle of whole pixels. `right` and `bottom` are exclusive.
package struct PixelRect: BitwiseCopyable, Equatable, Sendable {
    package var left: Int
    package var top: Int
    package var right: Int
    package var bottom: Int

    package static var zero: PixelRect { PixelRect(width: 0, height: 0) }

    package init(left: Int, top: Int, right: Int, bottom: Int) {
        self.left = left
        self.top = top
        self.right = right
        self.bottom = bottom
    }

    package init(width: Int, height: Int) { self.init(left: 0, top: 0, right: width, bottom: height) }

    /// Creates the rectangle of all pixels that `rect` touches.
    package init(covering rect: Rect) {
        self.init(
            left: rect.minimum.x.floored, top: rect.minimum.y.floored, right: rect.maximum.x.ceiled,
            bottom: rect.maximum.y.ceiled)
    }

    package var width: Int { right - left }
    package var height: Int { bottom - top }
    package var isEmpty: Bool { right <= left || bottom <= top }
    package var rect: Rect { Rect(from: Point(Double(left), Double(top)), to: Point(Double(right), Double(bottom))) }

    package func intersection(_ other: PixelRect) -> PixelRect {
        PixelRect(
            left: max(left, other.left), top: max(top, other.top), right: min(right, other.right),
            bottom: min(bottom, other.bottom))
    }

    package func union(_ other: PixelRect) -> PixelRect {
        if isEmpty { return other }
        if other.isEmpty { return self }
        return PixelRect(
            left: min(left, other.left), top: min(top, other.top), right: max(right, other.right),
            bottom: max(bottom, other.bottom))
    }

    package func grown(by margin: Int) -> PixelRect {
        PixelRect(left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin)
    }
}
