import LaminaGraphics
import LaminaKernels

/// Writes single commands: a shape times a source of colour, at a place in the picture's groups.
struct Pen {
    let list: CommandList
    let seams: Seams
    /// The pixels that can still show: the picture, cut by the clips around the layer in hand.
    var scissor: PixelRect
    var canvas: Int = 0
    var depth: Int = 0

    func addBox(
        _ box: RoundedBox, _ transform: Transform, paint fill: Paint, opacity: Double, under border: Border? = nil
    ) {
        let bounds = pixels(under: box.rect, transform)
        guard !bounds.isEmpty, !box.rect.isEmpty else { return }
        let place = PlacedBox(box, transform)
        meeting(as: place, alpha: fill.uniformAlpha.map { $0 * opacity }, under: border) {
            paint(place.shape(under: border), in: bounds, with: fill, size: box.size, transform, opacity: opacity)
        }
    }

    func addBorder(_ border: Border, of box: RoundedBox, _ transform: Transform, opacity: Double) {
        guard !box.inset(by: border.width).rect.isEmpty else {
            return addBox(box, transform, paint: border.paint, opacity: opacity)
        }
        let place = PlacedBox(box, transform)
        meeting(as: place, alpha: border.rimAlpha(at: transform) * opacity) {
            paint(
                .pair(place.pair(.ring, of: border)), in: pixels(under: box.rect, transform), with: border.paint,
                size: box.size, transform, opacity: opacity)
        }
    }

    /// Lets the box that `draw` paints close its seams with others. Under a solid border, that does it instead.
    @inline(__always) func meeting(as place: PlacedBox, alpha: Double?, under border: Border? = nil, _ draw: () -> Void)
    {
        let index = list.commands.count
        draw()
        let radii = place.box.radii
        let hasStraightSide = 2 * min(min(radii[0], radii[1]), min(radii[2], radii[3])) < place.box.size.max()
        // Small turned pebbles, such as confetti, meet only by chance, and there may be thousands.
        let isPebble = radii.min() > 0 && !place.transform.isUpright && place.box.size.max() * place.transform.zoom < 40
        guard hasStraightSide, !isPebble, let alpha, alpha > 0.1, list.commands.count > index, !place.fillsWholePixels,
            border?.rimAlpha(at: place.transform) != 1
        else { return }
        let bounds = list.commands[index].bounds.rect
        seams.add(Seams.Piece(place: place, bounds: bounds, command: index, position: index, alpha: alpha))
    }

    func shape(of box: RoundedBox, _ transform: Transform) -> Shape { PlacedBox(box, transform).shape() }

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

    func show(
        _ surface: Surface<UInt32>, _ map: Projection, as shape: Shape = .whole, in bounds: PixelRect, opacity: Double,
        isOpaque: Bool = false
    ) {
        guard let source = source(of: surface, map, opacity: opacity, isOpaque: isOpaque) else { return }
        paint(shape, in: bounds, source: .image(source), contents: surface.key)
    }

    func source(of surface: Surface<UInt32>, _ map: Projection, opacity: Double, isOpaque: Bool) -> ImageSource? {
        let placement = map * Projection(surface.placement)
        guard placement.isInvertible else { return nil }
        list.retain(surface.plane)
        return ImageSource(
            surface.plane, inverse: placement.exactInverse, tint: (PremultipliedColor.one * opacity).pixel,
            isOpaque: isOpaque)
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
        let lean = gradient.focus.length
        if lean > 0 {
            // Seen from the focus, and stretched so that the position is a distance plus a slope.
            let toward = gradient.focus / lean
            let room = 1 - lean * lean
            let turn = Transform(
                xAxis: Point(toward.x, -toward.y), yAxis: Point(toward.y, toward.x), origin: Point(-lean, 0))
            axes = Transform(scale: 1 / Size(room, room.squareRoot())) * turn * axes
            description.add(lean)
        }
        return .gradient(
            GradientSource(
                kind: gradient.kind, across: Ramp(axes, axis: .horizontal), down: Ramp(axes, axis: .vertical),
                lean: Float(lean), stops: TableRange(first..<list.stops.count), isOpaque: isOpaque))
    }

    // MARK: Commands

    func clear(to color: UInt32) { emit(.clear(color), in: scissor) { $0.add(Int(color)) } }

    /// The pixels within the scissor that a rectangle touches.
    func pixels(under rect: Rect, _ transform: Transform) -> PixelRect {
        PixelRect(covering: transform.apply(to: rect)).intersection(scissor)
    }

    /// `describe` adds all that decides the pixels, apart from the bounds.
    @inline(__always)
    func emit(_ action: Command.Action, in bounds: PixelRect, _ describe: (inout Fingerprint) -> Void) {
        guard !bounds.isEmpty else { return }
        var fingerprint = Fingerprint()
        fingerprint.add(bounds)
        fingerprint.add(action.kind.rawValue | canvas << 8 | depth << 32)
        describe(&fingerprint)
        var command = Command(action, bounds: bounds, canvas: canvas, fingerprint: fingerprint)
        command.isOutermost = depth == 0 && action.kind != .save
        list.commands.append(command)
    }
}

extension Border {
    /// How much the border hides of the outermost pixel of its box.
    fileprivate func rimAlpha(at transform: Transform) -> Double { paint.leastAlpha * min(width * transform.zoom, 1) }
}

extension Command.Action {
    /// Tells apart two actions whose descriptions are alike.
    fileprivate enum Kind: Int { case paint, save, restore, merge, clear, filter }

    @inline(__always) fileprivate var kind: Kind {
        switch self {
        case .paint: .paint
        case .save: .save
        case .restore: .restore
        case .merge: .merge
        case .clear: .clear
        case .filter: .filter
        }
    }
}
