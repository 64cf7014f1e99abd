import Glibc
import LaminaGraphics

/// Builds a layer's content: its path, its picture, its text or its Lottie.
struct ContentBuilder {
    private struct PathKind: Hashable {
        let topology: [Int]
        let rule: FillRule
    }

    private enum PictureKind: Hashable {
        case drawing(name: String, isTinted: Bool)
        case bitmap(ContentHash, isTinted: Bool)
    }

    let shapes: ShapeBuilder
    let style: Signal<Layer>
    /// The recorded root of the Lottie frame or of the drawing's shapes.
    let sublayers: RecordedSublayers?

    func nodes(over backdrop: Backdrop) -> [VectorNode] {
        let size = style.map { $0.box.size }
        let text = TextBuilder(shapes: shapes, size: size).nodes(for: style.map({ $0.textContent }) { _, _ in false })
        return paths(stretchedOver: size) + pictures() + text + tree(over: backdrop)
    }

    private func tree(over backdrop: Backdrop) -> [VectorNode] {
        guard sublayers != nil else { return [] }
        let spans = style.spans(within: shapes.spans) { $0.imageContent == nil }
        return LayerBuilder.nodes(
            of: sublayers, shapes.attributes.during(spans), zoom: shapes.zoom,
            over: Backdrop(inside: backdrop, at: Signal(constant: .identity)), in: shapes.context)
    }

    private func paths(stretchedOver size: Signal<Size>) -> [VectorNode] {
        let variants = style.variants(within: shapes.spans) { layer in
            layer.shapeContent.flatMap {
                $0.path.contours.isEmpty ? nil : PathKind(topology: $0.path.topology, rule: $0.fillRule)
            }
        }
        return variants.flatMap { kind, spans -> [VectorNode] in
            guard let content = style.during(spans).compactMap({ $0.shapeContent }) else { return [] }
            let path = content.mapPaths { $0.path }
            let shapes = shapes.during(spans)
            return shapes.fill(.path(path, kind.rule), with: content.map { $0.fill }, stretchedOver: size)
                + shapes.stroke(
                    path, style: content.map { $0.stroke?.style }, with: content.map { $0.stroke?.paint },
                    stretchedOver: size)
        }
    }

    private func pictures() -> [VectorNode] {
        let variants = style.variants(within: shapes.spans) { layer -> PictureKind? in
            guard let image = layer.imageContent, !layer.box.rect.isEmpty, image.picture.size.min() > 0 else {
                return nil
            }
            return shapes.context.recording.recorder.shapes(of: image.picture) == nil
                ? .bitmap(image.picture.identity, isTinted: image.tint != nil)
                : .drawing(name: image.name, isTinted: image.tint != nil)
        }
        return variants.flatMap { kind, spans -> [VectorNode] in
            guard
                let placed = style.during(spans).compactMap({ layer in
                    layer.imageContent.map { (image: $0, box: layer.box) }
                })
            else { return [] }
            let shapes = shapes.during(spans)
            let image = placed.first.image
            let frame = placed.map { $0.image.frame(in: $0.box.size) }
            let transform = frame.map { Transform(scale: $0.size / image.picture.size, translation: $0.minimum) }
            let zoom = shapes.zoom * transform.maximum { $0.maxScale }
            let tint = placed.compactMap { $0.image.tint }?.map { $0 }
            let inner = ShapeBuilder(context: shapes.context, attributes: shapes.attributes, zoom: zoom)
            let picture =
                if case .drawing = kind { drawing(tint: tint, inner) } else {
                    inner.bitmap(of: image.picture, tint: tint)
                }
            let nodes = VectorNode.placing(picture, by: transform, shapes.attributes)
            let inside = picture.reduce(Rect.nothing) { $0.union($1.boundsInParent) }
            let visible = placed.map({ $0.image.visibleBox(in: $0.box) }) { $0 == $1 }
            let overflows = visible.joined(with: transform).values.contains { visible, transform in
                !visible.box.conservativelyContains(
                    transform.apply(to: inside).moved(by: -visible.origin).grown(by: -0.02))
            }
            return overflows ? VectorNode.make(.clip(Outline(visible)), nodes, shapes.attributes) : nodes
        }
    }

    private func drawing(tint: Signal<PremultipliedColor>?, _ shapes: ShapeBuilder) -> [VectorNode] {
        let nodes = LayerBuilder.nodes(
            of: sublayers, shapes.attributes, zoom: shapes.zoom, over: Backdrop(), in: shapes.context)
        guard let tint else { return nodes }
        // The tint's alpha fades the drawing as a whole.
        var faded = shapes.attributes
        faded.opacity = tint.values.allSatisfy { $0.w >= 1 } ? nil : tint.map { $0.w }
        let tinted = nodes.map { $0.recolored(by: tint) { tint, color in tint / max(tint.w, 1e-6) * color.w } }
        return VectorNode.make(.group, tinted, faded)
    }
}

extension ShapeBuilder {
    /// Shows a picture as a bitmap, in the picture's own points.
    func bitmap(of picture: Picture, tint: Signal<PremultipliedColor>?) -> [VectorNode] {
        let area = picture.extras.window ?? Rect(size: picture.size)
        guard !area.isEmpty else { return [] }
        let wanted = zoom * context.density
        // A photo is only ever halved, so that layers of similar sizes share one bitmap.
        let natural = picture.pixelSize.map { $0.x / picture.size.x }
        let density = natural.map { $0 * min(exp2((log2(wanted / $0) - 0.2).rounded(.up)), 1) } ?? wanted
        let bakedTint = tint?.isConstant == true ? tint?.first : nil
        var key = picture.identity
        key.add(SIMD4<Float>(bakedTint ?? -.one))
        let bitmap = context.bitmap(of: area, pixels: area.size * density, key: key) {
            var image = ImageContent(picture: picture, fit: .stretch, tint: bakedTint)
            image.explicitFrame = Rect(origin: -area.minimum, size: picture.size)
            let layer = Layer()
            layer.box = RoundedBox(size: area.size)
            layer.transform = Transform(translation: area.minimum)
            layer.content = .image(image)
            layer.commit()
            return layer
        }
        let nodes = VectorNode.showing(bitmap, in: Signal(constant: area), attributes)
        guard let tint, bakedTint == nil else { return nodes }
        return VectorNode.masking(fill(Outline(area), with: tint.map { .color($0) }), by: nodes, attributes)
    }
}

extension Picture {
    /// The size in pixels, or nil for a drawing.
    fileprivate var pixelSize: Size? {
        switch source {
        case .pixels(let bitmap): bitmap.size
        case .photo(let photo): photo.preview.fullSize
        case .drawing: nil
        }
    }
}

extension ImageContent {
    /// Returns the part of a layer's box in which the picture shows.
    fileprivate func visibleBox(in box: RoundedBox) -> (box: RoundedBox, origin: Point) {
        guard explicitFrame == nil, fit == .contain else { return (box, .zero) }
        let frame = frame(in: box.size)
        let radii = box.radii - frame.minimum.max()
        return (RoundedBox(size: frame.size, radii: radii, isContinuous: box.isContinuous), frame.minimum)
    }
}
