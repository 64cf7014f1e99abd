import Glibc
import LaminaGraphics
import LaminaScene

/// A shared element's box and trim, in the points of the layer that it flies in.
struct FlightLook {
    /// Plain text, which is matched by its letters and not by its box.
    struct Words {
        let text: String
        var fontSize: Double
        /// Nil unless it is one line.
        var lineLength: Double?
        /// In the box: the left of the text, half way down.
        var anchor: Point
    }

    var center: Point = .zero
    var size: Size = .zero
    var degrees: Double = 0
    /// Where a step down goes, before the turn. It is not (0, 1) if the box is stretched or slanted.
    var downwards: Point = Point(0, 1)
    var radii: SIMD4<Double> = .zero
    var opacity: Double = 1
    /// What the clips around it leave in sight.
    var visible: Rect = .nothing
    var fill: PremultipliedColor = .zero
    var border: (width: Double, color: PremultipliedColor) = (0, .zero)
    var shadows: [Shadow] = []
    var backdropBlur: Double = 0
    var backdropSaturation: Double = 1
    var words: Words?

    var transform: Transform {
        let shape = Transform(xAxis: Point(1, 0), yAxis: downwards, origin: .zero)
        return Transform(translation: center) * Transform(scale: .one, degrees: degrees) * shape
            * Transform(translation: -size / 2)
    }

    mutating func move(towards other: FlightLook, by share: Double) {
        func mix<Vector: SIMD<Double>>(_ from: Vector, _ to: Vector) -> Vector { from + (to - from) * share }
        func mix(_ from: Double, _ to: Double) -> Double { from + (to - from) * share }
        center = mix(center, other.center)
        size = pointwiseMax(mix(size, other.size), .zero)
        // The shorter way round.
        degrees += remainder(other.degrees - degrees, 360) * share
        downwards = mix(downwards, other.downwards)
        opacity = mix(opacity, other.opacity)
        radii = mix(radii, other.radii)
        fill = mix(fill, other.fill)
        visible = Rect(
            from: mix(visible.minimum, other.visible.minimum), to: mix(visible.maximum, other.visible.maximum))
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
        guard let mine = words, let theirs = other.words, mine.text == theirs.text else { return words = nil }
        let length = mine.lineLength.flatMap { from in theirs.lineLength.map { mix(from, $0) } }
        words = Words(
            text: mine.text, fontSize: mix(mine.fontSize, theirs.fontSize), lineLength: length,
            anchor: mix(mine.anchor, theirs.anchor))
    }
}

extension Paint {
    var solidColor: PremultipliedColor? { if case .color(let color) = self { color } else { nil } }
}
