import Glibc
import LaminaGraphics
import LaminaKernels

/// Draws the shadows of rounded boxes, which need no picture of the layer that casts them.
struct BoxShadowPainter {
    let pen: Pen
    let resources: Resources

    func addInnerShadows(of layer: Layer, _ transform: Transform) {
        for shadow in layer.innerShadows.reversed() {
            let bounds = pen.pixels(under: layer.box.rect, transform)
            guard !bounds.isEmpty else { return }
            let hole = layer.box.spread(by: -shadow.spread)
            let placed = transform * Transform(translation: shadow.offset + shadow.spread)
            let outline = PlacedBox(layer.box, transform).outline
            if hole.rect.isEmpty {
                pen.paint(.box(outline), contents: Fingerprint(), in: bounds, color: shadow.color)
            } else if shadow.radius == 0 {
                let ring = BoxPair(outline, PlacedBox(hole, placed).outline, rule: .ring)
                pen.paint(.pair(ring), contents: Fingerprint(), in: bounds, color: shadow.color)
            } else if let (texture, key) = blurred(hole, sigma: shadow.radius, placed) {
                pen.paint(.hollow(outline, texture), contents: key, in: bounds, color: shadow.color)
            }
        }
    }

    func addShadow(of box: RoundedBox, sigma: Double, color: PremultipliedColor, _ transform: Transform) {
        guard sigma > 0 else { return pen.addBox(box, transform, paint: .color(color), opacity: 1) }
        let bounds = pen.pixels(under: box.rect.grown(by: Self.reach(of: color) * sigma), transform)
        guard !bounds.isEmpty, let (texture, key) = blurred(box, sigma: sigma, transform) else { return }
        pen.paint(.texture(texture), contents: key, in: bounds, color: color)
    }

    /// In σ, where a shadow of this colour has faded to less than half a level.
    static func reach(of color: PremultipliedColor) -> Double {
        (2 * log(max(color.w * 64, 1.5))).squareRoot().clamped(1, Layer.blurReach)
    }

    /// A blurred box. Its straight sides are all alike, so the map holds little more than its corners, and serves for
    /// every box that has the same ones.
    private func blurred(_ box: RoundedBox, sigma: Double, _ transform: Transform) -> (TextureShape, Fingerprint)? {
        guard !box.rect.isEmpty else { return nil }
        let zoom = transform.steppedZoom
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
            flattener.pen.addBox(
                small, grid.toDrawn * Transform(translation: -kept / 2), paint: .color(.one), opacity: 1)
            flattener.finish()
            return resources.surfaces.alpha(of: list, grid: grid)
        }
        let placement = transform * Transform(translation: kept / 2) * surface.placement
        guard placement.isInvertible else { return nil }
        pen.list.retain(surface.plane)
        return (
            TextureShape(surface.plane, inverse: placement.inverse, stretch: (box.size - kept) * grid.toTexels.zoom),
            surface.key
        )
    }
}
