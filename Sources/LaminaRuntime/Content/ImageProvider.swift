import LaminaGraphics
import LaminaModel

/// Provides the content of an image layer: a bitmap, an SVG or an animated image.
final class ImageProvider: ContentProvider {
    let node: Node
    /// The content to show instead of the current one, during a content transition.
    let version: ContentChange.Version?

    init(node: Node, version: ContentChange.Version? = nil) {
        self.node = node
        self.version = version
    }

    /// The image to draw. It is nil for an SVG that is split into parts, which `SVGPartLayers` draws among the
    /// children.
    var drawn: Content? {
        guard node.template.svgPartContent == nil, let picture else { return nil }
        let shown = picture.extras.animation.map(frame) ?? picture.colored(for: node)
        return .image(ImageContent(picture: shown, name: name, fit: node.keyword(.fit), tint: node.color(.tint)))
    }

    /// Returns the intrinsic size, keeping the image's aspect ratio if one side is given.
    func naturalSize(_ axis: Axis) -> Double? {
        guard let imageSize = picture?.size, imageSize.min() > 0 else { return 0 }
        let followsOtherSide = axis == .vertical || node.sizing.sizeExpression(axis.other) != nil
        return followsOtherSide ? node.size(axis.other) * imageSize[axis] / imageSize[axis.other] : imageSize[axis]
    }

    private var name: String { version?.contents[0] ?? node.text(.image) ?? "" }

    /// The loaded image, or nil if its name is empty or it fails to load.
    var picture: Picture? {
        guard case let name = name, !name.isEmpty else { return nil }
        let (media, location) = (node.world.scene.media, node.location(of: .image))
        let picture = node.attempt { () throws(Diagnostic) in try media.picture(named: name, at: location) }
        if picture?.extras.warnings.isEmpty == false, !node.isKnownAtLoad(.image) {
            for warning in media.warnings(forImage: name, at: location) {
                node.world.diagnostics.warnOnce(about: warning.message) { warning }
            }
        }
        return picture
    }

    /// Returns the current frame of an animated image, which starts when its screen enters the stack.
    private func frame(of animation: PictureAnimation) -> Picture {
        let evaluation = node.evaluation
        let last = animation.frameEndTimes.count - 1
        let length = animation.frameEndTimes[last]
        let (loopsPlayed, remainder) = max(evaluation.now - node.screenEntryTime, .zero).flicks.quotientAndRemainder(
            dividingBy: length.flicks)
        guard animation.loopCount == 0 || loopsPlayed < animation.loopCount else { return animation.frame(last) }
        let index = animation.frameEndTimes.partitionIndex { $0.flicks > remainder }
        let end =
            animation.loopCount == 0
            ? .never : node.screenEntryTime + Time(seconds: length.seconds * Double(animation.loopCount))
        evaluation.recordChange(
            from: node.screenEntryTime + Time(flicks: loopsPlayed * length.flicks) + animation.frameEndTimes[index],
            until: end)
        if animation.loopCount == 0, let endless = evaluation.endlessLoops {
            evaluation.endlessLoops = (endless.rounds.union([length]), max(endless.start, node.screenEntryTime))
        }
        return animation.frame(index)
    }
}

extension Picture {
    /// Returns the picture with the node's `color` substituted for an SVG's `currentColor`.
    func colored(for node: Node) -> Picture {
        guard let recolored = extras.recolored else { return self }
        let given = node.owner(of: .color)?.color(.color)
        let color = given ?? DefaultTextColor(node: node).color
        guard given != nil || color.x > 0 else { return self }
        return recolored(Color(premultiplied: color))
    }
}

extension Node {
    /// Returns true if every text that the property can have was already checked when the scene was loaded.
    func isKnownAtLoad(_ property: Property) -> Bool {
        template.bindingIndex(of: property).flatMap { template.bindings[$0].components.first?.isKnownAtLoad } ?? true
    }
}
