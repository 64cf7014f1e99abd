import LaminaGraphics

/// Builds text as the outlines of its glyphs. Each wording is a variant of its own.
struct TextBuilder {
    /// One glyph of a text at one instant.
    private struct Letter: Equatable {
        let glyph: Glyph
        let fontSize: Double
        /// The transform from the glyph's origin to the layer's coordinates.
        let placement: Transform
        let paint: Paint

        static func all(in text: TextContent) -> [Letter] {
            text.shaped.runs.flatMap { run in
                run.glyphs.filter { !$0.glyph.bounds.isEmpty }.map {
                    let placement = text.placement * Transform(translation: $0.origin)
                    return Letter(
                        glyph: $0.glyph, fontSize: run.fontSize, placement: placement, paint: text.paints[run.span])
                }
            }
        }

        static func == (left: Letter, right: Letter) -> Bool {
            left.glyph === right.glyph && left.fontSize == right.fontSize && left.placement == right.placement
                && left.paint == right.paint
        }
    }

    /// The most wordings that are each written whole.
    private static let maxWordings: Int = 12

    let shapes: ShapeBuilder
    /// The size of the layer's box, over which a gradient is stretched.
    let size: Signal<Size>

    func nodes(for texts: Signal<TextContent?>) -> [VectorNode] {
        let wordings = texts.variants(within: shapes.spans) { $0.map { Self.wording(of: $0.shaped) } }
        let hasRules = texts.values.contains { $0?.shaped.runs.contains { !$0.rules.isEmpty } == true }
        guard wordings.count <= Self.maxWordings || hasRules else { return nodesByPlace(for: texts) }
        return wordings.flatMap { _, spans -> [VectorNode] in
            guard let text = texts.during(spans).compactMap({ $0 }) else { return [] }
            let builder = TextBuilder(shapes: shapes.during(spans), size: size)
            return text.first.shaped.runs.indices.flatMap { builder.nodes(ofRun: $0, in: text) }
        }
    }

    /// Builds a text that counts or is typed. Each place in it has one node for each glyph that ever stands there.
    private func nodesByPlace(for texts: Signal<TextContent?>) -> [VectorNode] {
        let lines = texts.map({ $0.map(Letter.all) ?? [] }, isSame: ==)
        return (0..<Int(lines.maximum { Double($0.count) })).flatMap { place in
            let letters = lines.map { place < $0.count ? $0[place] : nil }
            return letters.variants(within: shapes.spans) { $0?.glyph.identity }.flatMap { _, spans -> [VectorNode] in
                guard let letter = letters.during(spans).compactMap({ $0 }),
                    case let fontSize = letter.maximum(of: { $0.fontSize }),
                    fontSize > 0
                else { return [] }
                let model = GlyphRun(span: 0, fontSize: fontSize, glyphs: [(letter.first.glyph, .zero)])
                let placement = letter.map { $0.placement * Transform(scale: Size(repeating: $0.fontSize / fontSize)) }
                return TextBuilder(shapes: shapes.during(spans), size: size)
                    .nodes(ofGlyphs: [0], of: model, at: placement, paint: letter.map { $0.paint })
            }
        }
    }

    private static func wording(of text: ShapedText) -> ContentHash {
        var hash = ContentHash()
        for run in text.runs {
            hash.add(run.glyphs.count)
            hash.add(run.rules.count)
            for (glyph, _) in run.glyphs { hash.add(glyph.identity) }
        }
        return hash
    }

    private func nodes(ofRun index: Int, in text: Signal<TextContent>) -> [VectorNode] {
        let run = text.map({ (run: $0.shaped.runs[index], placement: $0.placement) }) {
            $0.run.identity == $1.run.identity && $0.placement == $1.placement
        }
        let paint = text.map { text -> Paint? in text.paints[text.shaped.runs[index].span] }
        let model = run.values.max { $0.run.fontSize < $1.run.fontSize }?.run ?? run.first.run
        guard model.fontSize > 0 else { return [] }
        let inked = model.glyphs.indices.filter { !model.glyphs[$0].glyph.bounds.isEmpty }
        // Glyphs that keep their spacing move as one.
        let isRigid = run.values.allSatisfy { other, _ in
            inked.allSatisfy { index in
                let spacing = (other.glyphs[index].origin - other.glyphs[0].origin) * model.fontSize / other.fontSize
                return (spacing - (model.glyphs[index].origin - model.glyphs[0].origin)).length * shapes.zoom < 0.04
            }
        }
        let groups = isRigid && !model.hasPictures && !inked.isEmpty ? [inked] : inked.map { [$0] }
        let glyphs = groups.flatMap { group in
            let placement = run.map { run, placement in
                placement
                    * Transform(
                        scale: Size(repeating: run.fontSize / model.fontSize), translation: run.glyphs[group[0]].origin)
            }
            return nodes(ofGlyphs: group, of: model, at: placement, paint: paint)
        }
        let rules = model.rules.indices.flatMap { rule in
            let box = run.map { Outline.Box(rect: $0.placement.apply(to: $0.run.rules[rule])) }
            return shapes.fill(.box(box), with: paint, stretchedOver: size)
        }
        return glyphs + rules
    }

    /// Builds some glyphs of a run. `placement` leads from the origin of the first to the layer's coordinates.
    private func nodes(
        ofGlyphs indices: [Int], of run: GlyphRun, at placement: Signal<Transform>, paint: Signal<Paint?>
    )
        -> [VectorNode]
    {
        let (first, start) = run.glyphs[indices[0]]
        if let picture = first.picture {
            let frame = Transform(scale: Size(repeating: run.fontSize)).apply(to: first.bounds)
            let toLayer = placement.map { $0 * Transform(scale: frame.size / picture.size, translation: frame.minimum) }
            let zoom = shapes.zoom * toLayer.maximum { $0.maxScale }
            var faded = shapes.attributes
            faded.opacity = paint.values.allSatisfy { $0?.minAlpha == 1 } ? nil : paint.map { $0?.uniformAlpha ?? 1 }
            let bitmap = ShapeBuilder(context: shapes.context, attributes: shapes.attributes, zoom: zoom)
                .bitmap(of: picture, tint: nil)
            return VectorNode.placing(bitmap, by: toLayer, faded)
        }
        let isInPlace = placement.isConstant && placement.first == Transform(translation: placement.first.origin)
        let shift = (isInPlace ? placement.first.origin : .zero) - start
        let outline = Outline.glyphs(
            indices.map {
                Outline.PlacedGlyph(
                    outline: shapes.context.outline(of: run.glyphs[$0].glyph, size: run.fontSize),
                    origin: run.glyphs[$0].origin + shift)
            })
        if isInPlace { return shapes.fill(outline, with: paint, stretchedOver: size) }
        guard paint.values.contains(where: { $0?.gradient != nil }) else {
            return VectorNode.placing(shapes.fill(outline, with: paint), by: placement, shapes.attributes)
        }
        // A gradient stays with the layer's box while the glyphs move through it.
        let moving = VectorNode.placing(
            shapes.fill(outline, with: Signal(constant: .color(.one))), by: placement, shapes.attributes)
        let area = Outline(placement.union { $0.apply(to: outline.bounds) }.grown(by: 1))
        return VectorNode.masking(shapes.fill(area, with: paint, stretchedOver: size), by: moving, shapes.attributes)
    }
}
