/// A map of the plane that may have perspective: a 3 × 3 matrix, by columns.
package struct Projection: Equatable, Sendable {
    package var xAxis: SIMD3<Double>
    package var yAxis: SIMD3<Double>
    package var origin: SIMD3<Double>

    /// What is nearer to the eye than this share of the viewing distance is cut off.
    package static var nearest: Double { 0.02 }

    package init(xAxis: SIMD3<Double>, yAxis: SIMD3<Double>, origin: SIMD3<Double>) {
        self.xAxis = xAxis
        self.yAxis = yAxis
        self.origin = origin
    }

    package init(_ map: Transform) {
        self.init(xAxis: SIMD3(map.xAxis, 0), yAxis: SIMD3(map.yAxis, 0), origin: SIMD3(map.origin, 1))
    }

    /// Negative when the plane shows its back.
    package var determinant: Double { (xAxis * Self.cross(yAxis, origin)).sum() }
    package var isInvertible: Bool { abs(determinant) > 1e-12 && abs(determinant) < 1e24 }

    /// Only meaningful when `isInvertible`.
    package var inverse: Projection {
        let factor = 1 / determinant
        let first = Self.cross(yAxis, origin) * factor
        let second = Self.cross(origin, xAxis) * factor
        let third = Self.cross(xAxis, yAxis) * factor
        return Projection(
            xAxis: SIMD3(first.x, second.x, third.x), yAxis: SIMD3(first.y, second.y, third.y),
            origin: SIMD3(first.z, second.z, third.z))
    }

    /// The same as `inverse`, but one of a map without perspective has none either, not even by rounding.
    package var exactInverse: Projection { affine.map { Projection($0.inverse) } ?? inverse }

    /// Returns the affine map that comes closest to this one around a point.
    package func linearized(at point: Point) -> Transform {
        if let affine { return affine }
        let mapped = apply(to: SIMD3(point, 1))
        let depth = max(mapped.z, Self.nearest)
        let center = Self.flat(mapped) / depth
        let across = (Self.flat(xAxis) - center * xAxis.z) / depth
        let down = (Self.flat(yAxis) - center * yAxis.z) / depth
        return Transform(xAxis: across, yAxis: down, origin: center - across * point.x - down * point.y)
    }

    /// The same map as a `Transform`, if it has no perspective.
    package var affine: Transform? {
        guard abs(xAxis.z) < 1e-12, abs(yAxis.z) < 1e-12, origin.z > Self.nearest else { return nil }
        return Transform(
            xAxis: Self.flat(xAxis) / origin.z, yAxis: Self.flat(yAxis) / origin.z, origin: Self.flat(origin) / origin.z
        )
    }

    private static func flat(_ vector: SIMD3<Double>) -> Point { Point(vector.x, vector.y) }

    private static func cross(_ left: SIMD3<Double>, _ right: SIMD3<Double>) -> SIMD3<Double> {
        SIMD3(left.y * right.z - left.z * right.y, left.z * right.x - left.x * right.z, flat(left).cross(flat(right)))
    }

    private func apply(to vector: SIMD3<Double>) -> SIMD3<Double> {
        let turned = xAxis * vector.x + yAxis * vector.y
        return turned + origin * vector.z
    }

    /// Nil behind the eye.
    package func apply(to point: Point) -> Point? {
        let mapped = apply(to: SIMD3(point, 1))
        return mapped.z > 0 ? Self.flat(mapped) / mapped.z : nil
    }

    /// The upright box around the part of the mapped rectangle that is in front of the eye.
    package func apply(to rect: Rect) -> Rect {
        guard rect.minimum.x <= rect.maximum.x else { return .nothing }
        let corners = rect.corners.map { apply(to: SIMD3($0, 1)) }
        var result = Rect.nothing
        for (index, corner) in corners.enumerated() {
            let next = corners[(index + 1) % 4]
            if corner.z >= Self.nearest { result = result.including(Self.flat(corner) / corner.z) }
            if (corner.z >= Self.nearest) != (next.z >= Self.nearest) {
                let crossing = corner + (next - corner) * ((Self.nearest - corner.z) / (next.z - corner.z))
                result = result.including(Self.flat(crossing) / Self.nearest)
            }
        }
        return result
    }

    /// The map that applies `inner` first, then `outer`.
    package static func * (outer: Projection, inner: Projection) -> Projection {
        Projection(
            xAxis: outer.apply(to: inner.xAxis), yAxis: outer.apply(to: inner.yAxis),
            origin: outer.apply(to: inner.origin))
    }
}
