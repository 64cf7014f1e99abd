import LaminaGraphics
import LaminaKernels

/// Draws a layer's content: a path, a picture or text.
struct ContentPainter {
    /// The flattening tolerance for curves, in pixels.
    private static var tolerance: Double { 0.1 }
    /// Beyond about four million edges in one display list, further paths are flattened coarsely, so that memory does
    /// not run out.
    private static var maxEdgeBlocks: Int { 500_000 }

    let encoder: CommandEncoder
    let context: RenderContext

    func addShape(_ shape: ShapeContent, size: Size, _ transform: Transform, opacity: Double) {
        if let fill = shape.fill {
            addPath(shape.path, rule: shape.fillRule, transform, with: fill, size: size, transform, opacity: opacity)
        }
        if let (style, paint) = shape.stroke {
            addPath(shape.path, stroke: style, transform, with: paint, size: size, transform, opacity: opacity)
        }
    }

    /// `placement` maps the path to pixels, and `transform` the box that a gradient is stretched over.
    func addPath(
        _ path: Path, stroke: StrokeStyle? = nil, rule: FillRule = .nonzero, _ placement: Transform, with fill: Paint,
        size: Size, _ transform: Transform, opacity: Double
    ) {
        guard let (shape, bounds, key) = coverage(of: path, stroke: stroke, rule: rule, placement) else { return }
        encoder.paint(shape, contents: key, in: bounds, with: fill, size: size, transform, opacity: opacity)
    }

    /// Adds the edges of a path's fill or stroke to the display list. Returns nil if they lie outside the scissor.
    func coverage(of path: Path, stroke: StrokeStyle? = nil, rule: FillRule, _ placement: Transform)
        -> (shape: CoverageShape, bounds: PixelRect, key: ContentHash)?
    {
        // The tolerance is quantised to powers of two, so that a cached outline can be reused while its layer is being
        // scaled.
        var tolerance = Self.tolerance / (placement.maxScale * 1.998).binade
        var stroke = stroke
        if encoder.list.edges.count > Self.maxEdgeBlocks {
            tolerance = max(tolerance, (path.bounds.size.max() + (stroke?.width ?? 0)) / 16)
            stroke?.dash = []
            context.hasCoarsenedPaths = true
        }
        var key = path.contentHash
        key.add(tolerance)
        if let stroke { key.add(stroke) }
        func addEdges(of points: UnsafeBufferPointer<SIMD2<Float>>) -> (edges: TableRange, bounds: PixelRect)? {
            context.kernels.addEdges(of: points, placement, within: encoder.scissor, to: encoder.list)
        }
        let added: (edges: TableRange, bounds: PixelRect)?
        if context.reuses, let points = context.outlines.find(key) {
            added = points.withUnsafeBufferPointer(addEdges)
        } else {
            let pathFlattener = context.pathFlattener
            if let stroke {
                pathFlattener.stroke(path, style: stroke, tolerance: tolerance)
            } else {
                pathFlattener.fill(path, tolerance: tolerance)
            }
            added = addEdges(of: pathFlattener.points.elements)
            if context.reuses {
                context.outlines.insert(
                    Array(pathFlattener.points.elements), for: key, cost: 16 + pathFlattener.points.count)
            }
        }
        guard let (edges, bounds) = added else { return nil }
        key.add(placement)
        return (.path(edges, rule), bounds, key)
    }

    /// If `sizedFor` is given, the picture is prepared at that size in pixels, whatever its size on screen.
    func addImage(
        _ image: ImageContent, in box: RoundedBox, _ transform: Transform, opacity: Double, under border: Border?,
        sizedFor: Size? = nil
    ) {
        guard !box.rect.isEmpty else { return }
        let frame = image.frame(in: box.size)
        // A picture that does not fill the box is clipped to the rounded corners only as far as it reaches into them.
        let gap = max(frame.minimum.x, frame.minimum.y, 0)
        let visibleRect = image.explicitFrame == nil ? frame.intersection(box.rect) : box.rect
        let visibleBox = RoundedBox(size: visibleRect.size, radii: box.radii - gap, isContinuous: box.isContinuous)
        let deviceBox = DeviceBox(visibleBox, transform * Transform(translation: visibleRect.minimum))
        let border = gap < 1e-9 ? border : nil
        encoder.withSeams(
            as: deviceBox, alpha: image.picture.isOpaque && image.tint == nil ? opacity : nil, under: border
        ) {
            addPicture(
                image.picture, at: frame, shape: deviceBox.shape(under: border),
                in: encoder.pixels(under: visibleRect, transform),
                transform, tint: image.tint, opacity: opacity, sizedFor: sizedFor)
        }
    }

