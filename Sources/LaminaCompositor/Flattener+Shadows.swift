import Glibc
import LaminaGraphics
import LaminaKernels

extension Flattener {
    func addShadows(of layer: Layer, _ transform: Transform) {
        for shadow in layer.shadows.reversed() where shadow.color.pixel != 0 {
            if let alpha = layer.boxAlpha {
                addBoxShadow(
                    of: layer.box.spread(by: shadow.spread), sigma: shadow.radius, color: shadow.color * alpha,
                    transform * Transform(translation: shadow.offset - shadow.spread))
            } else if silhouetteDepth < 2 {
                // The shadow of a shadow's shadow is too faint to see, and would double the work at every level.
                addSilhouetteShadow(shadow, of: layer, transform * Transform(translation: shadow.offset))
            }
        }
    }

    func addInnerShadows(of layer: Layer, _ transform: Transform) {
        for shadow in layer.innerShadows.reversed() {
            let bounds = pixels(under: layer.box.rect, transform)
            guard !bounds.isEmpty else { return }
            let hole = layer.box.spread(by: -shadow.spread)
            let placed = transform * Transform(translation: shadow.offset + shadow.spread)
            let outline = PlacedBox(layer.box, transform).outline
            if hole.rect.isEmpty {
                paint(.box(outline), contents: Fingerprint(), in: bounds, color: shadow.color)
            } else if shadow.radius == 0 {
                let ring = BoxPair(outline, PlacedBox(hole, placed).outline, rule: .ring)
                paint(.pair(ring), contents: Fingerprint(), in: bounds, color: shadow.color)
            } else if let (texture, key) = blurred(hole, sigma: shadow.radius, placed) {
                paint(.hollow(outline, texture), contents: key, in: bounds, color: shadow.color)
            }
        }
    }

    private func addBoxShadow(of box: RoundedBox, sigma: Double, color: PremultipliedColor, _ transform: Transform) {
        guard sigma > 0 else { return addBox(box, transform, paint: .color(color), opacity: 1) }
        let bounds = pixels(under: box.rect.grown(by: Self.reach(of: color) * sigma), transform)
        guard !bounds.isEmpty, let (texture, key) = blurred(box, sigma: sigma, transform) else { return }
        paint(.texture(texture), contents: key, in: bounds, color: color)
    }

    /// In σ, where a shadow of this colour has faded to less than half a level.
    private static func reach(of color: PremultipliedColor) -> Double {
        (2 * log(max(color.w * 64, 1.5))).squareRoot().clamped(1, Layer.blurReach)
    }

    /// A blurred box. Its straight sides are all alike, so the map holds little more than its corners, and serves for
    /// every box that has the same ones.
    private func blurred(_ box: RoundedBox, sigma: Double, _ transform: Transform) -> (TextureShape, Fingerprint)? {
        guard !box.rect.isEmpty else { return nil }
        let zoom = Self.steppedZoom(of: transform)
        let density = BlurGrid.density(sigma: sigma, zoom: zoom)
        let corner = box.reach(ofRadius: box.largestRadius) + Layer.blurReach * sigma + 2 / density
        let kept = Size(min(box.size.x, 2 * corner), min(box.size.y, 2 * corner))
        // Centred on the grid, so that the middle of the map is the middle of the box.
        let region = Rect(origin: -kept / 2, size: kept).grown(by: Layer.blurReach * sigma + 1 / density)
        guard
            let grid = BlurGrid(
                sigma: sigma, toTexels: Transform(scale: Size(repeating: density)), region: region, zoom: zoom,
                mostHalvings: 1)
        else { return nil }
        let surface = resources.surfaces.withList { list in
            let flattener = Flattener(into: list, bounds: grid.drawnBounds, background: 0, resources: resources)
            let small = RoundedBox(size: kept, radii: box.radii, isContinuous: box.isContinuous)
            flattener.addBox(small, grid.toDrawn * Transform(translation: -kept / 2), paint: .color(.one), opacity: 1)
            flattener.finish()
            return resources.surfaces.alpha(of: list, grid: grid)
        }
        let placement = transform * Transform(translation: kept / 2) * surface.placement
        guard placement.isInvertible else { return nil }
        list.retain(surface.plane)
        return (
            TextureShape(surface.plane, inverse: placement.inverse, stretch: (box.size - kept) * grid.toTexels.zoom),
            surface.key
        )
    }

    private func addSilhouetteShadow(_ shadow: Shadow, of layer: Layer, _ transform: Transform) {
        let extent = layer.body.grown(by: Self.reach(of: shadow.color) * shadow.radius + max(shadow.spread, 0))
        let bounds = PixelRect(covering: transform.apply(to: extent)).intersection(scissor)
        guard !bounds.isEmpty,
            let grid = grid(sigma: shadow.radius, extent: extent, transform, mostHalvings: 1, spread: shadow.spread)
        else {
            return
        }
        let surface = resources.surfaces.withList { list in
            var flattener = apart(into: list, grid: grid, transform)
            flattener.silhouetteDepth += 1
            flattener.addBody(layer, grid.toDrawn, opacity: 1)
            flattener.finish()
            return resources.surfaces.alpha(of: list, grid: grid, spread: shadow.spread * grid.toTexels.zoom)
        }
        let placement = transform * surface.placement
        guard placement.isInvertible else { return }
        list.retain(surface.plane)
        paint(
            .texture(TextureShape(surface.plane, inverse: placement.inverse)), contents: surface.key, in: bounds,
            color: shadow.color)
    }
}

extension Layer {
    /// The alpha of all that the layer draws, if that is its rounded box with one alpha throughout.
    fileprivate var boxAlpha: Double? {
        if glass != nil { return 1 }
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
