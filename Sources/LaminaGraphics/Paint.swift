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

    package init(color: PremultipliedColor, radius: Double, offset: Point) {
        self.color = color
        self.radius = radius
        self.offset = offset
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
package enum BlendMode: String, CaseIterable, Sendable { case normal, multiply, screen, overlay, plus }
