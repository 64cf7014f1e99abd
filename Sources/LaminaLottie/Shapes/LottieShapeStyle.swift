import LaminaGraphics

/// A fill or a stroke, in a colour or a gradient.
final class LottieShapeStyle: Sendable {
    private enum PaintModel {
        case color(Animated<Vector>)
        case gradient(LottieGradient)
    }

    private struct StrokeModel {
        var style: StrokeStyle = StrokeStyle()
        let width: Animated<Vector>
        let miterLimit: Animated<Vector>
        let dashes: [Animated<Vector>]
        let dashOffset: Animated<Vector>?
    }

    private let paintModel: PaintModel
    private let stroke: StrokeModel?
    private let opacity: Animated<Vector>
    private let rule: FillRule
    private let blend: BlendMode

    init?(_ json: LottieValue, type: String, _ context: LottieParseContext) {
        guard ["fl", "st", "gf", "gs"].contains(type) else { return nil }
        paintModel = type.hasPrefix("g") ? .gradient(LottieGradient(json, context)) : .color(context.number(json["c"]))
        opacity = context.number(
            json["o"], json["fillEnabled"].exists && !json["fillEnabled"].isTrue && type == "fl" ? 0 : 100)
        rule = json["r"].integer == 2 ? .evenodd : .nonzero
        blend = CompositionReader.blendMode(json["bm"], context)
        guard type == "st" || type == "gs" else {
            stroke = nil
            return
        }
        let dashes = json["d"].items.prefix(100)
        var stroke = StrokeModel(
            width: context.number(json["w"], 1), miterLimit: context.number(json["ml2"], json["ml"].number ?? 4),
            dashes: dashes.filter { $0["n"].text != "o" }.map { context.number($0["v"]) },
            dashOffset: dashes.first { $0["n"].text == "o" }.map { context.number($0["v"]) })
        stroke.style.cap = StrokeStyle.Cap.allCases[(json["lc"].integer ?? 2).clamped(1, 3) - 1]
        stroke.style.join = StrokeStyle.Join.allCases[(json["lj"].integer ?? 2).clamped(1, 3) - 1]
        self.stroke = stroke
    }

    /// Returns a layer that paints `path` in this style, or nil if nothing would be visible.
    func layer(of path: @autoclosure () -> Path, at frame: Double) -> Layer? {
        let alpha = (opacity.number(at: frame) / 100).clamped(0, 1)
        guard alpha > 0, stroke?.width.number(at: frame) ?? 1 > 0, case let path = path(), !path.contours.isEmpty else {
            return nil
        }
        let paint: Paint =
            switch paintModel {
            case .color(let color): .color(color.color(at: frame, alpha: alpha))
            case .gradient(let gradient): .gradient(gradient.gradient(at: frame, alpha: alpha))
            }
        var content = ShapeContent(path: path, fill: stroke == nil ? paint : nil, fillRule: rule, stroke: nil)
        if let stroke {
            var style = stroke.style
            style.width = stroke.width.number(at: frame)
            style.miterLimit = stroke.miterLimit.number(at: frame).clamped(1, 1000)
            style.dash = stroke.dashes.map { $0.number(at: frame) }
            style.dashOffset = stroke.dashOffset?.number(at: frame) ?? 0
            content.stroke = (style, paint)
        }
        return Layer {
            // Gradient coordinates are relative to the box, so a unit box makes them equal to layer coordinates.
            $0.box = RoundedBox(size: .one)
            $0.content = .shape(content)
            $0.blend = blend
        }
    }
}
