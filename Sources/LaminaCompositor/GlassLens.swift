import LaminaGraphics
import LaminaKernels

/// How the rim of a pane bends and reflects, along the two axes of its layer.
struct GlassLens {
    /// The direction towards the light, in the render target's coordinates.
    private static var lightDirection: Point { Point(-0.6, -0.8) }

    /// The displacement at the very edge, in the backdrop's texels.
    let shifts: (Point, Point)
    /// The direction towards the light. Its length is the square root of the light's strength.
    let light: Point

    /// `depth` is the width of the rim, which is less than the glass asks for on a small pane.
    init(
        _ glass: Glass, depth: Double, at center: Point, _ transform: Transform, toFrame: Homography,
        over backdrop: Surface<UInt32>
    ) {
        let toTexels = backdrop.placement.inverse * (toFrame * Homography(transform)).linearized(at: center)
        let bend = glass.bend * depth / glass.depth
        let localLight = transform.inverse.apply(toOffset: Self.lightDirection)
        shifts = (toTexels.xAxis * bend, toTexels.yAxis * bend)
        light = localLight / localLight.length * (0.3 * glass.light).squareRoot()
    }
}

extension ContentHash {
    mutating func add(_ lens: GlassLens) {
        add(lens.shifts.0)
        add(lens.shifts.1)
        add(lens.light)
    }
}
