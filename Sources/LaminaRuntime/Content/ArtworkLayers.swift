import LaminaGraphics
import LaminaScene

/// Puts the layers of a drawing's parts in their places among its other pieces.
struct ArtworkLayers {
    private let node: Node
    private let plan: ArtworkPlan
    /// Where the whole drawing lies, in the node's points.
    private let frame: Rect
    private let tint: PremultipliedColor?
    private let drawn: [Node]

    /// `drawn` are the node's children that are drawn, back to front.
    init(_ node: Node, plan: ArtworkPlan, drawn: [Node]) {
        self.node = node
        self.plan = plan
        self.drawn = drawn
        if let bounds = plan.part?.bounds {
            let zoom = node.size / bounds.size
            frame = Rect(origin: -bounds.minimum * zoom, size: plan.whole.size * zoom)
        } else {
            frame = ImageContent(picture: plan.whole, fit: node.word(.fit), tint: nil).frame(in: node.size)
        }
        tint = node.lineage.prefix { $0.template.artwork != nil }.lazy.compactMap { $0.color(.tint) }.first
    }

    /// A part that has a `z` leaves the drawing's order, and goes among the layer's other children.
    var children: [Layer] {
        let others = drawn.filter { $0.template.artwork?.part == nil || $0.number(.z) != 0 }
        let below = others.prefix { $0.number(.z) < 0 }
        let holder = Layer()
        holder.children = frame.isEmpty ? [] : cutToFrame(layers(of: plan.pieces))
        holder.box = node.style.box
        holder.clips =
            plan.part == nil
            && (holder.box.radii.max() > 0 || !holder.box.rect.grown(by: 0.01).contains(toPoints.apply(to: plan.reach)))
        holder.commit()
        return below.compactMap(\.flights.layerInPlace) + [holder]
            + others.dropFirst(below.count).compactMap(\.flights.layerInPlace)
    }

    /// A drawing that leaves some of its box free hides what its parts have beyond its edge, as the plain image does.
    private func cutToFrame(_ layers: [Layer]) -> [Layer] {
        let outline = frame.grown(by: 0.01)
        guard plan.part == nil, !outline.contains(Rect(size: node.size)),
            !outline.contains(toPoints.apply(to: plan.reach))
        else { return layers }
        let (sheet, content) = (Layer(), Layer())
        content.children = layers
        content.transform = Transform(translation: -frame.minimum)
        content.commit()
        sheet.children = [content]
        sheet.box = RoundedBox(size: frame.size)
        sheet.transform = Transform(translation: frame.minimum)
        sheet.clips = true
        sheet.commit()
        return [sheet]
    }

    private var toPoints: Transform { Transform(scale: frame.size / plan.whole.size, translation: frame.minimum) }

    private func layers(of pieces: [ArtworkCut.Piece]) -> [Layer] {
        pieces.flatMap { piece -> [Layer] in
            switch piece {
            case .part(let part):
                return drawn.filter { $0.template.artwork?.part?.name == part.name && $0.number(.z) == 0 }.compactMap(
                    \.flights.layerInPlace)
            case .slice(let picture, let blend):
                return [slice(picture, blend: blend)]
            case .group(let inner, let opacity, let blend, let mask):
                let group = Layer()
                group.children = layers(of: inner)
                group.opacity = opacity
                group.blend = blend
                group.mask = mask.map { layer(showing: $0, blend: .normal, tint: nil, isCut: false) }
                group.commit()
                return [group]
            }
        }
    }

    /// The `fill` of a part, or of the nearest part around it, takes the place of the drawing's own fills.
    private func slice(_ picture: Picture, blend: BlendMode) -> Layer {
        func layer(showing picture: Picture, blend: BlendMode) -> Layer {
            self.layer(showing: picture.colored(for: node), blend: blend, tint: tint, isCut: plan.part == nil)
        }
        let parts = node.lineage.prefix { $0.template.artwork?.part != nil }
        guard let owner = parts.first(where: { $0.template.declared.contains(.fill) }), let color = owner.color(.fill),
            let repainted = picture.extras.repainted
        else { return layer(showing: picture, blend: blend) }
        guard case .gradient = owner.style.paint(.fill) else {
            return layer(showing: repainted(Color(premultiplied: color), nil), blend: blend)
        }
        // The gradient shows wherever a fill does: a white fill lets it through, and a black stroke hides it.
        let gradient = Layer()
        gradient.box = RoundedBox(size: node.size)
        gradient.fill = owner.style.paint(.fill)
        gradient.mask = self.layer(showing: repainted(.white, .black), blend: .normal, tint: nil, isCut: false)
        gradient.maskMode = .luminance
        gradient.commit()
        let group = Layer()
        group.children = [layer(showing: repainted(.clear, nil), blend: .normal), gradient]
        group.blend = blend
        group.commit()
        return group
    }

    /// Its box is a point larger than what it shows, so that the box's edge cuts no pixel.
    private func layer(showing picture: Picture, blend: BlendMode, tint: PremultipliedColor?, isCut: Bool) -> Layer {
        let layer = Layer()
        var box = toPoints.apply(to: picture.extras.window ?? Rect(size: picture.size)).grown(by: 1)
        if isCut { box = box.intersection(frame).intersection(Rect(size: node.size)) }
        guard !box.isEmpty else { return layer }
        var image = ImageContent(picture: picture, fit: .stretch, tint: tint)
        image.place = frame.moved(by: -box.minimum)
        layer.box = RoundedBox(size: box.size)
        layer.transform = Transform(translation: box.minimum)
        layer.content = .image(image)
        layer.blend = blend
        layer.commit()
        return layer
    }
}
