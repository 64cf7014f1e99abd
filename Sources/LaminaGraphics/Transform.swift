/// A 2D affine transform, stored as the images of the two unit vectors and of the origin.
package struct Transform: Equatable, Sendable {
    package var xAxis: Point
    package var yAxis: Point
    package var origin: Point

    package static var identity: Transform { Transform(translation: .zero) }

    package init(xAxis: Point, yAxis: Point, origin: Point) {
        self.xAxis = xAxis
        self.yAxis = yAxis
        self.origin = origin
    }

    package init(scale: Size = .one, translation: Point = .zero) {
        self.init(xAxis: Point(scale.x, 0), yAxis: Point(0, scale.y), origin: translation)
    }

    /// Creates a transform that scales, then rotates clockwise. Quarter turns are exact, so that edges stay sharp.
    package init(scale: Size, degrees: Double) {
        var turn = Point(1, 0)
        if degrees != 0 {
            turn = Point(cos(degrees * .pi / 180), sin(degrees * .pi / 180))
            if abs(turn.x * turn.y) < 1e-12 { turn = Point(turn.x.rounded(), turn.y.rounded()) }
        }
        self.init(xAxis: turn * scale.x, yAxis: Point(-turn.y, turn.x) * scale.y, origin: .zero)
    }

    package var determinant: Double { xAxis.cross(yAxis) }
    /// True if the transform only scales and translates.
    package var isAxisAligned: Bool { xAxis.y == 0 && yAxis.x == 0 }
    package var isInvertible: Bool { abs(determinant) > 1e-14 && abs(determinant) < 1e24 }
    /// The larger of the scale factors of the two axes.
    package var maxScale: Double { max(xAxis.dot(xAxis), yAxis.dot(yAxis)).squareRoot() }

    /// The inverse transform. It is meaningful only if `isInvertible`.
    package var inverse: Transform {
        let factor = 1 / determinant
        var result = Transform(
            xAxis: Point(yAxis.y, -xAxis.y) * factor, yAxis: Point(-yAxis.x, xAxis.x) * factor, origin: .zero)
        result.origin = -result.apply(toOffset: origin)
        return result
    }

    package func apply(toOffset offset: Point) -> Point { xAxis * offset.x + yAxis * offset.y }
    package func apply(to point: Point) -> Point { apply(toOffset: point) + origin }

    /// Returns the axis-aligned bounds of the transformed rectangle.
    package func apply(to rect: Rect) -> Rect {
        guard rect.minimum.x <= rect.maximum.x else { return .nothing }
        let half = rect.size * 0.5
        let halfExtent = Point(abs(xAxis.x), abs(xAxis.y)) * half.x + Point(abs(yAxis.x), abs(yAxis.y)) * half.y
        let center = apply(to: rect.minimum + half)
        return Rect(from: center - halfExtent, to: center + halfExtent)
    }

    /// Returns the transform that applies `inner` first, then `outer`.
    package static func * (outer: Transform, inner: Transform) -> Transform {
        Transform(
            xAxis: outer.apply(toOffset: inner.xAxis), yAxis: outer.apply(toOffset: inner.yAxis),
            origin: outer.apply(to: inner.origin))
    }
}
