import LaminaGraphics
import LaminaModel

/// The interpolated geometry and decoration (fill, border, shadows) of a shared element, in the coordinates of the
/// flight's host.
struct FlightAppearance {
    /// The metrics of plain text, which is aligned by its glyphs instead of its box.
    struct TextMetrics {
        let text: String
        var fontSize: Double
        /// The width of the text, or nil if it has more than one line.
        var lineLength: Double?
        /// The midpoint of the text's left edge, in the box's coordinates.
        var anchor: Point
    }

    var center: Point = .zero
    var size: Size = .zero
    var degrees: Double = 0
    /// The box's y axis before rotation. It differs from (0, 1) if the box is scaled unevenly or skewed.
    var yAxis: Point = Point(0, 1)
    var radii: SIMD4<Double> = .zero
    var opacity: Double = 1
    /// The rectangle that the ancestors' clips leave visible.
    var clipRect: Rect = .nothing
    var fill: PremultipliedColor = .zero
    var border: (width: Double, color: PremultipliedColor) = (0, .zero)
    var shadows: [Shadow] = []
    var backdropBlur: Double = 0
    var backdropSaturation: Double = 1
    var textMetrics: TextMetrics?

    /// The transform from the box's coordinates to the host's.
    var transform: Transform {
        let shape = Transform(xAxis: Point(1, 0), yAxis: yAxis, origin: .zero)
        return Transform(translation: center) * Transform(scale: .one, degrees: degrees) * shape
            * Transform(translation: -size / 2)
    }

    mutating func interpolate(towards other: FlightAppearance, by fraction: Double) {
        func mix<Vector: SIMD<Double>>(_ from: Vector, _ to: Vector) -> Vector { from + (to - from) * fraction }
        func mix(_ from: Double, _ to: Double) -> Double { from + (to - from) * fraction }
        center = mix(center, other.center)
        size = pointwiseMax(mix(size, other.size), .zero)
        // The rotation takes the shorter way round.
        degrees += (other.degrees - degrees).remainder(dividingBy: 360) * fraction
        yAxis = mix(yAxis, other.yAxis)
        opacity = mix(opacity, other.opacity)
        radii = mix(radii, other.radii)
        fill = mix(fill, other.fill)
        clipRect = Rect(
            from: mix(clipRect.minimum, other.clipRect.minimum), to: mix(clipRect.maximum, other.clipRect.maximum))
        border = (mix(border.width, other.border.width), mix(border.color, other.border.color))
        shadows = (0..<max(shadows.count, other.shadows.count)).map { index in
            let none = Shadow(color: .zero, radius: 0, offset: .zero)
            let from = index < shadows.count ? shadows[index] : none
            let to = index < other.shadows.count ? other.shadows[index] : none
            var shadow = Shadow(
                color: mix(from.color, to.color), radius: max(mix(from.radius, to.radius), 0),
                offset: mix(from.offset, to.offset))
            shadow.spread = mix(from.spread, to.spread)
            return shadow
        }
        backdropBlur = max(mix(backdropBlur, other.backdropBlur), 0)
        backdropSaturation = max(mix(backdropSaturation, other.backdropSaturation), 0)
        guard let mine = textMetrics, let theirs = other.textMetrics, mine.text == theirs.text else {
            return textMetrics = nil
        }
        let length = mine.lineLength.flatMap { from in theirs.lineLength.map { mix(from, $0) } }
        textMetrics = TextMetrics(
            text: mine.text, fontSize: mix(mine.fontSize, theirs.fontSize), lineLength: length,
            anchor: mix(mine.anchor, theirs.anchor))
    }
}

extension Paint {
    var solidColor: PremultipliedColor? { if case .color(let color) = self { color } else { nil } }
}
