/// What fills a shape.
package enum Paint: Equatable, Sendable {
    case color(PremultipliedColor)
    indirect case gradient(Gradient)

    package var leastAlpha: Double {
        switch self {
        case .color(let color): color.w.clamped(0, 1)
        case .gradient(let gradient): gradient.stops.reduce(1) { min($0, $1.color.w) }.clamped(0, 1)
        }
    }

    /// The alpha, if it is the same everywhere.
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

/// Colours laid out in the unit square, which is stretched over a layer's box.
package struct Gradient: Equatable, Sendable {
    package enum Kind: String, CaseIterable, Sendable { case linear, radial, conic }

    package struct Stop: Equatable, Sendable {
        package var position: Double
        package var color: PremultipliedColor

        package init(position: Double, color: PremultipliedColor) {
            self.position = position
            self.color = color
        }
    }

    package var kind: Kind
    /// At least one.
    package var stops: [Stop]
    package var from: Point
    package var to: Point
    /// In a radial gradient, where the first stop lies: an offset from the centre in radii, shorter than 1.
    package var focus: Point = .zero

    package init(kind: Kind, stops: [Stop], from: Point, to: Point) {
        self.kind = kind
        self.stops = stops
        self.from = from
        self.to = to
    }
}

package struct Shadow: Equatable, Sendable {
    package var color: PremultipliedColor
    /// The Gaussian's σ.
    package var radius: Double
    package var offset: Point
    /// How much wider than its caster the shadow is on each side, before it is blurred.
    package var spread: Double

    package init(color: PremultipliedColor, radius: Double, offset: Point, spread: Double = 0) {
        self.color = color
        self.radius = radius
        self.offset = offset
        self.spread = spread
    }
}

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

/// Replaces each colour by one between two others, according to its lightness.
package struct Duotone: Equatable, Sendable {
    /// Black and white turn into these two opaque pixels.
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

/// CSS's filters of these names, in this order, and then a duotone.
package struct ColorFilter: Equatable, Sendable {
    package var brightness: Double
    package var contrast: Double
    /// In degrees.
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

/// What of a mask lets the layer show.
package enum MaskMode: CaseIterable, Sendable { case alpha, invertedAlpha, luminance, invertedLuminance }

/// A pane in the shape of a layer's box, through which what lies behind it is seen.
package struct Glass: Equatable, Sendable {
    /// How far it has set in, from 0 to 1. The other values are scaled by it already.
    package var amount: Double
    /// The σ of its blur.
    package var frost: Double
    /// How far inwards the very edge looks.
    package var bend: Double
    /// The width of the curved rim.
    package var depth: Double
    /// How brightly the rim shines, from 0 to 1.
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
}
