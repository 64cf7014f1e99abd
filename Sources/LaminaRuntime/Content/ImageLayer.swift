import LaminaGraphics
import LaminaScene

struct ImageLayer: LayerContent {
    let node: Node
    var face: ContentChange.Face?

    /// A drawing that has parts is drawn in pieces, among the layer's children.
    var drawn: Content? {
        guard node.template.artwork == nil, let picture else { return nil }
        let shown = picture.extras.animation.map(frame) ?? picture.colored(for: node)
        return .image(ImageContent(picture: shown, fit: node.word(.fit), tint: node.color(.tint)))
    }

    /// It keeps its shape if one side is given.
    func naturalSize(_ axis: Axis) -> Double? {
        guard let shape = picture?.size, shape.min() > 0 else { return 0 }
        let followsOtherSide = axis == .vertical || node.sizing.writtenSize(axis.other) != nil
        return followsOtherSide ? node.size(axis.other) * shape[axis] / shape[axis.other] : shape[axis]
    }

    /// An empty name shows nothing.
    var picture: Picture? {
        guard let name = face?.names[0] ?? node.text(.image), !name.isEmpty else { return nil }
        let (media, location) = (node.world.scene.media, node.location(of: .image))
        let picture = node.attempt { () throws(Diagnostic) in try media.picture(named: name, at: location) }
        if picture?.extras.warnings.isEmpty == false, !node.isKnownAtLoad(.image) {
            for warning in media.warnings(forImage: name, at: location) {
                node.world.faults.warnOnce(about: warning.message) { warning }
            }
        }
        return picture
    }

    /// It starts when its screen enters the stack.
    private func frame(of animation: PictureAnimation) -> Picture {
        let moment = node.moment
        let last = animation.ends.count - 1
        let length = animation.ends[last]
        let (rounds, rest) = max(moment.now - node.birth, .zero).flicks.quotientAndRemainder(dividingBy: length.flicks)
        guard animation.rounds == 0 || rounds < animation.rounds else { return animation.frame(last) }
        let index = animation.ends.partitionIndex { $0.flicks > rest }
        let end = animation.rounds == 0 ? .never : node.birth + Time(seconds: length.seconds * Double(animation.rounds))
        moment.changes(from: node.birth + Time(flicks: rounds * length.flicks) + animation.ends[index], until: end)
        if animation.rounds == 0, let known = moment.endless {
            moment.endless = (known.rounds.union([length]), max(known.start, node.birth))
        }
        return animation.frame(index)
    }
}

extension Picture {
    /// With the node's `color` for an SVG's `currentColor`.
    func colored(for node: Node) -> Picture {
        guard let recolored = extras.recolored else { return self }
        let given = node.owner(of: .color)?.color(.color)
        let color = given ?? DefaultTextColor(node: node).color
        guard given != nil || color.x > 0 else { return self }
        return recolored(Color(premultiplied: color))
    }
}

extension Node {
    /// Whether each text that a property may have was checked when the scene was loaded.
    func isKnownAtLoad(_ property: Property) -> Bool {
        template.place(of: property).flatMap { template.bindings[$0].components.first?.isKnownAtLoad } ?? true
    }
}
