import LaminaGraphics

/// Builds fills, strokes and borders, and the paints among them that no format has.
struct ShapeBuilder {
    /// What a file cannot animate about a paint.
    private struct PaintKind: Hashable {
        let gradient: Gradient.Kind?
        let stopCount: Int
    }

    /// What a file cannot animate about a stroke.
    private struct StrokeKind: Hashable {
        let cap: StrokeStyle.Cap
        let join: StrokeStyle.Join
        let dashCount: Int
    }

    let context: BuildContext
    private(set) var attributes: VectorNode.Attributes
    /// The most units of the picture that a unit of the shapes covers.
    let zoom: Double

    init(context: BuildContext, attributes: VectorNode.Attributes, zoom: Double) {
        self.context = context
        self.attributes = attributes
        self.zoom = zoom
    }

    var spans: Spans { attributes.spans }

    func during(_ spans: Spans) -> ShapeBuilder {
        ShapeBuilder(context: context, attributes: attributes.during(spans), zoom: zoom)
    }

    /// Paints an outline, or its stroke. A gradient is stretched over a box of `size`.
    func fill(
        _ outline: Outline, with paints: Signal<Paint?>, stretchedOver size: Signal<Size> = Signal(constant: .one),
        stroke: Signal<StrokeStyle>? = nil
    ) -> [VectorNode] {
        let variants = paints.variants(within: spans) { paint in
            paint.map { PaintKind(gradient: $0.gradient?.kind, stopCount: $0.gradient?.stops.count ?? 0) }
        }
        return variants.flatMap { kind, spans -> [VectorNode] in
            guard let paint = paints.during(spans).compactMap({ $0 }),
                paint.values.contains(where: { $0.colors.contains { $0.w > 0.5 / 255 } })
            else { return [] }
            let shape = Shape(outline: outline, paint: paint.map { $0 }, stroke: stroke)
            guard kind.gradient != nil else { return [VectorNode(.shape(shape), [], attributes.during(spans))] }
            return GradientBuilder(shapes: during(spans)).nodes(for: shape, stretchedOver: size.during(spans))
        }
    }

    /// Strokes a path that keeps its topology.
    func stroke(
        _ path: Signal<Path>, style: Signal<StrokeStyle?>, with paint: Signal<Paint?>, stretchedOver size: Signal<Size>
    ) -> [VectorNode] {
        let variants = style.variants(within: spans) { style -> StrokeKind? in
            guard let style, style.width > 0, max(style.start, 0) < min(style.end, 1) else { return nil }
            return StrokeKind(
                cap: style.cap, join: style.join, dashCount: style.dash.contains { $0 > 0 } ? style.dash.count : 0)
        }
        return variants.flatMap { kind, spans -> [VectorNode] in
            guard
                let style = style.during(spans).compactMap({ $0 })?.map({ $0.clamped(keepsDashes: kind.dashCount > 0) })
            else { return [] }
            let builder = during(spans)
            let path = path.during(spans)
            let isTrimmed = style.values.contains { $0.isTrimmed }
            if isTrimmed, kind.dashCount == 0 {
                return builder.trimmedStroke(path, style: style, with: paint, size: size)
            }
            let whole = builder.fill(
                .path(path, .nonzero), with: paint, stretchedOver: size,
                stroke: style.map { $0.trimmed(from: 0, to: 1) })
            guard isTrimmed else { return whole }
            // A trim would shift the dashes in Lottie, and is itself a dash in SVG. So it masks the whole dashed
            // stroke.
            let solid = style.map { style in
                var solid = style.clamped(keepsDashes: false)
                solid.width += 1
                return solid
            }
            let mask = builder.trimmedStroke(path, style: solid, with: Signal(constant: .color(.one)), size: size)
            return VectorNode.masking(whole, by: mask, builder.attributes)
        }
    }

