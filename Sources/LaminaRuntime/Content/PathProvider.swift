import LaminaGraphics
import LaminaModel

/// Provides the content of a path layer: a filled and stroked vector shape.
final class PathProvider: ContentProvider {
    let node: Node

    init(node: Node) { self.node = node }

    var usesFill: Bool { true }

    var drawn: Content? {
        guard let path = Morph(of: node)?.shown else { return nil }
        return .shape(
            ShapeContent(path: path, fill: node.style.paint(.fill), fillRule: node.keyword(.fillRule), stroke: stroke))
    }

    func naturalSize(_ axis: Axis) -> Double? { nil }
    func extent(_ axis: Axis) -> Double { Morph(of: node)?.shown?.bounds.maximum[axis] ?? 0 }

    private var stroke: (StrokeStyle, Paint)? {
        guard node.style.has(.stroke) else { return nil }
        var style = StrokeStyle()
        style.width = node.number(.strokeWidth)
        style.cap = node.keyword(.strokeCap)
        style.join = node.keyword(.strokeJoin)
        style.dash = node.numbers(.strokeDash)
        style.dashOffset = node.number(.strokeDashOffset)
        style.start = node.number(.strokeStart)
        style.end = node.number(.strokeEnd)
        return (style, node.style.paint(.strokeColor) ?? .black)
    }
}
