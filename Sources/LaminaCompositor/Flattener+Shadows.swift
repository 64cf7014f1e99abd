import LaminaGraphics
import LaminaKernels

extension Flattener {
    /// A pane's shadow lies around it, and is not seen through it. It takes over from the layer's ordinary shadow as
    /// the glass sets in.
    func addPaneShadows(of layer: Layer, _ transform: Transform) {
        guard let glass = layer.glass else { return }
        for shadow in layer.shadows.reversed() { addBoxShadow(shadow, of: layer, transform, alpha: glass.amount) }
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

    private func addSilhouetteShadow(_ shadow: Shadow, of layer: Layer, _ transform: Transform) {
        let extent = layer.body.grown(
            by: BoxShadowPainter.reach(of: shadow.color) * shadow.radius + max(shadow.spread, 0))
        let bounds = PixelRect(covering: transform.apply(to: extent)).intersection(pen.scissor)
        guard !bounds.isEmpty,
            let grid = grid(sigma: shadow.radius, extent: extent, transform, mostHalvings: 1, spread: shadow.spread)
        else {
            return
        }
        let surface = resources.surfaces.withList { list in
            var flattener = apart(into: list, grid: grid, Projection(transform))
            flattener.silhouetteDepth += 1
            flattener.addBody(layer, grid.toDrawn, opacity: 1)
            flattener.finish()
            return resources.surfaces.alpha(of: list, grid: grid, spread: shadow.spread * grid.toTexels.zoom)
        }
        let placement = transform * surface.placement
        guard placement.isInvertible else { return }
        pen.list.retain(surface.plane)
        pen.paint(
            .texture(TextureShape(surface.plane, inverse: placement.inverse)), contents: surface.key, in: bounds,
            color: shadow.color)
    }
}

extension Layer {
    /// The alpha of all that the layer draws, if that is its rounded box with one alpha throughout.
    fileprivate var boxAlpha: Double? {
        var isCovered = fill?.uniformAlpha == 1
        if case .image(let image) = content, image.picture.isOpaque, image.fit != .contain, image.tint == nil {
            isCovered = true
        }
        if isCovered, clips || interior.isEmpty || box.surelyContains(interior) || (children.isEmpty && isImage) {
            return 1
        }
        return interior.isEmpty && border == nil && innerShadows.isEmpty && dim == 0 ? fill?.uniformAlpha : nil
    }

    private var isImage: Bool { if case .image = content { true } else { false } }
}
