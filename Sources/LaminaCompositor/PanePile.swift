import LaminaGraphics
import LaminaKernels

/// Siblings with backdrops that overlap. Each backdrop shows all the panes before it, so drawing each from scratch would
/// cost the square of their number. They are drawn once, one after the other, on a `PileCanvas` instead.
struct PanePile {
    /// With fewer panes under it, a backdrop is cheaper to draw from scratch.
    private static var minOverlapCount: Int { 4 }

    /// The chain of layers from the one that reads the backdrop up to the root.
    let path: [Layer]
    /// The place in `path` of the layer whose children are piled.
    let level: Int
    /// The index of the child that is on the path.
    let childIndex: Int
    /// The transform from the children's parent to the frame's pixels.
    let transform: Transform
    /// The part of the frame to which the children are clipped.
    let clip: Rect

    var parent: Layer { path[level] }

    /// Returns the largest pile that lies under the first layer of a path, or nil if there is none.
    static func under(_ path: [Layer], in scene: RenderScene) -> PanePile? {
        var (largest, largestCount): (PanePile?, Int) = (nil, minOverlapCount - 1)
        var transform = scene.transform
        var clip = PixelRect(width: scene.width, height: scene.height).rect
        for level in path.indices.dropFirst().reversed() {
            let (parent, child) = (path[level], path[level - 1])
            transform = transform * parent.transform
            guard parent.projection == nil, transform.isInvertible else { break }
            if parent.clips { clip = clip.intersection(transform.apply(to: parent.box.rect)) }
            var (index, count) = (0, 0)
            for sibling in parent.children {
                if sibling === child { break }
                if sibling.containsBackdrop, !sibling.extentInParent.intersection(child.extentInParent).isEmpty {
                    count += 1
                }
                index += 1
            }
            guard count > largestCount else { continue }
            largest = PanePile(path: path, level: level, childIndex: index, transform: transform, clip: clip)
            largestCount = count
        }
        return largest
    }
}

/// The frame at a reduced size, drawn up to one child of a pile.
final class PileCanvas {
    let bitmap: Bitmap
    /// The transform from the frame's pixels to the bitmap's.
    let toTexels: Transform
    private let parent: Layer
    /// The index of the first child that is not drawn yet, or nil while what lies under the pile is being drawn.
    private var nextIndex: Int?
    /// The commands that have been drawn.
    private var commands: [DrawCommand] = []

    private init(parent: Layer, bitmap: Bitmap, toTexels: Transform) {
        self.parent = parent
        self.bitmap = bitmap
        self.toTexels = toTexels
    }

    /// Returns a canvas that shows all that lies under the pile's child, with at least `density` texels for a pixel of
    /// the frame. Returns nil if the canvas has already gone past that child.
    static func showing(_ pile: PanePile, density: Double, of scene: RenderScene, in context: RenderContext)
        -> PileCanvas?
    {
        // The densities are powers of two, so that panes with different blurs share a few canvases.
        let toTexels = Transform(scale: Size(repeating: (1.999 * density).binade.clamped(1.0 / 16, 1)))
        var canvas = context.pileCanvases.first { $0.parent === pile.parent && $0.toTexels == toTexels }
        if canvas == nil {
            let frame = toTexels.apply(to: PixelRect(width: scene.width, height: scene.height).rect)
            let bitmap = context.surfaces.takeBitmap(PixelRect(covering: frame))
            let new = PileCanvas(parent: pile.parent, bitmap: bitmap, toTexels: toTexels)
            context.pileCanvases.append(new)
            new.drawBase(of: pile, scene: scene, in: context)
            canvas = new
        }
        canvas?.advance(through: pile, in: context)
        return canvas?.nextIndex == pile.childIndex ? canvas : nil
    }

    /// Returns a hash of all that determines the texels in an area.
    func key(of area: PixelRect) -> ContentHash {
        var key = ContentHash()
        for command in commands where !command.bounds.rect.intersection(area).isEmpty {
            key.add(bits: command.contentHash)
        }
        return key
    }

    private func drawBase(of pile: PanePile, scene: RenderScene, in context: RenderContext) {
        let first = parent.children.firstIndex { $0.containsBackdrop } ?? 0
        // A translucent background is drawn under each backdrop, and would count twice.
        let background = scene.background.pixel >> 24 == 255 ? scene.background.pixel : 0
        draw(background: background, in: context) { builder in
            builder.backdropPath = [parent.children[first]] + pile.path[pile.level...]
            builder.add(scene.root, parent: toTexels * scene.transform, opacity: 1)
        }
        nextIndex = first
    }

    /// Draws one pane at a time, because drawing a pane may ask this canvas for that pane's own backdrop.
    private func advance(through pile: PanePile, in context: RenderContext) {
        while let start = nextIndex, start < pile.childIndex {
            let end = parent.children[(start + 1)...].firstIndex { $0.containsBackdrop } ?? pile.childIndex
            draw(background: nil, in: context) { builder in
                builder.encoder.scissor = builder.encoder.pixels(under: pile.clip, toTexels)
                for child in parent.children[start..<end] {
                    builder.add(child, parent: toTexels * pile.transform, opacity: 1)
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
        guard let pile = PanePile.under(path, in: scene),
            let canvas = PileCanvas.showing(pile, density: toTarget.maxScale, of: scene, in: context)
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
        encoder.scissor = encoder.pixels(under: pile.clip, toTarget)
        backdropPath = Array(path[..<pile.level])
        add(path[pile.level - 1], parent: toTarget * pile.transform, opacity: 1)
        encoder.scissor = outer
    }
}
