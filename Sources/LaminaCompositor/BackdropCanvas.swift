import LaminaGraphics
import LaminaKernels

/// The frame at a reduced size, drawn up to one of some `OverlappingPanes`.
final class BackdropCanvas {
    let bitmap: Bitmap
    /// The transform from the frame's pixels to the bitmap's.
    let toTexels: Transform
    private let parent: Layer
    /// The index of the first child that is not drawn yet, or nil while what lies under the panes is being drawn.
    private var nextIndex: Int?
    /// The commands that have been drawn.
    private var commands: [DrawCommand] = []

    private init(parent: Layer, bitmap: Bitmap, toTexels: Transform) {
        self.parent = parent
        self.bitmap = bitmap
        self.toTexels = toTexels
    }

    /// Returns a canvas that shows all that lies under the child at `childIndex`, with at least `density` texels for a
    /// pixel of the frame. Returns nil if the canvas has already gone past that child.
    static func showing(_ panes: OverlappingPanes, density: Double, of scene: RenderScene, in context: RenderContext)
        -> BackdropCanvas?
    {
        // The densities are powers of two, so that panes with different blurs share a few canvases.
        let toTexels = Transform(scale: Size(repeating: (1.999 * density).binade.clamped(1.0 / 16, 1)))
        var canvas = context.backdropCanvases.first { $0.parent === panes.parent && $0.toTexels == toTexels }
        if canvas == nil {
            let frame = toTexels.apply(to: PixelRect(width: scene.width, height: scene.height).rect)
            let bitmap = context.surfaces.takeBitmap(PixelRect(covering: frame))
            let new = BackdropCanvas(parent: panes.parent, bitmap: bitmap, toTexels: toTexels)
            context.backdropCanvases.append(new)
            new.drawBase(of: panes, scene: scene, in: context)
            canvas = new
        }
        canvas?.advance(through: panes, in: context)
        return canvas?.nextIndex == panes.childIndex ? canvas : nil
    }

    /// Returns a hash of all that determines the texels in an area.
    func key(of area: PixelRect) -> ContentHash {
        var key = ContentHash()
        for command in commands where !command.bounds.rect.intersection(area).isEmpty {
            key.add(bits: command.contentHash)
        }
        return key
    }

    private func drawBase(of panes: OverlappingPanes, scene: RenderScene, in context: RenderContext) {
        let first = parent.children.firstIndex { $0.containsBackdrop } ?? 0
        // A translucent background is drawn under each backdrop, and would count twice.
        let background = scene.background.pixel >> 24 == 255 ? scene.background.pixel : 0
        draw(background: background, in: context) { builder in
            builder.backdropPath = [parent.children[first]] + panes.path[panes.level...]
            builder.add(scene.root, parent: toTexels * scene.transform, opacity: 1)
        }
        nextIndex = first
    }

    /// Draws one pane at a time, because drawing a pane may ask this canvas for that pane's own backdrop.
    private func advance(through panes: OverlappingPanes, in context: RenderContext) {
        while let start = nextIndex, start < panes.childIndex {
            let end = parent.children[(start + 1)...].firstIndex { $0.containsBackdrop } ?? panes.childIndex
            draw(background: nil, in: context) { builder in
                builder.encoder.scissor = builder.encoder.pixels(under: panes.clip, toTexels)
                for child in parent.children[start..<end] {
                    builder.add(child, parent: toTexels * panes.transform, opacity: 1)
                }
            }
            nextIndex = end
        }
    }

    private func draw(background: UInt32?, in context: RenderContext, _ contents: (inout DisplayListBuilder) -> Void) {
        context.surfaces.withList { list in
            var builder = DisplayListBuilder(
                into: list, bounds: bitmap.bounds, background: background, context: context)
            builder.toFrame = Homography(toTexels.inverse)
            contents(&builder)
            builder.finish()
            context.surfaces.draw(list, over: bitmap)
            commands.append(contentsOf: list.commands.elements)
        }
    }
}

extension DisplayListBuilder {
    /// Draws the scene up to the first layer of `path`. `toTarget` maps the frame's pixels to this builder's.
    mutating func addScene(_ scene: RenderScene, upTo path: [Layer], _ toTarget: Transform) {
        guard let panes = OverlappingPanes.under(path, in: scene),
            let canvas = BackdropCanvas.showing(panes, density: toTarget.maxScale, of: scene, in: context)
        else {
            backdropPath = path
            return add(scene.root, parent: toTarget * scene.transform, opacity: 1)
        }
        let toCanvas = canvas.toTexels * toTarget.inverse
        let image = ImageSource(
            canvas.bitmap, inverse: Homography(toCanvas), tint: .max, isOpaque: scene.background.pixel >> 24 == 255)
        let sampled = PixelRect(covering: toCanvas.apply(to: encoder.scissor.rect)).grown(by: 2)
        let outer = encoder.scissor
        encoder.paint(.whole, in: outer, source: .image(image), contents: canvas.key(of: sampled))
        encoder.scissor = encoder.pixels(under: panes.clip, toTarget)
        backdropPath = Array(path[..<panes.level])
        add(path[panes.level - 1], parent: toTarget * panes.transform, opacity: 1)
        encoder.scissor = outer
    }
}
