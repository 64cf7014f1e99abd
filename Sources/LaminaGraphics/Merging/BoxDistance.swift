/// Gives the signed distance from a point to a `PlacedBox`, which is negative inside.
struct BoxDistance {
    let bounds: Rect
    /// The length of the placed box's shorter side.
    let thickness: Double
    private let inverse: Homography
    private let half: Size
    private let cornerExtents: SIMD4<Double>
    private let smoothness: SIMD4<Double>
    /// The factor from the box's lengths to placed ones, if it is the same in every place and direction.
    private let uniformScale: Double?

    /// Returns nil if the box covers nothing, or reaches behind the viewer.
    init?(_ placed: PlacedBox) {
        let (box, placement) = (placed.box, placed.placement)
        let corners = box.rect.corners.compactMap { placement.apply(to: $0) }
        bounds = placement.apply(to: box.rect)
        guard corners.count == 4, placement.isInvertible, !box.rect.isEmpty, bounds.size.sum() < 1e9 else { return nil }
        let (across, down) = (corners[1] - corners[0], corners[3] - corners[0])
        thickness = abs(across.cross(down)) / max(across.length, down.length)
        inverse = placement.exactInverse
        half = box.size / 2
        var extents = SIMD4<Double>.zero
        var smoothness = SIMD4<Double>.zero
        for corner in 0..<4 {
            extents[corner] = box.cornerExtent(ofRadius: box.radii[corner])
            smoothness[corner] = box.smoothness(ofRadius: box.radii[corner])
        }
        cornerExtents = extents
        self.smoothness = smoothness
        uniformScale = placement.affine.flatMap { map in
            let scale = map.xAxis.length
            return abs(abs(map.determinant) - map.maxScale * map.maxScale) < 1e-9 * scale * scale ? scale : nil
        }
    }

    /// Returns the distance and the outward unit normal. Under a stretch or in perspective, the distance is exact only
    /// near the edge.
    @inline(__always) func measure(at point: Point) -> (distance: Double, normal: Point) {
        var local = Point(inverse.origin.x, inverse.origin.y)
        var perX = Point(inverse.xAxis.x, inverse.xAxis.y)
        var perY = Point(inverse.yAxis.x, inverse.yAxis.y)
        local += perX * point.x + perY * point.y
        if let uniformScale {
            let (distance, normal) = measure(offset: local - half)
            return (distance * uniformScale, Point(normal.dot(perX), normal.dot(perY)) * uniformScale)
        }
        let depth = max(inverse.xAxis.z * point.x + inverse.yAxis.z * point.y + inverse.origin.z, 1e-9)
        local /= depth
        perX = (perX - local * inverse.xAxis.z) / depth
        perY = (perY - local * inverse.yAxis.z) / depth
        let (distance, normal) = measure(offset: local - half)
        let gradient = Point(normal.dot(perX), normal.dot(perY))
        let slope = max(gradient.length, 1e-12)
        // Beyond a flattened corner, the distances to the sides are the better bound.
        let beyondX = (abs(local.x - half.x) - half.x) / Point(perX.x, perY.x).length
        let beyondY = (abs(local.y - half.y) - half.y) / Point(perX.y, perY.y).length
        return (max(distance / slope, beyondX, beyondY), gradient / slope)
    }

    /// `offset` is measured from the box's centre, along its own axes.
    @inline(__always) private func measure(offset: Point) -> (distance: Double, normal: Point) {
        let signs = Point(offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1)
        let corner = offset.y < 0 ? (offset.x < 0 ? 0 : 1) : (offset.x < 0 ? 3 : 2)
        let extent = cornerExtents[corner]
        let beyond = offset * signs - half + extent
        guard beyond.x > 0, beyond.y > 0 else {
            return beyond.x > beyond.y ? (beyond.x - extent, Point(signs.x, 0)) : (beyond.y - extent, Point(0, signs.y))
        }
        let length = beyond.length
        let direction = beyond / length
        // The kernels draw a continuous corner with the same polynomial, in sin² of twice the angle.
        let angle = 4 * direction.x * direction.x * direction.y * direction.y
        let bulge = angle * (0.112 + angle * (0.079763 - 0.046885 * angle))
        return (length - extent * (1 + bulge * smoothness[corner]), direction * signs)
    }
}
