import LaminaGraphics
import LaminaKernels

/// Draws a pane of glass from its backdrop.
struct GlassPainter {
    /// The direction towards the light, in the render target's coordinates.
    private static var lightDirection: Point { Point(-0.6, -0.8) }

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
        let toTexels = surface.placement.inverse * (toFrame * Homography(transform)).linearized(at: box.rect.center)
        let bend = glass.bend * depth / glass.depth
        let localLight = transform.inverse.apply(toOffset: Self.lightDirection)
        let refraction = RefractionSource(
            image: image, pane: deviceBox.outline, rimWidth: depth * transform.maxScale,
            shifts: (toTexels.xAxis * bend, toTexels.yAxis * bend),
            light: localLight / localLight.length * (0.3 * glass.light).squareRoot())
        var key = surface.key
        key.add(.image(image))
        key.add(Point(bend, glass.light))
        encoder.list.refractions.append(refraction)
        let rim = deviceBox.pair(.ring, of: Border(width: depth, paint: .color(.one)))
        encoder.paint(.pair(rim), in: bounds, source: .refraction(encoder.list.refractions.count - 1), contents: key)
        addEdgeHighlight(strength: glass.light, around: deviceBox)
    }

    /// Adds a bright line along the edge, strongest where the edge faces towards or away from the light.
    private func addEdgeHighlight(strength: Double, around deviceBox: DeviceBox) {
        let stops = [(0.0, 0.95), (0.35, 0.22), (0.65, 0.18), (1, 0.7)].map { position, alpha in
            Gradient.Stop(position: position, color: .one * (alpha * strength))
        }
        let size = deviceBox.box.size
        // A long pane is lit along its length, and not only at one end.
        let tilt = 0.4 * size.min() / size
        let halfSpan = size.x > size.y ? Point(tilt.x + 0.12, 0.5) : Point(0.5, tilt.y + 0.12)
        let gradient = Gradient(kind: .linear, stops: stops, from: 0.5 - halfSpan, to: 0.5 + halfSpan)
        let ring = deviceBox.pair(.ring, of: Border(width: 1, paint: .color(.one)))
        encoder.paint(
            .pair(ring), in: encoder.pixels(under: deviceBox.box.rect, deviceBox.transform), with: .gradient(gradient),
            size: size,
            deviceBox.transform, opacity: 1)
    }
}
