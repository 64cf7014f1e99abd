import LaminaGraphics
import LaminaKernels

/// Draws what a layer shows in its box: a path, a picture or text.
struct ContentPainter {
    /// How far, in pixels, a curve's chords may stray from it.
    private static var tolerance: Double { 0.1 }
    /// Past about four million edges in one picture, further paths are drawn coarsely, so that memory does not run out.
    private static var mostEdgeBlocks: Int { 500_000 }

    let pen: Pen
    let resources: Resources

    func addShape(_ shape: ShapeContent, size: Size, _ transform: Transform, opacity: Double) {
        if let fill = shape.fill {
            addPath(shape.path, rule: shape.fillRule, transform, with: fill, size: size, transform, opacity: opacity)
        }
        if let (style, paint) = shape.stroke {
            addPath(shape.path, stroke: style, transform, with: paint, size: size, transform, opacity: opacity)
        }
    }

    /// `placement` maps the path to pixels, and `transform` the box that a gradient is stretched over.
    private func addPath(
        _ path: Path, stroke: StrokeStyle? = nil, rule: FillRule = .nonzero, _ placement: Transform, with fill: Paint,
        size: Size, _ transform: Transform, opacity: Double
    ) {
        // In steps, so that an outline serves again while its layer is scaled.
        var tolerance = Self.tolerance / (placement.zoom * 1.998).binade
        var stroke = stroke
        if pen.list.edges.count > Self.mostEdgeBlocks {
            tolerance = max(tolerance, (path.bounds.size.max() + (stroke?.width ?? 0)) / 16)
            stroke?.dash = []
        }
        var key = path.fingerprint
        key.add(tolerance)
        if let stroke { key.add(stroke) }
        func addEdges(of points: UnsafeBufferPointer<SIMD2<Float>>) -> (edges: TableRange, bounds: PixelRect)? {
            resources.kernels.addEdges(of: points, placement, within: pen.scissor, to: pen.list)
        }
        let added: (edges: TableRange, bounds: PixelRect)?
        if resources.reuses, let points = resources.outlines.find(key) {
            added = points.withUnsafeBufferPointer(addEdges)
        } else {
            let outliner = resources.outliner
            if let stroke {
                outliner.stroke(path, style: stroke, tolerance: tolerance)
            } else {
                outliner.fill(path, tolerance: tolerance)
            }
            added = addEdges(of: outliner.points.elements)
            if resources.reuses {
                resources.outlines.keep(Array(outliner.points.elements), for: key, cost: 16 + outliner.points.count)
            }
        }
        guard let (edges, bounds) = added else { return }
        key.add(placement)
        pen.paint(.path(edges, rule), contents: key, in: bounds, with: fill, size: size, transform, opacity: opacity)
    }

    /// With `sizedFor`, the picture is prepared for that many pixels, whatever its size on show.
    func addImage(
        _ image: ImageContent, in box: RoundedBox, _ transform: Transform, opacity: Double, under border: Border?,
        sizedFor: Size? = nil
    ) {
        guard !box.rect.isEmpty else { return }
        let frame = image.frame(in: box.size)
        // A picture that leaves part of the box free is cut to the rounded box only where it reaches the corners.
        let gap = max(frame.minimum.x, frame.minimum.y, 0)
        let shown = image.place == nil ? frame.intersection(box.rect) : box.rect
        let cut = RoundedBox(size: shown.size, radii: box.radii - gap, isContinuous: box.isContinuous)
        let place = PlacedBox(cut, transform * Transform(translation: shown.minimum))
        let border = gap < 1e-9 ? border : nil
        pen.meeting(as: place, alpha: image.picture.isOpaque && image.tint == nil ? opacity : nil, under: border) {
            addPicture(
                image.picture, at: frame, shape: place.shape(under: border), in: pen.pixels(under: shown, transform),
                transform, tint: image.tint, opacity: opacity, sizedFor: sizedFor)
        }
    }

