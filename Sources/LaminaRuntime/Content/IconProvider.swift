import LaminaGraphics
import LaminaModel

/// Provides the content of an icon layer, which is drawn as a glyph.
final class IconProvider: ContentProvider {
    private static var defaultSize: Double { 24 }

    let node: Node
    /// The content to show instead of the current one, during a content transition.
    let version: ContentChange.Version?

    init(node: Node, version: ContentChange.Version? = nil) {
        self.node = node
        self.version = version
    }

    var drawn: Content? {
        guard let name = version?.contents[0] ?? node.text(.icon), !name.isEmpty else { return nil }
        let request = node.attempt { () throws(Diagnostic) in
            try node.world.scene.media.icon(named: name, at: node.location(of: .icon))
        }
        guard let request, node.world.measuresText else { return nil }
        let side = node.size.min()
        let placement = Transform(scale: Size(repeating: side), translation: (node.size - side) / 2)
        let shaped = TextProvider(node: node).shape(request)
        return .text(TextContent(shaped: shaped, placement: placement, paints: [node.style.textPaint]))
    }

    /// Returns the default size, or the other side's length if that is given, so that the icon stays square.
    func naturalSize(_ axis: Axis) -> Double? {
        node.sizing.sizeExpression(axis.other) == nil ? Self.defaultSize : node.size(axis.other)
    }
}
