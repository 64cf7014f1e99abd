import LaminaGraphics
import LaminaKernels

/// Shades the rim of a glass pane. The nearer a pixel is to the edge, the further inwards it samples the image. The rim
/// is lit where it faces towards or away from the light.
struct RefractionShader: Shader {
    let refraction: RefractionSource
    var start: SIMD4<Float> = .zero
    var depthStart: Float = 1

    @inline(__always) var isOpaque: Bool { refraction.image.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        start = SIMD4(
            refraction.pane.across.value(inRow: y), refraction.pane.down.value(inRow: y),
            refraction.image.across.value(inRow: y),
            refraction.image.down.value(inRow: y))
        depthStart = refraction.image.depth?.value(inRow: y) ?? 1
    }

    @inline(__always) func colors(at x: Int) -> Channels {
        let pane = refraction.pane
        let columns = Floats(columnsFrom: x)
        let across = columns * pane.across.perColumn + start.x
        let down = columns * pane.down.perColumn + start.y
        // A corner is at least as round as the rim is wide, so that the rim has no crease.
        let radius = Floats(corners: pane.cornerExtents, across: across, down: down).atLeast(refraction.rimWidth)
        let right = (across.magnitude - pane.halfWidth + radius).atLeast(0)
        let up = (down.magnitude - pane.halfHeight + radius).atLeast(0)
        let distance = (right * right + up * up).root.atLeast(1e-6)
        let nearness = ((distance - radius) * (1 / refraction.rimWidth) + 1).saturated
        let square = nearness * nearness
        let inverse = 1 / distance
        let normalAcross = (right * inverse).withSign(of: across)
        let normalDown = (up * inverse).withSign(of: down)
        let slope = square * (0.45 + 0.55 * square)
        let shiftAcross: Floats = normalAcross * refraction.shifts.across.x + normalDown * refraction.shifts.down.x
        let shiftDown: Floats = normalAcross * refraction.shifts.across.y + normalDown * refraction.shifts.down.y
        let facing: Floats = normalAcross * refraction.light.x + normalDown * refraction.light.y
        return refraction.image.refracted(
            at: columns, start: start.highHalf, depthStart: depthStart, by: (shiftAcross * slope, shiftDown * slope),
            glow: facing * facing * square * square)
    }
}

extension ImageSource {
    /// Samples the image against a shift in texels, and mixes it with white by `glow`. `start` and `depthStart` are the
    /// values of its functions in column 0.
    @inline(__always) func refracted(
        at columns: Floats, start: SIMD2<Float>, depthStart: Float, by shift: (across: Floats, down: Floats),
        glow: Floats
    ) -> Channels {
        var texelAcross = columns * across.perColumn + start.x
        var texelDown = columns * down.perColumn + start.y
        if let depthFunction = depth {
            let depth = columns * depthFunction.perColumn + depthStart
            let factor = (1 / depth).replacing(with: 0, where: depth .<= 0)
            texelAcross *= factor
            texelDown *= factor
        }
        let colors = texture.colors(across: texelAcross - shift.across, down: texelDown - shift.down)
        return tinted(colors.mixed(with: Channels(color: .max), by: (glow.atMost(1) * 32767).nearest.doubled))
    }
}

extension SIMD8 where Scalar == Float {
    /// Copies the sign of `other`. The receiver's lanes must not be negative.
    @inline(__always) fileprivate func withSign(of other: Floats) -> Floats {
        cast((cast(self) as Pixels) | (cast(other) as Pixels) & 0x8000_0000)
    }

    /// Selects for each point the value for its quadrant, from four values given clockwise from the top left.
    @inline(__always) init(corners values: (Float, Float, Float, Float), across: Floats, down: Floats) {
        let top = Floats(repeating: values.0).replacing(with: values.1, where: across .> 0)
        let bottom = Floats(repeating: values.3).replacing(with: values.2, where: across .> 0)
        self = top.replacing(with: bottom, where: down .> 0)
    }
}
