/// A 2D projective transform, which may have perspective. It is stored as the columns of a 3 × 3 matrix.
package struct Homography: Equatable, Sendable {
    package var xAxis: SIMD3<Double>
    package var yAxis: SIMD3<Double>
    package var origin: SIMD3<Double>

    /// The near clipping plane, as a fraction of the viewing distance. Anything closer to the eye is clipped.
    package static var nearPlane: Double { 0.02 }

    package init(xAxis: SIMD3<Double>, yAxis: SIMD3<Double>, origin: SIMD3<Double>) {
        self.xAxis = xAxis
        self.yAxis = yAxis
        self.origin = origin
    }

    package init(_ map: Transform) {
        self.init(xAxis: SIMD3(map.xAxis, 0), yAxis: SIMD3(map.yAxis, 0), origin: SIMD3(map.origin, 1))
    }

    /// The determinant, which is negative when the plane faces away from the viewer.
    package var determinant: Double { (xAxis * Self.cross(yAxis, origin)).sum() }
    package var isInvertible: Bool { abs(determinant) > 1e-12 && abs(determinant) < 1e24 }

    /// The inverse transform. It is meaningful only if `isInvertible`.
    package var inverse: Homography {
        let factor = 1 / determinant
        let first = Self.cross(yAxis, origin) * factor
        let second = Self.cross(origin, xAxis) * factor
        let third = Self.cross(xAxis, yAxis) * factor
        return Homography(
            xAxis: SIMD3(first.x, second.x, third.x), yAxis: SIMD3(first.y, second.y, third.y),
            origin: SIMD3(first.z, second.z, third.z))
    }

    /// Like `inverse`, but the inverse of an affine transform stays exactly affine despite rounding.
    package var exactInverse: Homography { affine.map { Homography($0.inverse) } ?? inverse }

    /// Returns the affine map that comes closest to this one around a point.
    package func linearized(at point: Point) -> Transform {
        if let affine { return affine }
        let mapped = apply(to: SIMD3(point, 1))
        let depth = max(mapped.z, Self.nearPlane)
        let center = Self.xy(mapped) / depth
        let across = (Self.xy(xAxis) - center * xAxis.z) / depth
        let down = (Self.xy(yAxis) - center * yAxis.z) / depth
        return Transform(xAxis: across, yAxis: down, origin: center - across * point.x - down * point.y)
    }

    /// The equivalent `Transform`, or nil if there is perspective.
    package var affine: Transform? {
        guard abs(xAxis.z) < 1e-12, abs(yAxis.z) < 1e-12, origin.z > Self.nearPlane else { return nil }
        return Transform(
            xAxis: Self.xy(xAxis) / origin.z, yAxis: Self.xy(yAxis) / origin.z, origin: Self.xy(origin) / origin.z
        )
    }

    private static func xy(_ vector: SIMD3<Double>) -> Point { Point(vector.x, vector.y) }

    private static func cross(_ left: SIMD3<Double>, _ right: SIMD3<Double>) -> SIMD3<Double> {
        SIMD3(left.y * right.z - left.z * right.y, left.z * right.x - left.x * right.z, xy(left).cross(xy(right)))
    }

    private func apply(to vector: SIMD3<Double>) -> SIMD3<Double> {
        let linearPart = xAxis * vector.x + yAxis * vector.y
        return linearPart + origin * vector.z
    }

    /// Returns the projected point, or nil if it lies behind the eye.
    package func apply(to point: Point) -> Point? {
        let mapped = apply(to: SIMD3(point, 1))
        return mapped.z > 0 ? Self.xy(mapped) / mapped.z : nil
    }

    /// Returns the axis-aligned bounds of the projected rectangle, after clipping it to the near plane.
    package func apply(to rect: Rect) -> Rect {
        guard rect.minimum.x <= rect.maximum.x else { return .nothing }
        let corners = rect.corners.map { apply(to: SIMD3($0, 1)) }
        var result = Rect.nothing
        for (index, corner) in corners.enumerated() {
            let next = corners[(index + 1) % 4]
            if corner.z >= Self.nearPlane { result = result.including(Self.xy(corner) / corner.z) }
            if (corner.z >= Self.nearPlane) != (next.z >= Self.nearPlane) {
                let crossing = corner + (next - corner) * ((Self.nearPlane - corner.z) / (next.z - corner.z))
                result = result.including(Self.xy(crossing) / Self.nearPlane)
            }
        }
        return result
    }

    /// Returns the transform that applies `inner` first, then `outer`.
    package static func * (outer: Homography, inner: Homography) -> Homography {
        Homography(
            xAxis: outer.apply(to: inner.xAxis), yAxis: outer.apply(to: inner.yAxis),
            origin: outer.apply(to: inner.origin))
    }
}
