import LaminaGraphics

/// The source of the colour that a paint command gives each pixel.
package enum PaintSource {
    case color(UInt32)
    case gradient(GradientSource)
    case image(ImageSource)
    /// An index into a `DisplayList`'s refractions. It can paint only rings.
    case refraction(Int)
    /// An index into a `DisplayList`'s path refractions. It can paint only paths.
    case pathRefraction(Int)

    package var isOpaque: Bool {
        switch self {
        case .color(let pixel): pixel >> 24 == 255
        case .gradient(let gradient): gradient.isOpaque
        case .image(let image): image.isOpaque
        case .refraction, .pathRefraction: false
        }
    }
}

/// A gradient stop, prepared for the kernels.
package struct GradientStop {
    package let color: UInt32
    /// The position at which the blend from the previous stop begins. `rate` is the weight, out of 2¹⁵, gained per unit
    /// of position.
    package let start: Float
    package let rate: Float

    package init(color: UInt32, start: Double, end: Double) {
        self.color = color
        self.start = Float(start)
        rate = Float(32768 / max(end - start, 1e-7))
    }
}

/// A gradient in pixel space, whose stops are in a `DisplayList`'s table.
package struct GradientSource {
    /// For a linear gradient, `across` is the position along it. For the others, `across` and `down` are coordinates
    /// relative to the centre.
    package let across: LinearFunction
    package let down: LinearFunction
    package let stops: TableRange
    /// The distance of the focus from the centre, in radii. A radial gradient's position is the distance from its
    /// focus, plus `across` times this.
    package let focalOffset: Float
    package let kind: Gradient.Kind
    package let isOpaque: Bool

    package init(
        kind: Gradient.Kind, across: LinearFunction, down: LinearFunction, focalOffset: Float, stops: TableRange,
        isOpaque: Bool
    ) {
        self.focalOffset = focalOffset
        self.kind = kind
        self.across = across
        self.down = down
        self.stops = stops
        self.isOpaque = isOpaque
    }
}

/// A `Bitmap`, sampled bilinearly and clamped to its edge.
package struct ImageSource {
    package let texture: Texture
    /// `across` and `down`, divided by `depth`, give a pixel's texel coordinates. Texel centres are at whole numbers.
    package let across: LinearFunction
    package let down: LinearFunction
    /// The homogeneous w coordinate, or nil if there is no perspective.
    package let depth: LinearFunction?
    /// With `isTinted`, the colour that is painted through the image's alpha. Otherwise only its alpha is used, as the
    /// image's opacity.
    package let tint: UInt32
    package let isTinted: Bool
    package let isOpaque: Bool

    /// `inverse` maps pixels to texels.
    package init(_ bitmap: Bitmap, inverse: Homography, tint: UInt32, isTinted: Bool = false, isOpaque: Bool) {
        func linearFunction(_ value: (SIMD3<Double>) -> Double) -> LinearFunction {
            LinearFunction(slope: Point(value(inverse.xAxis), value(inverse.yAxis)), offset: value(inverse.origin))
        }
        texture = Texture(bitmap)
        across = linearFunction { $0.x - $0.z / 2 }
        down = linearFunction { $0.y - $0.z / 2 }
        depth = inverse.xAxis.z == 0 && inverse.yAxis.z == 0 && inverse.origin.z == 1 ? nil : linearFunction { $0.z }
        self.tint = tint
        self.isTinted = isTinted
        self.isOpaque = isOpaque && tint >> 24 == 255
    }
}

/// A corner of a triangle with smooth shading: its x and y in texels, two unused lanes, and then its premultiplied
/// colour from 0 to 255.
package typealias ColoredVertex = SIMD8<Float>

/// An image refracted by the curved rim of a glass pane.
package struct RefractionSource {
    package let image: ImageSource
    package let pane: BoxShape
    /// The rim's width, in the pane's pixels.
    package let rimWidth: Float
    /// The displacement at the very edge along each of the pane's two axes, in texels. The image is sampled that far
    /// inwards.
    package let shifts: (across: SIMD2<Float>, down: SIMD2<Float>)
    /// The direction towards the light, in the pane's axes. Its length is the square root of the light's strength.
    package let light: SIMD2<Float>

    package init(image: ImageSource, pane: BoxShape, rimWidth: Double, shifts: (Point, Point), light: Point) {
        self.image = image
        self.pane = pane
        self.rimWidth = Float(rimWidth)
        self.shifts = (SIMD2(shifts.0), SIMD2(shifts.1))
        self.light = SIMD2(light)
    }
}
