/// A colour or gradient that fills a shape.
package enum Paint: Equatable, Sendable {
    case color(PremultipliedColor)
    indirect case gradient(Gradient)

    package var minAlpha: Double {
        switch self {
        case .color(let color): color.w.clamped(0, 1)
        case .gradient(let gradient): gradient.stops.reduce(1) { min($0, $1.color.w) }.clamped(0, 1)
        }
    }

    /// The alpha if it is the same everywhere, and otherwise nil.
    package var uniformAlpha: Double? {
        switch self {
        case .color(let color):
            return color.w.clamped(0, 1)
        case .gradient(let gradient):
            let alpha = gradient.stops[0].color.w
            return gradient.stops.allSatisfy { $0.color.w == alpha } ? alpha.clamped(0, 1) : nil
        }
    }
}

/// A gradient defined in the unit square, which is stretched over a layer's box.
package struct Gradient: Equatable, Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case linear, radial, conic, mesh
        /// A linear gradient that keeps its angle on a box of any shape, as one in CSS does.
        case angled
    }

    package struct Stop: Equatable, Sendable {
        package var position: Double
        package var color: PremultipliedColor

        package init(position: Double, color: PremultipliedColor) {
            self.position = position
            self.color = color
        }
    }

    package var kind: Kind
    /// The colour stops. There is at least one.
    package var stops: [Stop]
    package var from: Point
    package var to: Point
    /// The focal point of a radial gradient, as an offset from the centre in radii. Its length is less than 1.
    package var focus: Point = .zero
    /// The places of a mesh's colours. A mesh ignores the positions of its stops, and `from` and `to`.
    package var grid: MeshGrid?

    package init(kind: Kind, stops: [Stop], from: Point, to: Point) {
        self.kind = kind
        self.stops = stops
        self.from = from
        self.to = to
    }

    /// Returns the linear gradient that an angled one is on a box of this size. Any other gradient is unchanged.
    package func resolved(in size: Size) -> Gradient {
        guard kind == .angled else { return self }
        var linear = self
        linear.kind = .linear
        let span = to - from
        let stretched = span * size
        guard span.length > 1e-6, stretched.length > 1e-6 else { return linear }
        // The line covers the same share of the way from corner to corner as it does in a square.
        let share = span.dot(span) / (abs(span.x) + abs(span.y))
        let slope = stretched / (share * (abs(stretched.x) + abs(stretched.y)))
        let half = slope / (2 * slope.dot(slope))
        let center = (from + to) / 2
        linear.from = center - half
        linear.to = center + half
        return linear
    }
}

/// A drop shadow or an inner shadow.
package struct Shadow: Equatable, Sendable {
    package var color: PremultipliedColor
    /// The σ of the Gaussian blur.
    package var radius: Double
    package var offset: Point
    /// The distance by which the shadow's shape is grown on each side before it is blurred.
    package var spread: Double

    package init(color: PremultipliedColor, radius: Double, offset: Point, spread: Double = 0) {
        self.color = color
        self.radius = radius
        self.offset = offset
        self.spread = spread
    }
}

/// A border, which is drawn inside the edge of a layer's box.
package struct Border: Equatable, Sendable {
    package var width: Double
    package var paint: Paint

    package init(width: Double, paint: Paint) {
        self.width = width
        self.paint = paint
    }
}

/// How a layer's colours combine with those behind it.
package enum BlendMode: String, CaseIterable, Sendable {
    case normal, multiply, screen, overlay, plus, darken, lighten, colorDodge, colorBurn, hardLight, softLight
    case difference, exclusion, hue, saturation, color, luminosity, plusLighter, plusDarker
}

/// A filter that maps each colour's lightness to a mix of two colours.
package struct Duotone: Equatable, Sendable {
    /// The opaque pixel values to which black and white are mapped.
    package let black: UInt32
    package let white: UInt32
    /// The amount runs from 0, which changes nothing, to 1.
    package let amount: Float

    package init(black: UInt32, white: UInt32, amount: Float) {
        self.black = black
        self.white = white
        self.amount = amount
    }
}

/// The CSS filters of the same names, applied in this order and followed by a duotone.
package struct ColorFilter: Equatable, Sendable {
    package var brightness: Double
    package var contrast: Double
    /// The hue rotation, in degrees.
    package var hueRotation: Double
    package var saturation: Double
    package var duotone: Duotone = Duotone(black: 0, white: 0, amount: 0)

    package init(brightness: Double = 1, contrast: Double = 1, hueRotation: Double = 0, saturation: Double = 1) {
        self.brightness = brightness
        self.contrast = contrast
        self.hueRotation = hueRotation
        self.saturation = saturation
    }

    package var isNeutral: Bool { self == ColorFilter() }
}

/// The channel of a mask that determines where the masked layer shows.
package enum MaskMode: CaseIterable, Sendable { case alpha, invertedAlpha, luminance, invertedLuminance }

/// A refracting glass pane in the shape of a layer's box or path, through which the backdrop is seen.
package struct Glass: Equatable, Sendable {
    /// The strength of the effect, from 0 to 1. The other values are already scaled by it.
    package var amount: Double
    /// The σ of the backdrop's blur.
    package var frost: Double
    /// The refraction: how far inwards the backdrop is sampled at the very edge, in points.
    package var bend: Double
    /// The width of the curved rim.
    package var depth: Double
    /// The brightness of the rim's highlight, from 0 to 1.
    package var light: Double
    package var saturation: Double
    package var tint: PremultipliedColor

    package init(
        amount: Double, frost: Double, bend: Double, depth: Double, light: Double, saturation: Double,
        tint: PremultipliedColor
    ) {
        self.amount = amount
        self.frost = frost
        self.bend = bend
        self.depth = depth
        self.light = light
        self.saturation = saturation
        self.tint = tint
    }

    /// Returns the paint of the bright line along the edge of a pane of this size. It is strongest where the edge faces
    /// towards or away from the light.
    package func edgeHighlight(around size: Size) -> Gradient {
        let stops = [(0.0, 0.95), (0.35, 0.22), (0.65, 0.18), (1, 0.7)].map { position, alpha in
            Gradient.Stop(position: position, color: .one * (alpha * light))
        }
        // A long pane is lit along its length, and not only at one end.
        let tilt = 0.4 * size.min() / Size(max(size.x, 1e-3), max(size.y, 1e-3))
        let halfSpan = size.x > size.y ? Point(tilt.x + 0.12, 0.5) : Point(0.5, tilt.y + 0.12)
        return Gradient(kind: .linear, stops: stops, from: 0.5 - halfSpan, to: 0.5 + halfSpan)
    }
}
