import LaminaGraphics
import LaminaKernels

/// Draws the shadows of rounded boxes, which need no offscreen rendering of the layer that casts them.
struct BoxShadowPainter {
    let encoder: CommandEncoder
    let context: RenderContext

    func addInnerShadows(of layer: Layer, _ transform: Transform) {
        for shadow in layer.innerShadows.reversed() {
            let bounds = encoder.pixels(under: layer.box.rect, transform)
            guard !bounds.isEmpty else { return }
            let hole = layer.box.spread(by: -shadow.spread)
            let holeTransform = transform * Transform(translation: shadow.offset + shadow.spread)
            let outline = DeviceBox(layer.box, transform).outline
            if hole.rect.isEmpty {
                encoder.paint(.box(outline), contents: ContentHash(), in: bounds, color: shadow.color)
            } else if shadow.radius == 0 {
                let ring = BoxPair(outline, DeviceBox(hole, holeTransform).outline, rule: .ring)
                encoder.paint(.pair(ring), contents: ContentHash(), in: bounds, color: shadow.color)
            } else if let (texture, key) = blurred(hole, sigma: shadow.radius, holeTransform) {
                encoder.paint(.innerShadow(outline, texture), contents: key, in: bounds, color: shadow.color)
            }
        }
    }

    func addShadow(of box: RoundedBox, sigma: Double, color: PremultipliedColor, _ transform: Transform) {
        guard sigma > 0 else { return encoder.addBox(box, transform, paint: .color(color), opacity: 1) }
        let bounds = encoder.pixels(under: box.rect.grown(by: Self.extentInSigmas(of: color) * sigma), transform)
        guard !bounds.isEmpty, let (texture, key) = blurred(box, sigma: sigma, transform) else { return }
        encoder.paint(.texture(texture), contents: key, in: bounds, color: color)
    }

    /// Returns the distance, in σ, at which a shadow of this colour has faded to less than half an 8-bit level.
    static func extentInSigmas(of color: PremultipliedColor) -> Double {
        (2 * log(max(color.w * 64, 1.5))).squareRoot().clamped(1, Layer.blurExtentInSigmas)
    }

    /// Returns a blurred box as a nine-patch. The straight sides are uniform, so the texture holds little more than the
    /// corners, and is shared by all boxes that have the same ones.
    private func blurred(_ box: RoundedBox, sigma: Double, _ transform: Transform) -> (TextureShape, ContentHash)? {
        guard !box.rect.isEmpty else { return nil }
        let zoom = transform.quantizedScale
        let density = BlurGrid.density(sigma: sigma, zoom: zoom)
        let corner = box.cornerExtent(ofRadius: box.largestRadius) + Layer.blurExtentInSigmas * sigma + 2 / density
        let patchSize = Size(min(box.size.x, 2 * corner), min(box.size.y, 2 * corner))
        // The region is centred on the grid, so that the middle of the texture is the middle of the box.
        let region = Rect(origin: -patchSize / 2, size: patchSize).grown(
            by: Layer.blurExtentInSigmas * sigma + 1 / density)
        guard
            let grid = BlurGrid(
                sigma: sigma, toTexels: Transform(scale: Size(repeating: density)), region: region, zoom: zoom,
                maxHalvings: 1)
        else { return nil }
        let surface = context.surfaces.withList { list in
            let builder = DisplayListBuilder(into: list, bounds: grid.drawnBounds, background: 0, context: context)
            let small = RoundedBox(size: patchSize, radii: box.radii, isContinuous: box.isContinuous)
            builder.encoder.addBox(
                small, grid.toDrawn * Transform(translation: -patchSize / 2), paint: .color(.one), opacity: 1)
            builder.finish()
            return context.surfaces.alpha(of: list, grid: grid)
        }
        let placement = transform * Transform(translation: patchSize / 2) * surface.placement
        guard placement.isInvertible else { return nil }
        encoder.list.retain(surface.buffer)
        return (
            TextureShape(
                surface.buffer, inverse: placement.inverse, stretch: (box.size - patchSize) * grid.toTexels.maxScale),
            surface.key
        )
    }
}
