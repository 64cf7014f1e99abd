import LaminaGraphics
import LaminaKernels

extension Flattener {
    func addBox(_ box: RoundedBox, _ transform: Transform, paint fill: Paint, opacity: Double) {
        let bounds = pixels(under: box.rect, transform)
        guard !bounds.isEmpty, !box.rect.isEmpty else { return }
        paint(shape(of: box, transform), in: bounds, with: fill, size: box.size, transform, opacity: opacity)
    }

    func addBorder(_ border: Border, of box: RoundedBox, _ transform: Transform, opacity: Double) {
        let hole = box.inset(by: border.width)
        guard !hole.rect.isEmpty else { return addBox(box, transform, paint: border.paint, opacity: opacity) }
        var inverse = transform.inverse
        let outer = BoxShape(box, inverse: inverse)
        inverse.origin -= border.width
        paint(
            .ring(outer: outer, inner: BoxShape(hole, inverse: inverse)), in: pixels(under: box.rect, transform),
            with: border.paint, size: box.size, transform, opacity: opacity)
    }

    func shape(of box: RoundedBox, _ transform: Transform) -> Shape {
        box.fillsWholePixels(under: transform) ? .whole : .box(BoxShape(box, inverse: transform.inverse))
    }

    /// A gradient is stretched over a box of `size`. `contents` tells apart the textures, paths or glyphs of shapes.
    func paint(
        _ shape: Shape, contents: Fingerprint = Fingerprint(), in bounds: PixelRect, with paint: Paint, size: Size,
        _ transform: Transform, opacity: Double
    ) {
        switch paint {
        case .color(let color):
            self.paint(shape, contents: contents, in: bounds, color: color * opacity)
        case .gradient(let gradient):
            let toUnitSquare = Transform(scale: 1 / Size(max(size.x, 1e-6), max(size.y, 1e-6))) * transform.inverse
            var description = contents
            let source = source(for: gradient, toUnitSquare: toUnitSquare, opacity: opacity, describedBy: &description)
            self.paint(shape, in: bounds, source: source, contents: description)
        }
    }

    func paint(_ shape: Shape, contents: Fingerprint, in bounds: PixelRect, color: PremultipliedColor) {
        let pixel = color.pixel
        if pixel != 0 { paint(shape, in: bounds, source: .color(pixel), contents: contents) }
    }

    func paint(_ shape: Shape, in bounds: PixelRect, source: Source, contents: Fingerprint) {
        emit(.paint(shape, source), in: bounds) { fingerprint in
            fingerprint.add(contents)
            fingerprint.add(shape)
            fingerprint.add(source)
        }
    }

    private func source(
        for gradient: Gradient, toUnitSquare: Transform, opacity: Double, describedBy description: inout Fingerprint
    ) -> Source {
        let first = list.stops.count
        var position = gradient.stops[0].position
        var isOpaque = true
        for stop in gradient.stops {
            let pixel = (stop.color * opacity).pixel
            list.stops.append(GradientStop(color: pixel, start: position, end: max(stop.position, position)))
            position = max(stop.position, position)
            isOpaque = isOpaque && pixel >> 24 == 255
            description.add(position)
            description.add(Int(pixel))
        }
        // The map from the unit square to the space in which the gradient runs from the origin to (1, 0).
        let span = gradient.to - gradient.from
        var axes: Transform
        if gradient.kind == .radial {
            axes = Transform(scale: 1 / Size(max(abs(span.x), 1e-6), max(abs(span.y), 1e-6)))
        } else {
            let direction = span.length > 1e-6 ? span / span.dot(span) : Point(0, 1e6)
            axes = Transform(
                xAxis: Point(direction.x, -direction.y), yAxis: Point(direction.y, direction.x), origin: .zero)
        }
        axes = axes * Transform(translation: -gradient.from) * toUnitSquare
        return .gradient(
            GradientSource(
                kind: gradient.kind, across: Ramp(axes, axis: .horizontal), down: Ramp(axes, axis: .vertical),
                stops: TableRange(first..<list.stops.count), isOpaque: isOpaque))
    }
}

extension Fingerprint {
    fileprivate mutating func add(_ shape: Shape) {
        switch shape {
        case .whole:
            break
        case .box(let box):
            add(box)
        case .ring(let outer, let inner):
            add(outer)
            add(inner)
        case .texture(let texture):
            add(texture)
        case .hollow(let box, let texture):
            add(box)
            add(texture)
        case .path(_, let rule):
            add(rule)
        case .glyphs(let run):
            add(run.across, run.down)
        }
    }

    private mutating func add(_ shape: TextureShape) {
        add(shape.across, shape.down)
        add(shape.stretch.x, shape.stretch.y)
    }

    fileprivate mutating func add(_ source: Source) {
        switch source {
        case .color(let pixel):
            add(Int(pixel))
        case .gradient(let gradient):
            add(gradient.across, gradient.down)
            add(gradient.kind)
        case .image(let image):
            add(image.across, image.down)
            if let depth = image.depth { add(depth, depth) }
            add(Int(image.tint) << 1 | (image.isTinted ? 1 : 0))
        }
    }
}
