import LaminaGraphics

/// What all the steps that build a document share: its settings, its bitmaps and its losses.
final class BuildContext {
    let recording: VectorRecording
    let format: VectorDocument.Format
    let host: any VectorDocument.Host
    /// The number of pixels that a bitmap gets for each unit of the picture.
    let density: Double
    private(set) var losses: CompatibilityTracker<LayerID> = CompatibilityTracker()
    private var bitmaps: [ContentHash: Bitmap] = [:]
    private var glyphOutlines: [ContentHash: Path] = [:]

    init(_ recording: VectorRecording, format: VectorDocument.Format, density: Double, host: any VectorDocument.Host) {
        self.recording = recording
        self.format = format
        self.density = density
        self.host = host
    }

    func record(_ loss: Loss, at site: LayerID) { losses.record(loss.rawValue, at: site) }

    /// Builds the background and the scene, in the picture's coordinates.
    func rootNodes() -> [VectorNode] {
        let attributes = VectorNode.Attributes(spans: recording.grid.everything, site: .root)
        let frame = Outline(Rect(size: recording.size))
        let picture = Backdrop()
        picture.clip = frame
        let background = ShapeBuilder(context: self, attributes: attributes, zoom: 1)
            .fill(frame, with: recording.recorder.background.signal.map { .color($0) })
        picture.inside = background
        let transform = Signal(constant: recording.transform)
        let scene = LayerBuilder.nodes(
            of: recording.recorder.roots, attributes, zoom: recording.transform.maxScale,
            over: Backdrop(inside: picture, at: transform), in: self)
        return background + VectorNode.placing(scene, by: transform, attributes)
    }

    var isOpaque: Bool { recording.recorder.background.signal.values.allSatisfy { $0.w >= 1 } }

    /// Draws an area of a layer into a bitmap of about `pixels`. Drawings that have the same key are made once.
    func bitmap(of area: Rect, pixels: Size, key: ContentHash = .unique(), _ makeLayer: () -> Layer) -> Bitmap {
        let reduction = min(4096 / pixels.max(), 1)
        let width = max((pixels.x * reduction - 1e-6).ceiled, 1)
        let height = max((pixels.y * reduction - 1e-6).ceiled, 1)
        var key = key
        key.add(PixelRect(width: width, height: height))
        if let bitmap = bitmaps[key] { return bitmap }
        let scale = Size(Double(width), Double(height)) / area.size
        let transform = Transform(scale: scale, translation: -area.minimum * scale)
        let bitmap = host.draw(
            RenderScene(root: makeLayer(), background: .zero, transform: transform, width: width, height: height))
        bitmaps[key] = bitmap
        return bitmap
    }

    func outline(of glyph: Glyph, size: Double) -> Path {
        var key = glyph.identity
        key.add(size)
        if let outline = glyphOutlines[key] { return outline }
        let outline = glyph.outline.mapped { $0 * size }
        glyphOutlines[key] = outline
        return outline
    }
}

extension VectorNode {
    /// Shows a bitmap stretched over a rectangle.
    static func showing(_ bitmap: Bitmap, in frames: Signal<Rect>, _ attributes: Attributes) -> [VectorNode] {
        let transforms = frames.map { Transform(scale: $0.size / bitmap.size, translation: $0.minimum) }
        return placing([VectorNode(.image(bitmap), [], attributes.plain)], by: transforms, attributes)
    }

    /// Shows the children through a mask. A mask that is one opaque contour becomes a clip, which costs a player less.
    static func masking(
        _ children: [VectorNode], by mask: [VectorNode], mode: MaskMode = .alpha, _ attributes: Attributes
    ) -> [VectorNode] {
        guard let mask = make(.group, mask, attributes.plain).first else {
            return mode.isInverted ? make(.group, children, attributes) : []
        }
        guard mode == .alpha, case .shape(let shape) = mask.operation, shape.stroke == nil,
            mask.attributes.opacity == nil, mask.spans.contains(attributes.spans),
            shape.paint.values.allSatisfy({ $0.minAlpha == 1 }), shape.outline.path.first.contours.count == 1,
            shape.outline.fillRule == .nonzero
        else { return make(.mask(mask, mode), children, attributes) }
        guard let transform = mask.attributes.transform else { return make(.clip(shape.outline), children, attributes) }
        if case .box(let box) = shape.outline,
            transform.values.allSatisfy({ $0.scale == .one && $0.degrees == 0 && $0.shear == 0 })
        {
            let moved = box.joined(with: transform).map {
                Outline.Box(rect: $0.rect.moved(by: $1.transform.origin), radius: $0.radius)
            }
            return make(.clip(.box(moved)), children, attributes)
        }
        guard transform.isConstant else { return make(.mask(mask, mode), children, attributes) }
        let placement = transform.first.transform
        let path = shape.outline.path.mapPaths { $0.mapped(by: placement.apply(to:)) }
        return make(.clip(.path(path, .nonzero)), children, attributes)
    }
}
