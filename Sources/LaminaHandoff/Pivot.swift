import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// The anchor and the perspective of a layer that turns or scales, where they are not a toolkit's defaults.
struct Pivot {
    /// The anchor is in shares of the layer's box.
    let anchor: Point?
    private let perspective: Double?

    /// Returns nil if the properties that move need neither.
    init?(moving properties: [Property], resting: [Property: [Double]]) {
        let given = resting[.anchor].flatMap { $0.count == 2 ? Point($0) : nil }
        let turns = properties.contains(where: Property.turns.contains)
        anchor = turns && given != Point(0.5, 0.5) ? given : nil
        let tilts = properties.contains(.rotateX) || properties.contains(.rotateY)
        perspective = resting[.perspective]?.first.flatMap { tilts && $0 > 0 ? $0 : nil }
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
    /// These act about the anchor.
    static let turns: Set<Property> = [.scale, .scaleX, .scaleY, .rotate, .rotateX, .rotateY]
}

extension LayerMotion {
    var pivot: Pivot? { Pivot(moving: courses.map(\.property), resting: resting) }
}
