import LaminaGraphics
import LaminaModel

/// Builds the render layers of an SVG that is split into parts. It interleaves the parts' own layers with the static
/// slices between them, in document order.
struct SVGPartLayers {
    private let node: Node
    private let plan: SVGPartContent
    /// The rectangle of the whole SVG, in the node's coordinates.
    private let frame: Rect
    private let tint: PremultipliedColor?
    private let drawn: [Node]

    /// Prepares the layers for a node. `drawn` lists its children that are drawn, back to front.
    init(_ node: Node, plan: SVGPartContent, drawn: [Node]) {
        self.node = node
        self.plan = plan
        self.drawn = drawn
        if let bounds = plan.part?.bounds {
            let zoom = node.size / bounds.size
            frame = Rect(origin: -bounds.minimum * zoom, size: plan.fullImage.size * zoom)
        } else {
            frame = ImageContent(picture: plan.fullImage, fit: node.keyword(.fit), tint: nil).frame(in: node.size)
        }
        tint =
            node.selfAndAncestors.prefix { $0.template.svgPartContent != nil }.lazy.compactMap { $0.color(.tint) }.first
    }

    /// The node's sublayers. A part that sets `z` leaves the SVG's order and is sorted among the node's other children.
    var children: [Layer] {
        let others = drawn.filter { $0.template.svgPartContent?.part == nil || $0.number(.z) != 0 }
        let below = others.prefix { $0.number(.z) < 0 }
        let container = node.makeLayer("drawing")
        container.children = frame.isEmpty ? [] : clippedToFrame(layers(of: plan.slices, in: container.id))
        container.box = node.style.box
        container.clips =
            plan.part == nil
            && (container.box.radii.max() > 0
                || !container.box.rect.grown(by: 0.01).contains(svgToLocal.apply(to: plan.drawnBounds)))
        container.commit()
        return below.compactMap { $0.sharedElement.layerInPlace } + [container]
            + others.dropFirst(below.count).compactMap { $0.sharedElement.layerInPlace }
    }

    /// Commits a layer and all inside it again, after a part's placeholder has changed among the SVG's groups.
    static func recommit(_ layer: Layer) {
        for child in layer.children { recommit(child) }
        layer.commit()
    }

    /// Clips parts that extend past the SVG's edge when the SVG does not fill the node, as happens to an unsplit image.
    private func clippedToFrame(_ layers: [Layer]) -> [Layer] {
        let outline = frame.grown(by: 0.01)
        guard plan.part == nil, !outline.contains(Rect(size: node.size)),
            !outline.contains(svgToLocal.apply(to: plan.drawnBounds))
        else { return layers }
        let (clipLayer, content) = (node.makeLayer("frame"), node.makeLayer("framed"))
        content.children = layers
        content.transform = Transform(translation: -frame.minimum)
        content.commit()
        clipLayer.children = [content]
        clipLayer.box = RoundedBox(size: frame.size)
        clipLayer.transform = Transform(translation: frame.minimum)
        clipLayer.clips = true
        clipLayer.commit()
        return [clipLayer]
    }

    private var svgToLocal: Transform { Transform(scale: frame.size / plan.fullImage.size, translation: frame.minimum) }

    private func layers(of elements: [SVGSlices.Element], in parent: LayerID) -> [Layer] {
        elements.enumerated().flatMap { index, element -> [Layer] in
            let id = parent.part("slice", index)
            switch element {
            case .part(let part):
                return drawn.filter { $0.template.svgPartContent?.part?.name == part.name && $0.number(.z) == 0 }
                    .compactMap {
                        $0.sharedElement.layerInPlace
                    }
            case .slice(let picture, let blend):
                return [slice(id, picture, blend: blend)]
            case .group(let inner, let opacity, let blend, let mask):
                let group = Layer(id: id)
                group.children = layers(of: inner, in: id)
                group.opacity = opacity
                group.blend = blend
                group.mask = mask.map {
                    layer(id.part("mask"), showing: $0, blend: .normal, tint: nil, isClipped: false)
                }
                group.commit()
                return [group]
            }
        }
    }

    /// Returns the layer for a static slice. The `fill` of this part, or of the nearest enclosing part, replaces the
    /// SVG's own fills.
    private func slice(_ id: LayerID, _ picture: Picture, blend: BlendMode) -> Layer {
        func layer(showing picture: Picture, blend: BlendMode) -> Layer {
            self.layer(id, showing: picture.colored(for: node), blend: blend, tint: tint, isClipped: plan.part == nil)
        }
        let parts = node.selfAndAncestors.prefix { $0.template.svgPartContent?.part != nil }
        guard let owner = parts.first(where: { $0.template.declared.contains(.fill) }), let color = owner.color(.fill),
            let repainted = picture.extras.repainted
        else { return layer(showing: picture, blend: blend) }
        guard case .gradient = owner.style.paint(.fill) else {
            return layer(showing: repainted(Color(premultiplied: color), nil), blend: blend)
        }
        // The gradient is masked by luminance: fills are painted white to let it through, and strokes black to hide it.
        let gradient = Layer(id: id.part("gradient"))
        gradient.box = RoundedBox(size: node.size)
        gradient.fill = owner.style.paint(.fill)
        gradient.mask = self.layer(
            id.part("mask"), showing: repainted(.white, .black), blend: .normal, tint: nil, isClipped: false)
        gradient.maskMode = .luminance
        gradient.commit()
        let group = Layer(id: id.part("repainted"))
        group.children = [layer(showing: repainted(.clear, nil), blend: .normal), gradient]
        group.blend = blend
        group.commit()
        return group
    }

    /// Returns a layer that shows a picture. Its box has a margin of one point, so that the box's edge cuts no pixel.
    private func layer(
        _ id: LayerID, showing picture: Picture, blend: BlendMode, tint: PremultipliedColor?, isClipped: Bool
    ) -> Layer {
        let layer = Layer(id: id)
        var box = svgToLocal.apply(to: picture.extras.window ?? Rect(size: picture.size)).grown(by: 1)
        if isClipped { box = box.intersection(frame).intersection(Rect(size: node.size)) }
        guard !box.isEmpty else { return layer }
        var image = ImageContent(
            picture: picture, name: node.owner(of: .image)?.text(.image) ?? "", fit: .stretch, tint: tint)
        image.explicitFrame = frame.moved(by: -box.minimum)
        layer.box = RoundedBox(size: box.size)
        layer.transform = Transform(translation: box.minimum)
        layer.content = .image(image)
        layer.blend = blend
        layer.commit()
        return layer
    }
}
