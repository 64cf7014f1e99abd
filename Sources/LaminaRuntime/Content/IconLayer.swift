import LaminaGraphics
import LaminaScene

struct IconLayer: LayerContent {
    private static var standardSide: Double { 24 }

    let node: Node
    var face: ContentChange.Face?

    var drawn: Content? {
        guard let name = face?.names[0] ?? node.text(.icon), !name.isEmpty else { return nil }
        let request = node.attempt { () throws(Diagnostic) in
            try node.world.scene.media.icon(named: name, at: node.location(of: .icon))
        }
        guard let request, node.world.measuresText else { return nil }
        let side = node.size.min()
        let placement = Transform(scale: Size(repeating: side), translation: (node.size - side) / 2)
        let shaped = TextLayer(node: node).shape(request)
        return .text(TextContent(shaped: shaped, placement: placement, paints: [node.style.textPaint]))
    }

    /// It stays square if one side is given.
    func naturalSize(_ axis: Axis) -> Double? {
        node.sizing.writtenSize(axis.other) == nil ? Self.standardSide : node.size(axis.other)
    }
}
