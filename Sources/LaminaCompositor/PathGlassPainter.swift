import LaminaGraphics
import LaminaKernels

/// Draws a pane of glass that has a path's shape. A coarse map gives the direction and the steepness of its rim.
struct PathGlassPainter {
    private static var texelsAcrossRim: Double { 5 }
    private static var maxTexels: Double { 1_000_000 }

    let content: ContentPainter
    /// The transform from this render target's pixels to the frame's.
    let toFrame: Homography

    private var encoder: CommandEncoder { content.encoder }
    private var context: RenderContext { content.context }

    func addGlass(
        _ glass: Glass, _ shape: ShapeContent, _ transform: Transform, showing surface: Surface<UInt32>, isOpaque: Bool
    ) {
        guard let image = encoder.source(of: surface, toFrame.exactInverse, opacity: 1, isOpaque: isOpaque),
            var fill = content.coverage(of: shape.path, rule: shape.fillRule, transform)
        else { return }
        fill.key.add(surface.key)
        let (outline, outlineKey) = outline(of: shape, zoom: transform.quantizedScale)
        let bounds = outline.bounds
        let depth = bounds.isEmpty ? 0 : min(glass.depth, bounds.size.min() / 2)
        guard depth * transform.maxScale > 0.01 else {
            return encoder.paint(fill.shape, in: fill.bounds, source: .image(image), contents: fill.key)
        }
        let rim = rim(of: outline, key: outlineKey, depth: depth, zoom: transform.quantizedScale)
        let lens = GlassLens(glass, depth: depth, at: bounds.center, transform, toFrame: toFrame, over: surface)
        fill.key.add(rim.key)
        fill.key.add(.image(image))
        fill.key.add(lens)
        encoder.list.retain(rim.buffer)
        encoder.list.pathRefractions.append(
            PathRefractionSource(
                image: image, rim: rim.buffer, inverse: (transform * rim.placement).inverse, shifts: lens.shifts,
                light: lens.light))
        let source = PaintSource.pathRefraction(encoder.list.pathRefractions.count - 1)
        encoder.paint(fill.shape, in: fill.bounds, source: source, contents: fill.key)
        guard glass.light > 0 else { return }
        content.addPath(
            outline.edgeBand, transform, with: .gradient(glass.edgeHighlight(around: bounds.size)), size: bounds.size,
            transform * Transform(translation: bounds.minimum), opacity: 1)
    }

    private func outline(of shape: ShapeContent, zoom: Double) -> (PaneOutline, ContentHash) {
        let tolerance = 0.1 / zoom
        var key = shape.path.contentHash
        key.add(shape.fillRule)
        key.add(shape.path.isTraced ? 0 : tolerance)
        if context.reuses, let outline = context.paneOutlines.find(key) { return (outline, key) }
        let outline = PaneOutline(shape.path, rule: shape.fillRule, tolerance: tolerance)
        if context.reuses { context.paneOutlines.insert(outline, for: key, cost: 16 + outline.pointCount) }
        return (outline, key)
    }

    /// Returns the map of the rim. Its placement maps whole numbers to the centres of its texels.
    private func rim(of outline: PaneOutline, key: ContentHash, depth: Double, zoom: Double) -> Surface<UInt32> {
        let size = outline.bounds.size
        let affordable = min((Self.maxTexels / (size.x * size.y)).squareRoot(), 8000 / size.max())
        let density = min(Self.texelsAcrossRim / depth, zoom / 1.5, affordable)
        // The grid does not move with the outline, so a part of it that is still does not shimmer.
        let origin = (outline.bounds.minimum * density).rounded(.down) - 3
        let toTexels = Transform(scale: Size(repeating: density), translation: -origin)
        let texels = PixelRect(width: (size.x * density).ceiled + 8, height: (size.y * density).ceiled + 8)
        var key = key
        key.add(Point(depth, density))
        let map = context.surfaces.rim(key: key, texels: texels) {
            outline.geometry(toTexels, rimWidth: depth * density)
        }
        return Surface(buffer: map, placement: toTexels.inverse, key: key)
    }
}
