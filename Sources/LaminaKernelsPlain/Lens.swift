import LaminaGraphics
import LaminaKernels

/// Looks the further inwards the nearer a pixel is to the pane's edge, and lights the rim where it faces the lamp.
struct LensShader: Shader {
    let lens: Lens
    var start: SIMD4<Float> = .zero
    var depthStart: Float = 1

    @inline(__always) var isOpaque: Bool { lens.image.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        start = SIMD4(
            lens.pane.across.value(inRow: y), lens.pane.down.value(inRow: y), lens.image.across.value(inRow: y),
            lens.image.down.value(inRow: y))
        depthStart = lens.image.depth?.value(inRow: y) ?? 1
    }

    @inline(__always) func colors(at x: Int) -> Channels {
        let pane = lens.pane
        let columns = Floats(columnsFrom: x)
        let across = columns * pane.across.perColumn + start.x
        let down = columns * pane.down.perColumn + start.y
        // A corner is at least as round as the rim is wide, so that the rim has no crease.
        let radius = Floats(corners: pane.reaches, across: across, down: down).atLeast(lens.depth)
        let right = (across.magnitude - pane.halfWidth + radius).atLeast(0)
        let up = (down.magnitude - pane.halfHeight + radius).atLeast(0)
        let distance = (right * right + up * up).root.atLeast(1e-6)
        let nearness = ((distance - radius) * (1 / lens.depth) + 1).saturated
        let square = nearness * nearness
        let inverse = 1 / distance
        let normalAcross = (right * inverse).withSign(of: across)
        let normalDown = (up * inverse).withSign(of: down)
        let slope = square * (0.45 + 0.55 * square)
        let shiftAcross: Floats = normalAcross * lens.shifts.across.x + normalDown * lens.shifts.down.x
        let shiftDown: Floats = normalAcross * lens.shifts.across.y + normalDown * lens.shifts.down.y
        var texelAcross = columns * lens.image.across.perColumn + start.z
        var texelDown = columns * lens.image.down.perColumn + start.w
        if let ramp = lens.image.depth {
            let depth = columns * ramp.perColumn + depthStart
            let factor = (1 / depth).replacing(with: 0, where: depth .<= 0)
            texelAcross *= factor
            texelDown *= factor
        }
        let colors = lens.image.texture.colors(
            across: texelAcross - shiftAcross * slope, down: texelDown - shiftDown * slope)
        let facing: Floats = normalAcross * lens.light.x + normalDown * lens.light.y
        let glow = (facing * facing * square * square).atMost(1)
        return lens.image.tinted(colors.mixed(with: Channels(color: .max), by: (glow * 32767).nearest.doubled))
    }
}

extension SIMD8 where Scalar == Float {
    /// For values that are not negative.
    @inline(__always) fileprivate func withSign(of other: Floats) -> Floats {
        cast((cast(self) as Pixels) | (cast(other) as Pixels) & 0x8000_0000)
    }

    /// Of four values clockwise from the top left, the one for the corner that each point lies towards.
    @inline(__always) init(corners values: (Float, Float, Float, Float), across: Floats, down: Floats) {
        let top = Floats(repeating: values.0).replacing(with: values.1, where: across .> 0)
        let bottom = Floats(repeating: values.3).replacing(with: values.2, where: across .> 0)
        self = top.replacing(with: bottom, where: down .> 0)
    }
}
