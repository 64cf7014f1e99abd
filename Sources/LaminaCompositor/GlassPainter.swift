import LaminaGraphics
import LaminaKernels

/// Draws a pane of glass from its backdrop.
struct GlassPainter {
    /// Where the light comes from, in the picture.
    private static var lamp: Point { Point(-0.6, -0.8) }

    let pen: Pen
    /// From this picture's pixels to the frame's.
    let toFrame: Projection

    /// The flat middle is the plain backdrop, so only the rim pays for being bent.
    func addGlass(
        _ glass: Glass, _ place: PlacedBox, showing surface: Surface<UInt32>, isOpaque: Bool, under border: Border?
    ) {
        let (box, transform) = (place.box, place.transform)
        let bounds = pen.pixels(under: box.rect, transform)
        let toPixels = toFrame.exactInverse
        let depth = min(glass.depth, box.size.min() / 2)
        guard depth * transform.zoom > 0.01,
            let image = pen.source(of: surface, toPixels, opacity: 1, isOpaque: isOpaque)
        else {
            return pen.show(
                surface, toPixels, as: place.shape(under: border), in: bounds, opacity: 1,
                isOpaque: isOpaque)
        }
        // It reaches under the rim, so that no line shows between them.
        let inset = isOpaque ? max(depth - 1.5 / transform.zoom, depth / 2) : depth
        let middle = PlacedBox(box.inset(by: inset), transform * Transform(translation: Point(repeating: inset)))
        if !middle.box.rect.isEmpty {
            pen.paint(
                middle.shape(), in: pen.pixels(under: middle.box.rect, middle.transform), source: .image(image),
                contents: surface.key)
        }
        let toTexels = surface.placement.inverse * (toFrame * Projection(transform)).linearized(at: box.rect.center)
        let bend = glass.bend * depth / glass.depth
        let lamp = transform.inverse.apply(toOffset: Self.lamp)
        let lens = Lens(
            image: image, pane: place.outline, depth: depth * transform.zoom,
            shifts: (toTexels.xAxis * bend, toTexels.yAxis * bend),
            light: lamp / lamp.length * (0.3 * glass.light).squareRoot())
        var key = surface.key
        key.add(.image(image))
        key.add(Point(bend, glass.light))
        pen.list.lenses.append(lens)
        let rim = place.pair(.ring, of: Border(width: depth, paint: .color(.one)))
        pen.paint(.pair(rim), in: bounds, source: .lens(pen.list.lenses.count - 1), contents: key)
        addGleam(strength: glass.light, around: place)
    }

    /// A bright line along the edge, strongest where it faces the light and where it faces away.
    private func addGleam(strength: Double, around place: PlacedBox) {
        let stops = [(0.0, 0.95), (0.35, 0.22), (0.65, 0.18), (1, 0.7)].map { position, alpha in
            Gradient.Stop(position: position, color: .one * (alpha * strength))
        }
        let size = place.box.size
        // A long pane is lit along its length, and not only at one end.
        let lean = 0.4 * size.min() / size
        let reach = size.x > size.y ? Point(lean.x + 0.12, 0.5) : Point(0.5, lean.y + 0.12)
        let gradient = Gradient(kind: .linear, stops: stops, from: 0.5 - reach, to: 0.5 + reach)
        let ring = place.pair(.ring, of: Border(width: 1, paint: .color(.one)))
        pen.paint(
            .pair(ring), in: pen.pixels(under: place.box.rect, place.transform), with: .gradient(gradient), size: size,
            place.transform, opacity: 1)
    }
}
