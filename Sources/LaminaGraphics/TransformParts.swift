/// An affine transform as the steps that a vector file animates: it moves the anchor to the origin, scales, shears
/// along x, rotates clockwise, and moves to the position.
package struct TransformParts: Equatable, Sendable {
    package var anchor: Point
    package var position: Point
    package var scale: Size
    /// The distance that a point moves right for each unit that it lies below the anchor.
    package var shear: Double
    /// The rotation, which may exceed a full turn.
    package var degrees: Double

    /// Decomposes a transform. A matrix gives its rotation only up to half turns, so the one nearest to `degrees` is
    /// chosen.
    package init(_ transform: Transform, anchor: Point, near degrees: Double) {
        let unrotated = Transform(scale: .one, degrees: -degrees) * transform
        let across = unrotated.xAxis
        let down = unrotated.yAxis
        // A layer without width still shows its rotation in its y axis.
        let direction = across.length > 1e-12 ? across : Point(down.y, -down.x)
        let correction = direction.length > 1e-12 ? atan(direction.y / direction.x) * 180 / .pi : 0
        let upright = Transform(scale: .one, degrees: -correction) * unrotated
        self.anchor = anchor
        self.degrees = degrees + correction
        position = transform.apply(to: anchor)
        scale = Size(upright.xAxis.x, upright.yAxis.y)
        shear = abs(scale.y) > 1e-12 ? upright.yAxis.x / scale.y : 0
    }

    package var transform: Transform {
        let sheared = Transform(xAxis: Point(scale.x, 0), yAxis: Point(shear, 1) * scale.y, origin: .zero)
        let turned = Transform(scale: .one, degrees: degrees) * sheared
        return Transform(translation: position) * turned * Transform(translation: -anchor)
    }
}
