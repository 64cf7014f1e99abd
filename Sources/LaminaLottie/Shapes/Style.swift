import LaminaGraphics
import LaminaSystem

/// A fill or a stroke, in a colour or a gradient.
final class Style: Sendable {
    private enum Ink {
        case color(Animated<Vector>)
        case gradient(GradientInk)
    }

    private struct Pen {
        var style: StrokeStyle = StrokeStyle()
        let width: Animated<Vector>
        let miterLimit: Animated<Vector>
        let dashes: [Animated<Vector>]
        let dashOffset: Animated<Vector>?
    }

    private let ink: Ink
    private let pen: Pen?
    private let opacity: Animated<Vector>
    private let rule: FillRule
    private let blend: BlendMode

    init?(_ json: JSONValue, type: String, _ reading: Reading) {
        guard ["fl", "st", "gf", "gs"].contains(type) else { return nil }
        ink = type.hasPrefix("g") ? .gradient(GradientInk(json, reading)) : .color(reading.number(json["c"]))
        opacity = reading.number(
            json["o"], json["fillEnabled"].exists && !json["fillEnabled"].isTrue && type == "fl" ? 0 : 100)
        rule = json["r"].integer == 2 ? .evenodd : .nonzero
        blend = CompositionReader.blendMode(json["bm"], reading)
        guard type == "st" || type == "gs" else {
            pen = nil
            return
        }
        let dashes = json["d"].items.prefix(100)
        var pen = Pen(
            width: reading.number(json["w"], 1), miterLimit: reading.number(json["ml2"], json["ml"].number ?? 4),
            dashes: dashes.filter { $0["n"].text != "o" }.map { reading.number($0["v"]) },
            dashOffset: dashes.first { $0["n"].text == "o" }.map { reading.number($0["v"]) })
        pen.style.cap = StrokeStyle.Cap.allCases[(json["lc"].integer ?? 2).clamped(1, 3) - 1]
        pen.style.join = StrokeStyle.Join.allCases[(json["lj"].integer ?? 2).clamped(1, 3) - 1]
        self.pen = pen
    }

    /// Nil if nothing would show.
    func layer(of path: @autoclosure () -> Path, at frame: Double) -> Layer? {
        let alpha = (opacity.number(at: frame) / 100).clamped(0, 1)
        guard alpha > 0, pen?.width.number(at: frame) ?? 1 > 0, case let path = path(), !path.contours.isEmpty else {
            return nil
        }
        let paint: Paint =
            switch ink {
            case .color(let color): .color(color.color(at: frame, alpha: alpha))
            case .gradient(let gradient): .gradient(gradient.gradient(at: frame, alpha: alpha))
            }
        var content = ShapeContent(path: path, fill: pen == nil ? paint : nil, fillRule: rule, stroke: nil)
        if let pen {
            var style = pen.style
            style.width = pen.width.number(at: frame)
            style.miterLimit = pen.miterLimit.number(at: frame).clamped(1, 1000)
            style.dash = pen.dashes.map { $0.number(at: frame) }
            style.dashOffset = pen.dashOffset?.number(at: frame) ?? 0
            content.stroke = (style, paint)
        }
        return Layer {
            // A gradient is stretched over the box, so with this one its points are the layer's.
            $0.box = RoundedBox(size: .one)
            $0.content = .shape(content)
            $0.blend = blend
        }
    }
}
