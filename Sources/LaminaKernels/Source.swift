import LaminaGraphics

/// The colour that a command gives each pixel.
package enum Source {
    case color(UInt32)
    case gradient(GradientSource)
    case image(ImageSource)
    /// One of a `CommandList`'s lenses. It paints only rings.
    case lens(Int)

    package var isOpaque: Bool {
        switch self {
        case .color(let pixel): pixel >> 24 == 255
        case .gradient(let gradient): gradient.isOpaque
        case .image(let image): image.isOpaque
        case .lens: false
        }
    }
}

package struct GradientStop {
    package let color: UInt32
    /// Where the blend from the stop before begins, and how fast it goes: the weight that a unit of the gradient adds.
    package let start: Float
    package let rate: Float

    package init(color: UInt32, start: Double, end: Double) {
        self.color = color
        self.start = Float(start)
        rate = Float(32768 / max(end - start, 1e-7))
    }
}

package struct GradientSource {
    /// A linear gradient's position is `across`. For the others the two are coordinates about the centre.
    package let across: Ramp
    package let down: Ramp
    package let stops: TableRange
    /// A radial gradient's position is the distance from its focus, plus `across` times this.
    package let lean: Float
    package let kind: Gradient.Kind
    package let isOpaque: Bool

    package init(kind: Gradient.Kind, across: Ramp, down: Ramp, lean: Float, stops: TableRange, isOpaque: Bool) {
        self.lean = lean
        self.kind = kind
        self.across = across
        self.down = down
        self.stops = stops
        self.isOpaque = isOpaque
    }
}

/// A `Bitmap`, sampled bilinearly. Its edge pixels go on for ever.
package struct ImageSource {
    package let texture: Texture
    /// In texels, whose centres are whole numbers, once divided by `depth`.
    package let across: Ramp
    package let down: Ramp
    package let depth: Ramp?
    /// With `isTinted`, the colour that is shown through the picture's alpha. Without, its alpha fades the picture.
    package let tint: UInt32
    package let isTinted: Bool
    package let isOpaque: Bool

    /// `inverse` maps pixels to texels.
    package init(_ bitmap: Bitmap, inverse: Projection, tint: UInt32, isTinted: Bool = false, isOpaque: Bool) {
        func ramp(_ value: (SIMD3<Double>) -> Double) -> Ramp {
            Ramp(slope: Point(value(inverse.xAxis), value(inverse.yAxis)), offset: value(inverse.origin))
        }
        texture = Texture(bitmap)
        across = ramp { $0.x - $0.z / 2 }
        down = ramp { $0.y - $0.z / 2 }
        depth = inverse.xAxis.z == 0 && inverse.yAxis.z == 0 && inverse.origin.z == 1 ? nil : ramp { $0.z }
        self.tint = tint
        self.isTinted = isTinted
        self.isOpaque = isOpaque && tint >> 24 == 255
    }
}

/// A picture as it is seen through the curved rim of a pane.
package struct Lens {
    package let image: ImageSource
    package let pane: BoxShape
    /// The rim's width, in the pane's pixels.
    package let depth: Float
    /// In texels: how far the very edge looks inwards, along each of the pane's two axes.
    package let shifts: (across: SIMD2<Float>, down: SIMD2<Float>)
    /// Where the light comes from, in the pane's axes. Its length is the root of its strength.
    package let light: SIMD2<Float>

    package init(image: ImageSource, pane: BoxShape, depth: Double, shifts: (Point, Point), light: Point) {
        self.image = image
        self.pane = pane
        self.depth = Float(depth)
        self.shifts = (SIMD2(shifts.0), SIMD2(shifts.1))
        self.light = SIMD2(light)
    }
}