    /// A trim runs along all the contours in turn, which players do not agree on. So each contour gets its own.
    private func trimmedStroke(
        _ path: Signal<Path>, style: Signal<StrokeStyle>, with paint: Signal<Paint?>, size: Signal<Size>
    ) -> [VectorNode] {
        let count = path.first.contours.count
        guard count > 1 else { return fill(.path(path, .nonzero), with: paint, stretchedOver: size, stroke: style) }
        let distances = path.map { path in
            path.flattened(tolerance: 0.01).reduce(into: [0.0]) { $0.append($0[$0.count - 1] + $1.length) }
        }
        let both = style.joined(with: distances)
        return (0..<count).flatMap { index in
            let own = both.map { style, distances -> StrokeStyle? in
                let length = max(distances[index + 1] - distances[index], 1e-9)
                func local(_ fraction: Double) -> Double { (fraction * distances[count] - distances[index]) / length }
                return style.trimmed(from: local(style.start), to: local(style.end)).clamped(keepsDashes: false)
            }
            return stroke(
                path.mapPaths { Path(contours: [$0.contours[index]]) }, style: own, with: paint, stretchedOver: size)
        }
    }

    func border(_ borders: Signal<Border?>, of box: Signal<RoundedBox>) -> [VectorNode] {
        let shown = borders.spans(within: spans) { ($0?.width ?? 0) > 0 }
        guard !shown.isEmpty else { return [] }
        let geometry = box.during(shown).joined(with: borders.during(shown).map { $0?.width ?? 0 })
        let paint = borders.map { $0?.paint }
        let size = box.map { $0.size }
        // A stroke along the middle is the same ring, unless it would have to be sharper than its own outer edge.
        let isStroke = geometry.values.allSatisfy { box, width in
            box.hasEqualCircularCorners && 2 * width < box.size.min() && (box.radii[0] == 0 || box.radii[0] > width / 2)
        }
        func inset(by fraction: Double) -> Outline {
            Outline(
                geometry.map({ box, width in
                    let inset = min(width * fraction, max(box.size.min(), 0) / 2)
                    return (box: box.inset(by: inset), origin: Point(repeating: inset))
                }) { $0 == $1 })
        }
        guard isStroke else {
            return during(shown).fill(Self.ring(Outline(box), around: inset(by: 1)), with: paint, stretchedOver: size)
        }
        let stroke = geometry.map { _, width in
            var style = StrokeStyle()
            style.width = width
            style.miterLimit = 4
            return style
        }
        return during(shown).fill(inset(by: 0.5), with: paint, stretchedOver: size, stroke: stroke)
    }

    static func ring(_ outer: Outline, around hole: Outline) -> Outline {
        .path(outer.path.joined(with: hole.path).mapPaths { Path(contours: $0.contours + $1.contours) }, .evenodd)
    }

    func blurred(_ nodes: [VectorNode], by sigma: Signal<Double>) -> [VectorNode] {
        guard sigma.maximum(of: { $0 }) * zoom > 0.05 else { return nodes }
        return VectorNode.make(.blur(VectorNode.Blur(sigma: sigma.map { max($0, 0) })), nodes, attributes)
    }

    func filtered(_ nodes: [VectorNode], by filter: Signal<ColorFilter>) -> [VectorNode] {
        filter.values.allSatisfy { $0.isNeutral } ? nodes : VectorNode.make(.filter(filter), nodes, attributes)
    }
}

extension StrokeStyle {
    var isTrimmed: Bool { start > 0 || end < 1 }

    fileprivate func trimmed(from start: Double, to end: Double) -> StrokeStyle {
        var style = self
        style.start = start
        style.end = end
        return style
    }

    /// Returns the style with its trim between 0 and 1, and with an even number of dashes that are not negative.
    fileprivate func clamped(keepsDashes: Bool) -> StrokeStyle {
        var style = trimmed(from: start.clamped(0, 1), to: end.clamped(0, 1))
        style.dash = keepsDashes ? (dash.count % 2 == 1 ? dash + dash : dash).map { max($0, 0) } : []
        return style
    }
}