    private func addPicture(
        _ picture: Picture, at frame: Rect, shape: Shape, in bounds: PixelRect, _ transform: Transform,
        tint: PremultipliedColor?, opacity: Double, sizedFor: Size? = nil
    ) {
        guard !bounds.isEmpty else { return }
        let shownSize = sizedFor ?? frame.size * Size(transform.xAxis.length, transform.yAxis.length)
        let (bitmap, isOpaque, key, area) = resources.pictures.bitmap(
            of: picture, shownAt: shownSize, zoom: resources.stage?.transform.zoom ?? 1, frame: frame.size)
        let placement =
            transform
            * Transform(
                scale: frame.size * area.size / bitmap.size, translation: frame.minimum + frame.size * area.minimum)
        guard placement.isInvertible else { return }
        pen.list.retain(bitmap)
        let source = ImageSource(
            bitmap, inverse: Projection(placement.inverse), tint: ((tint ?? .one) * opacity).pixel,
            isTinted: tint != nil,
            isOpaque: isOpaque)
        pen.paint(shape, in: bounds, source: .image(source), contents: key)
    }

    func addText(_ text: TextContent, size: Size, _ transform: Transform, opacity: Double) {
        let placement = transform * text.placement
        guard placement.isInvertible else { return }
        for run in text.shaped.runs {
            // A glyph's map is a pixel wider than its ink.
            let bounds = PixelRect(covering: placement.apply(to: run.inkBounds)).grown(by: 1).intersection(pen.scissor)
            guard !bounds.isEmpty else { continue }
            let fill = text.paints[run.span]
            let restingZoom = (resources.stage?.transform.zoom ?? 1) * text.placement.zoom
            if run.hasPictures {
                addGlyphsOneByOne(run, placement, with: fill, size: size, transform, opacity: opacity)
            } else if let set = resources.glyphs.sheet(for: run, zoom: placement.zoom, restingZoom: restingZoom) {
                pen.list.retain(set.sheet)
                let shape = GlyphRunShape(
                    set.sheet, transform: placement * Transform(scale: Size(repeating: 1 / set.density)))
                pen.paint(
                    .glyphs(shape), contents: set.key, in: bounds, with: fill, size: size, transform, opacity: opacity)
            } else {
                addGlyphsOneByOne(run, placement, with: fill, size: size, transform, opacity: opacity)
            }
            for rule in run.rules {
                var placed = placement * Transform(translation: rule.minimum)
                // Pieces of a line that are all but level get the very same coverage, so no step shows between them.
                if placed.isUpright { placed.origin.y = (placed.origin.y * 64).rounded() / 64 }
                let place = PlacedBox(RoundedBox(size: rule.size), placed)
                // The line under letters that move by themselves is made of pieces, which have to join.
                pen.meeting(as: place, alpha: fill.uniformAlpha.map { $0 * opacity }) {
                    pen.paint(
                        place.shape(), in: pen.pixels(under: place.box.rect, placed), with: fill, size: size, transform,
                        opacity: opacity)
                }
            }
        }
    }

    /// For colour glyphs, and for those too large to keep maps of.
    private func addGlyphsOneByOne(
        _ run: GlyphRun, _ placement: Transform, with fill: Paint, size: Size, _ transform: Transform, opacity: Double
    ) {
        for (glyph, origin) in run.glyphs {
            let placed = placement * Transform(scale: Size(repeating: run.fontSize), translation: origin)
            let bounds = pen.pixels(under: glyph.bounds, placed)
            guard !bounds.isEmpty, placed.isInvertible else { continue }
            if let picture = glyph.picture {
                let shape = pen.shape(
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

extension Fingerprint {
    fileprivate mutating func add(_ stroke: StrokeStyle) {
        add(Point(stroke.width, stroke.miterLimit))
        add(Point(stroke.start, stroke.end))
        add(stroke.dashOffset)
        for number in stroke.dash { add(number) }
        add(stroke.cap)
        add(stroke.join)
    }
}
