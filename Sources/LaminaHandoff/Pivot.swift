import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// The anchor and the perspective of a layer that rotates or scales, where they differ from a toolkit's defaults.
struct Pivot {
    /// The anchor, in fractions of the layer's size.
    let anchor: Point?
    private let perspective: Double?

    /// Returns nil if the animated properties need neither.
    init?(moving properties: [Property], baseValues: [Property: [Double]]) {
        let given = baseValues[.anchor].flatMap { $0.count == 2 ? Point($0) : nil }
        let usesAnchor = properties.contains(where: Property.anchored.contains)
        anchor = usesAnchor && given != Point(0.5, 0.5) ? given : nil
        let tilts = properties.contains(.rotateX) || properties.contains(.rotateY)
        perspective = baseValues[.perspective]?.first.flatMap { tilts && $0 > 0 ? $0 : nil }
        guard anchor != nil || perspective != nil else { return nil }
    }

    func notes(for layer: String) -> [String] {
        let about = anchor.map {
            "\(layer) turns and scales about the anchor (\($0.x.short), \($0.y.short)), in shares of its width and height."
        }
        let seen = perspective.map { "\(layer) is seen in perspective, from \($0.short) points away." }
        return [about, seen].compactMap(\.self)
    }
}

extension Property {
    /// The properties that act about the anchor.
    static let anchored: Set<Property> = [.scale, .scaleX, .scaleY, .rotate, .rotateX, .rotateY]
}

extension LayerMotion {
    var pivot: Pivot? { Pivot(moving: tracks.map(\.property), baseValues: restingValues) }
}
