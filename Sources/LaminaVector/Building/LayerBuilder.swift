import LaminaGraphics

/// Builds the nodes of one recorded layer, in the order in which the compositor draws its parts.
struct LayerBuilder {
    /// What a file cannot animate about a layer as a whole.
    private struct Variant: Hashable {
        let blend: BlendMode
        let maskMode: MaskMode
        let isProjected: Bool
    }

    private let context: BuildContext
    private let layer: RecordedLayer
    private let variant: Variant
    private let attributes: VectorNode.Attributes
    private let style: Signal<Layer>
    private let placement: Signal<RecordedLayer.Placement>
    private let projection: Signal<Homography>?
    /// The most units of the picture that a unit of the parent covers.
    private let outerZoom: Double
    private let zoom: Double
    private let backdrop: Backdrop

    /// Builds sublayers into a backdrop, and returns all that is then inside it.
    static func nodes(
        of sublayers: RecordedSublayers?, _ attributes: VectorNode.Attributes, zoom: Double, over backdrop: Backdrop,
        in context: BuildContext
    ) -> [VectorNode] {
        guard let sublayers else { return backdrop.inside }
        for slot in DrawingOrder(sublayers.order.signal, during: attributes.spans).slots {
            let layer = sublayers.layers[Int(slot.layer)]
            guard layer.isEverVisible else { continue }
            let site = context.host.isDeclared(layer.id) ? layer.id : attributes.site
            let states = layer.style.signal.during(slot.spans).joined(with: layer.projection.signal.during(slot.spans))
            let variants = states.variants(within: slot.spans) {
                Variant(blend: $0.blend, maskMode: $0.maskMode, isProjected: $1 != nil)
            }
            for (variant, spans) in variants {
                let builder = LayerBuilder(
                    layer, variant, VectorNode.Attributes(spans: spans, site: site), zoom: zoom, over: backdrop,
                    in: context)
                BlendBuilder(context: context, attributes: builder.attributes)
                    .add(builder.placed(builder.nodes()), by: variant.blend, to: backdrop)
            }
        }
        return backdrop.inside
    }

    private init(
        _ layer: RecordedLayer, _ variant: Variant, _ attributes: VectorNode.Attributes, zoom: Double,
        over outer: Backdrop, in context: BuildContext
    ) {
        self.context = context
        self.layer = layer
        self.variant = variant
        self.attributes = attributes
        let style = OutlineResampler.resampling(layer.style.signal.during(attributes.spans))
        self.style = style
        placement = layer.placement.signal.during(attributes.spans)
        projection = variant.isProjected ? layer.projection.signal.during(attributes.spans).compactMap { $0 } : nil
        let transform =
            projection?.map { $0.linearized(at: style.first.box.rect.center) } ?? placement.map { $0.transform }
        outerZoom = zoom
        self.zoom = (zoom * transform.maximum { $0.maxScale }).clamped(1e-3, 1e4)
        backdrop = Backdrop(inside: outer, at: transform)
        backdrop.isIsolated = variant.blend != .normal || style.first.isIsolated
    }

    /// Returns the layer's nodes in its own coordinates.
    private func nodes() -> [VectorNode] {
        let effects = BoxEffectBuilder(shapes: shapes, style: style)
        let pane = effects.pane(over: backdrop)
        let boxShadows = layer.castsSilhouette ? [] : effects.boxShadows()
        backdrop.behind = pane + boxShadows
        var nodes = body(effects)
        if layer.castsSilhouette {
            nodes = VectorNode.make(
                .shadows(effects.ordinaryShadows, hidesChildren: style.first.drawsOnlyShadows), nodes, attributes)
        }
        nodes = pane + shapes.blurred(boxShadows + nodes, by: style.map { $0.blur })
        nodes = shapes.filtered(masked(nodes), by: style.map { $0.filter })
        let blends = { nodes.contains { $0.contains { $0.blendMode != nil } } }
        guard style.first.isIsolated, context.format == .lottie, blends() else { return nodes }
        return VectorNode.make(.blend(.normal, backdrop: nil), nodes, attributes)
    }

    private var shapes: ShapeBuilder { ShapeBuilder(context: context, attributes: attributes, zoom: zoom) }

    /// Returns all that casts the layer's shadow.
    private func body(_ effects: BoxEffectBuilder) -> [VectorNode] {
        let box = style.map { $0.box }
        let size = box.map { $0.size }
        let outline = Outline(box)
        let clipped = layer.everOverflows ? style.spans(within: attributes.spans) { $0.clips } : Spans()
        let isAlwaysClipped = clipped == attributes.spans
        if !clipped.isEmpty { backdrop.clip = isAlwaysClipped ? outline : partTimeClip() }
        // Inside a clip the fill needs no edge of its own, which would show as a fringe around the children.
        let fillOutline = isAlwaysClipped ? Outline(outline.bounds.grown(by: 1)) : outline
        let fill = shapes.fill(fillOutline, with: style.map { $0.fill }, stretchedOver: size)
        if isAlwaysClipped, style.values.allSatisfy({ $0.fill?.minAlpha == 1 }) { backdrop.isOpaque = true }
        backdrop.inside = fill + effects.innerShadows()
        let content = ContentBuilder(shapes: shapes, style: style, sublayers: layer.content).nodes(over: backdrop)
        backdrop.inside += content
        let inside = Self.nodes(of: layer.children, attributes, zoom: zoom, over: backdrop, in: context)
        let interior = backdrop.clip.map { VectorNode.make(.clip($0), inside, attributes) } ?? inside
        let dim = style.map { $0.dim > 0 ? Paint.color(PremultipliedColor(0, 0, 0, $0.dim)) : nil }
        return interior + shapes.border(style.map { $0.border }, of: box) + shapes.fill(outline, with: dim)
    }

    /// Returns the clip of a layer that clips only at times. At other times it is far larger than the picture.
    private func partTimeClip() -> Outline {
        let margin = context.recording.size.max() * 4 / min(zoom, 1)
        let everything = (box: RoundedBox(size: Size(repeating: 2 * margin)), origin: Point(repeating: -margin))
        let boxes = style.map({ $0.clips ? (box: $0.box, origin: Point.zero) : everything }) { $0 == $1 }
        return Outline(boxes)
    }

    private func masked(_ nodes: [VectorNode]) -> [VectorNode] {
        let unmasked = style.spans(within: attributes.spans) { $0.mask == nil }
        guard unmasked != attributes.spans else { return nodes }
        var mask = Self.nodes(of: layer.mask, attributes, zoom: zoom, over: Backdrop(), in: context)
        if !unmasked.isEmpty, !variant.maskMode.isInverted {
            let everything = nodes.reduce(Rect.nothing) { $0.union($1.boundsInParent) }.grown(by: 1)
            mask += shapes.during(unmasked).fill(Outline(everything), with: Signal(constant: .color(.one)))
        }
        return VectorNode.masking(nodes, by: mask, mode: variant.maskMode, attributes)
    }

    /// Applies the layer's opacity and transform, and gives it its name.
    private func placed(_ nodes: [VectorNode]) -> [VectorNode] {
        var named = attributes
        named.name = context.host.name(of: layer.id)
        let opacity = placement.map { $0.opacity }
        named.opacity = opacity.values == [1] ? nil : opacity
        guard let projection else { return VectorNode.placing(nodes, at: placement, named) }
        let projector = PerspectiveProjector(context: context, zoom: outerZoom)
        return VectorNode.make(.group, nodes.flatMap { projector.project($0, by: projection) }, named)
    }
}