    private func addPicture(
        _ picture: Picture, at frame: Rect, shape: CoverageShape, in bounds: PixelRect, _ transform: Transform,
        tint: PremultipliedColor?, opacity: Double, sizedFor: Size? = nil
    ) {
        guard !bounds.isEmpty else { return }
        let shownSize = sizedFor ?? frame.size * Size(transform.xAxis.length, transform.yAxis.length)
        let (bitmap, isOpaque, key, area) = context.pictures.bitmap(
            of: picture, shownAt: shownSize, zoom: context.scene?.transform.maxScale ?? 1, frame: frame.size)
        let placement =
            transform
            * Transform(
                scale: frame.size * area.size / bitmap.size, translation: frame.minimum + frame.size * area.minimum)
        guard placement.isInvertible else { return }
        encoder.list.retain(bitmap)
        let source = ImageSource(
            bitmap, inverse: Homography(placement.inverse), tint: ((tint ?? .one) * opacity).pixel,
            isTinted: tint != nil,
            isOpaque: isOpaque)
        encoder.paint(shape, in: bounds, source: .image(source), contents: key)
    }

    func addText(_ text: TextContent, size: Size, _ transform: Transform, opacity: Double) {
        let placement = transform * text.placement
        guard placement.isInvertible else { return }
        for run in text.shaped.runs {
            // A glyph's map is a pixel wider than its ink.
            let bounds = PixelRect(covering: placement.apply(to: run.inkBounds)).grown(by: 1).intersection(
                encoder.scissor)
            guard !bounds.isEmpty else { continue }
            let fill = text.paints[run.span]
            let restingZoom = (context.scene?.transform.maxScale ?? 1) * text.placement.maxScale
            if run.hasPictures {
                addGlyphsIndividually(run, placement, with: fill, size: size, transform, opacity: opacity)
            } else if let cached = context.glyphs.atlas(for: run, placement, restingZoom: restingZoom) {
                encoder.list.retain(cached.sheet)
                let shape = GlyphRunShape(cached.sheet, transform: placement * Transform(scale: 1 / cached.density))
                encoder.paint(
                    .glyphs(shape), contents: cached.key, in: bounds, with: fill, size: size, transform,
                    opacity: opacity)
            } else {
                addGlyphsIndividually(run, placement, with: fill, size: size, transform, opacity: opacity)
            }
            for rule in run.rules {
                var placed = placement * Transform(translation: rule.minimum)
                // Snapping gives segments at almost the same height identical coverage, so that no step shows between
                // them.
                if placed.isAxisAligned { placed.origin.y = (placed.origin.y * 64).rounded() / 64 }
                let deviceBox = DeviceBox(RoundedBox(size: rule.size), placed)
                // The underline of separately animated letters consists of segments, which must join without seams.
                encoder.withSeams(as: deviceBox, alpha: fill.uniformAlpha.map { $0 * opacity }) {
                    encoder.paint(
                        deviceBox.shape(), in: encoder.pixels(under: deviceBox.box.rect, placed), with: fill,
                        size: size, transform,
                        opacity: opacity)
                }
            }
        }
    }

    /// Draws each glyph as a picture or a path. This is for colour glyphs, and for glyphs too large to cache as
    /// coverage maps.
    private func addGlyphsIndividually(
        _ run: GlyphRun, _ placement: Transform, with fill: Paint, size: Size, _ transform: Transform, opacity: Double
    ) {
        for (glyph, origin) in run.glyphs {
            let placed = placement * Transform(scale: Size(repeating: run.fontSize), translation: origin)
            let bounds = encoder.pixels(under: glyph.bounds, placed)
            guard !bounds.isEmpty, placed.isInvertible else { continue }
            if let picture = glyph.picture {
                let shape = encoder.shape(
                    of: RoundedBox(size: glyph.bounds.size), placed * Transform(translation: glyph.bounds.minimum))
                let frame = Transform(scale: Size(repeating: run.fontSize), translation: origin).apply(to: glyph.bounds)
                addPicture(
                    picture, at: frame, shape: shape, in: bounds, placement, tint: nil,
                    opacity: opacity * (fill.uniformAlpha ?? 1))
            } else {
                addPath(glyph.outline, placed, with: fill, size: size, transform, opacity: opacity)
            }
        }
    }
}

extension ContentHash {
    fileprivate mutating func add(_ stroke: StrokeStyle) {
        add(Point(stroke.width, stroke.miterLimit))
        add(Point(stroke.start, stroke.end))
        add(stroke.dashOffset)
        for number in stroke.dash { add(number) }
        add(stroke.cap)
        add(stroke.join)
    }
}
