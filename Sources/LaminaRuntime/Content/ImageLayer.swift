import LaminaGraphics
import LaminaScene

struct ImageLayer: LayerContent {
    let node: Node
    var face: ContentChange.Face?

    var drawn: Content? {
        picture.map { .image(ImageContent(picture: $0, fit: node.word(.fit), tint: node.color(.tint))) }
    }

    /// It keeps its shape if one side is given.
    func naturalSize(_ axis: Axis) -> Double? {
        guard let shape = picture?.size, shape.min() > 0 else { return 0 }
        let followsOtherSide = axis == .vertical || node.sizing.writtenSize(axis.other) != nil
        return followsOtherSide ? node.size(axis.other) * shape[axis] / shape[axis.other] : shape[axis]
    }

    /// An empty name shows nothing.
    private var picture: Picture? {
        guard let name = face?.names[0] ?? node.text(.image), !name.isEmpty else { return nil }
        return node.attempt { () throws(Diagnostic) in
            try node.world.scene.media.picture(named: name, at: node.location(of: .image))
        }
    }
}
