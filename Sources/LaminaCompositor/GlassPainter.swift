import LaminaGraphics
import LaminaKernels

/// Draws a pane of glass in the shape of a box from its backdrop.
struct GlassPainter {
    let encoder: CommandEncoder
    /// The transform from this render target's pixels to the frame's.
    let toFrame: Homography

    /// Draws the pane. Its flat middle is the unrefracted backdrop, so only the rim pays for refraction.
    func addGlass(
        _ glass: Glass, _ deviceBox: DeviceBox, showing surface: Surface<UInt32>, isOpaque: Bool, under border: Border?
    ) {
        let (box, transform) = (deviceBox.box, deviceBox.transform)
        let bounds = encoder.pixels(under: box.rect, transform)
        let toPixels = toFrame.exactInverse
        let depth = min(glass.depth, box.size.min() / 2)
        guard depth * transform.maxScale > 0.01,
            let image = encoder.source(of: surface, toPixels, opacity: 1, isOpaque: isOpaque)
        else {
            return encoder.paintSurface(
                surface, toPixels, as: deviceBox.shape(under: border), in: bounds, opacity: 1,
                isOpaque: isOpaque)
        }
        // The middle extends under the rim, so that no seam shows between them.
        let inset = isOpaque ? max(depth - 1.5 / transform.maxScale, depth / 2) : depth
        let middle = DeviceBox(box.inset(by: inset), transform * Transform(translation: Point(repeating: inset)))
        if !middle.box.rect.isEmpty {
            encoder.paint(
                middle.shape(), in: encoder.pixels(under: middle.box.rect, middle.transform), source: .image(image),
                contents: surface.key)
        }
        let lens = GlassLens(glass, depth: depth, at: box.rect.center, transform, toFrame: toFrame, over: surface)
        // A continuous corner is much closer to the circle of its radius than to that of its extent.
        let pane = DeviceBox(RoundedBox(size: box.size, radii: box.radii), transform).outline
        let refraction = RefractionSource(
            image: image, pane: pane, rimWidth: depth * transform.maxScale, shifts: lens.shifts,
            light: lens.light)
        var key = surface.key
        key.add(.image(image))
        key.add(lens)
        encoder.list.refractions.append(refraction)
        let rim = deviceBox.pair(.ring, of: Border(width: depth, paint: .color(.one)))
        encoder.paint(.pair(rim), in: bounds, source: .refraction(encoder.list.refractions.count - 1), contents: key)
        let edge = deviceBox.pair(.ring, of: Border(width: 1, paint: .color(.one)))
        let highlight = Paint.gradient(glass.edgeHighlight(around: box.size))
        encoder.paint(.pair(edge), in: bounds, with: highlight, size: box.size, transform, opacity: 1)
    }
}
