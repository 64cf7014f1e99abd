import LaminaGraphics

/// A layer mask: an animated path that adds to or removes from the visible part of a layer.
struct LottieMask: Sendable {
    enum Mode: String {
        case add = "a", subtract = "s", intersect = "i", lighten = "l", darken = "d", difference = "f"
    }

    let mode: Mode
    private let isInverted: Bool
    private let path: Animated<BezierShape>
    private let isClosed: Bool
    private let opacity: Animated<Vector>
    private let expansion: Animated<Vector>

    /// Returns nil for a mask that is switched off.
    init?(_ json: LottieValue, _ context: LottieParseContext) {
        guard let mode = Mode(rawValue: json["mode"].text ?? "i") else { return nil }
        self.mode = mode
        isInverted = json["inv"].isTrue
        path = context.property(json["pt"], BezierShape())
        isClosed = json["cl"].isTrue
        opacity = context.number(json["o"], 100)
        expansion = context.number(json["x"])
        if context.number(json["f"]).values.contains(where: { $0 != .zero }) {
            context.noteUnsupported("the feather of a mask")
        }
    }

    var complexity: Int { 3 + (path.values.map { $0.vertices.count }.max() ?? 0) / 16 }

    /// Combines `masks` into one layer whose alpha is their coverage. `area` must contain all the content that they
    /// could reveal.
    static func layer(of masks: [LottieMask], over area: Rect, at frame: Double) -> Layer {
        var fullCoverage: Layer {
            Layer {
                $0.box = RoundedBox(size: area.size + 4)
                $0.transform = Transform(translation: area.minimum - 2)
                $0.fill = .color(.one)
            }
        }
        var result: Layer?
        for mask in masks {
            var shape = mask.shape(at: frame)
            if mask.isInverted { shape = fullCoverage.masked(by: shape, mode: .invertedAlpha) }
            shape.opacity = (mask.opacity.number(at: frame) / 100).clamped(0, 1)
            shape.commitPlacement()
            switch (mask.mode, result) {
            case (.subtract, _): result = (result ?? fullCoverage).masked(by: shape, mode: .invertedAlpha)
            case (_, nil): result = shape
            case (.add, let accumulated?), (.lighten, let accumulated?):
                result = Layer { $0.children = [accumulated, shape] }
            case (.intersect, let accumulated?), (.darken, let accumulated?):
                result = accumulated.masked(by: shape, mode: .alpha)
            case (.difference, let accumulated?):
                result = Layer {
                    $0.children = [
                        accumulated.masked(by: shape, mode: .invertedAlpha),
                        shape.masked(by: accumulated, mode: .invertedAlpha),
                    ]
                }
            }
        }
        return result ?? fullCoverage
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
