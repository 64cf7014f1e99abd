import LaminaGraphics

/// A projective transform of 3D space, stored as the columns of a 4 × 4 matrix. Depth increases away from the viewer.
struct Transform3D {
    var xAxis: SIMD4<Double> = SIMD4(1, 0, 0, 0)
    var yAxis: SIMD4<Double> = SIMD4(0, 1, 0, 0)
    var zAxis: SIMD4<Double> = SIMD4(0, 0, 1, 0)
    var origin: SIMD4<Double> = SIMD4(0, 0, 0, 1)

    /// The transform from the plane at depth 0 to the picture.
    var flattened: Homography {
        func withoutDepth(_ column: SIMD4<Double>) -> SIMD3<Double> { SIMD3(column.x, column.y, column.w) }
        return Homography(xAxis: withoutDepth(xAxis), yAxis: withoutDepth(yAxis), origin: withoutDepth(origin))
    }

    func apply(to vector: SIMD4<Double>) -> SIMD4<Double> {
        let inPlane = xAxis * vector.x + yAxis * vector.y
        return inPlane + zAxis * vector.z + origin * vector.w
    }

    /// Returns the transform that applies `inner` first, then `outer`.
    static func * (outer: Transform3D, inner: Transform3D) -> Transform3D {
        Transform3D(
            xAxis: outer.apply(to: inner.xAxis), yAxis: outer.apply(to: inner.yAxis),
            zAxis: outer.apply(to: inner.zAxis), origin: outer.apply(to: inner.origin))
    }
}

extension Transform3D {
    /// Creates a transform that leaves depth alone.
    init(_ map: Transform) {
        self.init(
            xAxis: SIMD4(map.xAxis.x, map.xAxis.y, 0, 0), yAxis: SIMD4(map.yAxis.x, map.yAxis.y, 0, 0),
            origin: SIMD4(map.origin.x, map.origin.y, 0, 1))
    }
}
