import LaminaGraphics
import LaminaSystem

/// A path that a layer is cut to, or cut by.
struct Mask: Sendable {
    enum Mode: String {
        case add = "a", subtract = "s", intersect = "i", lighten = "l", darken = "d", difference = "f"
    }

    let mode: Mode
    private let isInverted: Bool
    private let path: Animated<Bezier>
    private let isClosed: Bool
    private let opacity: Animated<Vector>
    private let expansion: Animated<Vector>

    /// Nil for one that is switched off.
    init?(_ json: JSONValue, _ reading: Reading) {
        guard let mode = Mode(rawValue: json["mode"].text ?? "i") else { return nil }
        self.mode = mode
        isInverted = json["inv"].isTrue
        path = reading.property(json["pt"], Bezier())
        isClosed = json["cl"].isTrue
        opacity = reading.number(json["o"], 100)
        expansion = reading.number(json["x"])
        if reading.number(json["f"]).values.contains(where: { $0 != .zero }) { reading.omit("the feather of a mask") }
    }

    var parts: Int { 3 + (path.values.map(\.vertices.count).max() ?? 0) / 16 }

    /// The layer whose alpha all the masks come to. `area` holds all that they could let through.
    static func layer(of masks: [Mask], over area: Rect, at frame: Double) -> Layer {
        var whole: Layer {
            Layer {
                $0.box = RoundedBox(size: area.size + 4)
                $0.transform = Transform(translation: area.minimum - 2)
                $0.fill = .color(.one)
            }
        }
        var result: Layer?
        for mask in masks {
            var shape = mask.shape(at: frame)
            if mask.isInverted { shape = whole.masked(by: shape, mode: .invertedAlpha) }
            shape.opacity = (mask.opacity.number(at: frame) / 100).clamped(0, 1)
            shape.commitPlacement()
            switch (mask.mode, result) {
            case (.subtract, _): result = (result ?? whole).masked(by: shape, mode: .invertedAlpha)
            case (_, nil): result = shape
            case (.add, let before?), (.lighten, let before?): result = Layer { $0.children = [before, shape] }
            case (.intersect, let before?), (.darken, let before?): result = before.masked(by: shape, mode: .alpha)
            case (.difference, let before?):
                result = Layer {
                    $0.children = [
                        before.masked(by: shape, mode: .invertedAlpha), shape.masked(by: before, mode: .invertedAlpha),
                    ]
                }
            }
        }
        return result ?? whole
    }

    private func shape(at frame: Double) -> Layer {
        var bezier = path[frame]
        bezier.isClosed = bezier.isClosed || isClosed
        let outline = Path(contours: bezier.contours)
        let margin = expansion.number(at: frame)
        var style = StrokeStyle()
        style.width = 2 * abs(margin)
        style.join = .round
        func layer(fills: Bool, strokes: Bool) -> Layer {
            let content = ShapeContent(
                path: outline, fill: fills ? .color(.one) : nil, fillRule: .nonzero,
                stroke: strokes ? (style, .color(.one)) : nil)
            return Layer { $0.content = .shape(content) }
        }
        let filled = layer(fills: true, strokes: margin > 0)
        return margin < 0 ? filled.masked(by: layer(fills: false, strokes: true), mode: .invertedAlpha) : filled
    }
}
