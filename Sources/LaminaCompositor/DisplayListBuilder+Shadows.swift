import LaminaGraphics
import LaminaKernels

extension DisplayListBuilder {
    /// Draws the shadows of a glass layer, which lie around the pane and are not seen through it. They cross-fade with
    /// the layer's ordinary shadows as `Glass.amount` rises.
    func addGlassShadows(of layer: Layer, _ transform: Transform) {
        guard let glass = layer.glass else { return }
        guard let shape = layer.paneShape, !layer.shadows.isEmpty else {
            for shadow in layer.shadows.reversed() { addBoxShadow(shadow, of: layer, transform, alpha: glass.amount) }
            return
        }
        let caster = Layer()
        caster.box = layer.box
        caster.clips = layer.clips
        let fill = Paint.color(.one * glass.amount)
        caster.content = .shape(ShapeContent(path: shape.path, fill: fill, fillRule: shape.fillRule, stroke: nil))
        caster.shadows = layer.shadows
        caster.commit()
        addShadows(of: caster, transform)
    }

    private func addBoxShadow(_ shadow: Shadow, of layer: Layer, _ transform: Transform, alpha: Double) {
        boxShadows.addShadow(
            of: layer.box.spread(by: shadow.spread), sigma: shadow.radius, color: shadow.color * alpha,
            transform * Transform(translation: shadow.offset - shadow.spread))
    }

    func addShadows(of layer: Layer, _ transform: Transform) {
        for var shadow in layer.shadows.reversed() {
            shadow.color *= 1 - (layer.glass?.amount ?? 0)
            guard shadow.color.pixel != 0 else { continue }
            if let alpha = layer.boxAlpha {
                addBoxShadow(shadow, of: layer, transform, alpha: alpha)
            } else if silhouetteDepth < 2 {
                // The shadow of a shadow's shadow is too faint to see, and would double the work at every level.
                addSilhouetteShadow(shadow, of: layer, transform * Transform(translation: shadow.offset))
            }
        }
    }

    /// Draws the shadow of an arbitrary shape, by rendering the layer's alpha offscreen and blurring it.
    private func addSilhouetteShadow(_ shadow: Shadow, of layer: Layer, _ transform: Transform) {
        let extent = layer.bodyBounds.grown(
            by: BoxShadowPainter.extentInSigmas(of: shadow.color) * shadow.radius + max(shadow.spread, 0))
        let bounds = PixelRect(covering: transform.apply(to: extent)).intersection(encoder.scissor)
        guard !bounds.isEmpty,
            let grid = grid(sigma: shadow.radius, extent: extent, transform, maxHalvings: 1, spread: shadow.spread)
        else {
            return
        }
        let surface = context.surfaces.withList { list in
            var builder = offscreenBuilder(into: list, grid: grid, Homography(transform))
            builder.silhouetteDepth += 1
            builder.addBody(layer, grid.toDrawn, opacity: 1)
            builder.finish()
            return context.surfaces.alpha(of: list, grid: grid, spread: shadow.spread * grid.toTexels.maxScale)
        }
        let placement = transform * surface.placement
        guard placement.isInvertible else { return }
        encoder.list.retain(surface.buffer)
        encoder.paint(
            .texture(TextureShape(surface.buffer, inverse: placement.inverse)), contents: surface.key, in: bounds,
            color: shadow.color)
    }
}

extension Layer {
    /// The layer's alpha if its silhouette is exactly its rounded box with uniform alpha, and otherwise nil.
    fileprivate var boxAlpha: Double? {
        var isCovered = fill?.uniformAlpha == 1
        if case .image(let image) = content, image.picture.isOpaque, image.fit != .contain, image.tint == nil {
            isCovered = true
        }
        if isCovered,
            clips || interiorBounds.isEmpty || box.conservativelyContains(interiorBounds)
                || (children.isEmpty && isImage)
        {
            return 1
        }
        return interiorBounds.isEmpty && border == nil && innerShadows.isEmpty && dim == 0 ? fill?.uniformAlpha : nil
    }

    private var isImage: Bool { if case .image = content { true } else { false } }
}
