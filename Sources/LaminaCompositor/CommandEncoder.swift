import LaminaGraphics
import LaminaKernels

/// Appends individual commands to a display list. It tracks the current scissor, canvas and group depth.
struct CommandEncoder {
    let list: DisplayList
    /// The list's commands. Holding them here saves retaining them for each one that is added.
    private let commands: ScratchArray<DrawCommand>
    let seams: ConflationFixer
    private let surfaces: OffscreenCache
    /// The pixels that can still be drawn: the render target, intersected with the clips around the current layer.
    var scissor: PixelRect
    /// The nesting level of the canvas that commands draw on.
    var canvas: Int = 0
    /// The number of groups that are open.
    var depth: Int = 0

    init(list: DisplayList, seams: ConflationFixer, surfaces: OffscreenCache, scissor: PixelRect) {
        self.surfaces = surfaces
        self.list = list
        self.seams = seams
        self.scissor = scissor
        commands = list.commands
    }

    func addBox(
        _ box: RoundedBox, _ transform: Transform, paint fill: Paint, opacity: Double, under border: Border? = nil
    ) {
        let bounds = pixels(under: box.rect, transform)
        guard !bounds.isEmpty, !box.rect.isEmpty else { return }
        let deviceBox = DeviceBox(box, transform)
        withSeams(as: deviceBox, alpha: fill.uniformAlpha.map { $0 * opacity }, under: border) {
            paint(deviceBox.shape(under: border), in: bounds, with: fill, size: box.size, transform, opacity: opacity)
        }
    }

    func addBorder(_ border: Border, of box: RoundedBox, _ transform: Transform, opacity: Double) {
        guard !box.inset(by: border.width).rect.isEmpty else {
            return addBox(box, transform, paint: border.paint, opacity: opacity)
        }
        let deviceBox = DeviceBox(box, transform)
        withSeams(as: deviceBox, alpha: border.rimAlpha(at: transform) * opacity) {
            paint(
                .pair(deviceBox.pair(.ring, of: border)), in: pixels(under: box.rect, transform), with: border.paint,
                size: box.size, transform, opacity: opacity)
        }
    }

    /// Runs `draw`, and registers the box that it paints so that seams with its neighbours are closed. Under an opaque
    /// border, the border is registered instead.
    @inline(__always) func withSeams(
        as deviceBox: DeviceBox, alpha: Double?, under border: Border? = nil, _ draw: () -> Void
    ) {
        let index = commands.count
        draw()
        let (radii, size) = (deviceBox.box.radii, deviceBox.box.size)
        let smallestRadius = min(min(radii[0], radii[1]), min(radii[2], radii[3]))
        let longerSide = max(size.x, size.y)
        guard 2 * smallestRadius < longerSide else { return }
        // Small, rounded, rotated boxes such as confetti abut only by chance, and there may be thousands of them.
        let isSmallAndRotated =
            smallestRadius > 0 && !deviceBox.transform.isAxisAligned && longerSide * deviceBox.transform.maxScale < 40
        guard !isSmallAndRotated, let alpha, alpha > 0.1, commands.count > index,
            !deviceBox.fillsWholePixels,
            border?.rimAlpha(at: deviceBox.transform) != 1
        else { return }
        let bounds = commands[index].bounds.rect
        seams.add(
            ConflationFixer.PaintedBox(
                deviceBox: deviceBox, bounds: bounds, command: index, position: index, alpha: alpha))
    }

    func shape(of box: RoundedBox, _ transform: Transform) -> CoverageShape { DeviceBox(box, transform).shape() }

    /// Paints a shape. A gradient is stretched over a box of `size`. `contents` is the hash of the shape's texture,
    /// path or glyphs.
    func paint(
        _ shape: CoverageShape, contents: ContentHash = ContentHash(), in bounds: PixelRect, with paint: Paint,
        size: Size,
        _ transform: Transform, opacity: Double
    ) {
        switch paint {
        case .color(let color):
            self.paint(shape, contents: contents, in: bounds, color: color * opacity)
        case .gradient(let given):
            let gradient = given.resolved(in: size)
            let toUnitSquare = Transform(scale: 1 / Size(max(size.x, 1e-6), max(size.y, 1e-6))) * transform.inverse
            var description = contents
            let source =
                meshSource(for: gradient, toUnitSquare: toUnitSquare, opacity: opacity, describedBy: &description)
                ?? source(for: gradient, toUnitSquare: toUnitSquare, opacity: opacity, describedBy: &description)
            self.paint(shape, in: bounds, source: source, contents: description)
        }
    }

    func paint(_ shape: CoverageShape, contents: ContentHash, in bounds: PixelRect, color: PremultipliedColor) {
        let pixel = color.pixel
        if pixel != 0 { paint(shape, in: bounds, source: .color(pixel), contents: contents) }
    }

    func paint(_ shape: CoverageShape, in bounds: PixelRect, source: PaintSource, contents: ContentHash) {
        emit(.paint(shape, source), in: bounds) { hash in
            hash.add(contents)
            hash.add(shape)
            hash.add(source)
        }
    }

    func paintSurface(
        _ surface: Surface<UInt32>, _ map: Homography, as shape: CoverageShape = .whole, in bounds: PixelRect,
        opacity: Double,
        isOpaque: Bool = false
    ) {
        guard let source = source(of: surface, map, opacity: opacity, isOpaque: isOpaque) else { return }
        paint(shape, in: bounds, source: .image(source), contents: surface.key)
    }

    func source(of surface: Surface<UInt32>, _ map: Homography, opacity: Double, isOpaque: Bool) -> ImageSource? {
        let placement = map * Homography(surface.placement)
        guard placement.isInvertible else { return nil }
        list.retain(surface.buffer)
        return ImageSource(
            surface.buffer, inverse: placement.exactInverse, tint: (PremultipliedColor.one * opacity).pixel,
            isOpaque: isOpaque)
    }

    /// Returns a mesh as a small picture that is stretched over the unit square, or nil for any other gradient.
    private func meshSource(
        for gradient: Gradient, toUnitSquare: Transform, opacity: Double, describedBy description: inout ContentHash
    ) -> PaintSource? {
        guard let grid = gradient.grid else { return nil }
        let perPixel = Size(
            Point(toUnitSquare.xAxis.x, toUnitSquare.yAxis.x).length,
            Point(toUnitSquare.xAxis.y, toUnitSquare.yAxis.y).length)
        let texels = MeshLattice.texels(for: grid, shownAt: 1 / perPixel)
        let (bitmap, key) = surfaces.mesh(grid, colors: gradient.stops.map { $0.color }, texels: texels)
        list.retain(bitmap)
        description.add(key)
        let toTexels = Transform(scale: bitmap.size - 1, translation: Point(0.5, 0.5)) * toUnitSquare
        return .image(
            ImageSource(
                bitmap, inverse: Homography(toTexels), tint: (PremultipliedColor.one * opacity).pixel,
                isOpaque: gradient.stops.allSatisfy { $0.color.w >= 1 }))
    }

    private func source(
        for gradient: Gradient, toUnitSquare: Transform, opacity: Double, describedBy description: inout ContentHash
    ) -> PaintSource {
        let first = list.stops.count
        var position = gradient.stops[0].position
        var isOpaque = true
        for stop in gradient.stops {
            let pixel = (stop.color * opacity).pixel
            list.stops.append(GradientStop(color: pixel, start: position, end: max(stop.position, position)))
            position = max(stop.position, position)
            isOpaque = isOpaque && pixel >> 24 == 255
            description.add(position)
            description.add(bits: UInt64(pixel))
        }
        // `axes` maps the unit square to the space in which the gradient runs from the origin to (1, 0).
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
        let focalOffset = gradient.focus.length
        if focalOffset > 0 {
            // The origin moves to the focus, and the axes are scaled so that the position is a distance plus a linear
            // term.
            let toward = gradient.focus / focalOffset
            let radialScale = 1 - focalOffset * focalOffset
            let turn = Transform(
                xAxis: Point(toward.x, -toward.y), yAxis: Point(toward.y, toward.x), origin: Point(-focalOffset, 0))
            axes = Transform(scale: 1 / Size(radialScale, radialScale.squareRoot())) * turn * axes
            description.add(focalOffset)
        }
        return .gradient(
            GradientSource(
                kind: gradient.kind, across: LinearFunction(axes, axis: .horizontal),
                down: LinearFunction(axes, axis: .vertical),
                focalOffset: Float(focalOffset), stops: TableRange(first..<list.stops.count), isOpaque: isOpaque))
    }

    // MARK: Commands

    func clear(to color: UInt32) { emit(.clear(color), in: scissor) { $0.add(bits: UInt64(color)) } }

    /// Returns the pixels within the scissor that a transformed rectangle touches.
    func pixels(under rect: Rect, _ transform: Transform) -> PixelRect { pixels(covering: transform.apply(to: rect)) }

    /// Returns the pixels within the scissor that a rectangle touches.
    @inline(__always) func pixels(covering rect: Rect) -> PixelRect {
        @inline(__always) func floor(_ value: Double, atLeast bound: Int) -> Int {
            value.limited(Double(bound), 1e9).uncheckedFloor
        }
        return PixelRect(
            left: floor(rect.minimum.x, atLeast: scissor.left), top: floor(rect.minimum.y, atLeast: scissor.top),
            right: 0 &- floor(-rect.maximum.x, atLeast: 0 &- scissor.right),
            bottom: 0 &- floor(-rect.maximum.y, atLeast: 0 &- scissor.bottom))
    }

    /// Appends a command. `describe` must hash everything that determines its pixels, except the bounds.
    @inline(__always)
    func emit(_ action: DrawCommand.Action, in bounds: PixelRect, _ describe: (inout ContentHash) -> Void) {
        guard !bounds.isEmpty else { return }
        let tag = action.tag
        var hash = hash(tag, in: bounds)
        describe(&hash)
        var command = list.makeCommand(action, bounds: bounds, canvas: canvas, contentHash: hash)
        command.isOutermost = depth == 0 && tag != .save
        commands.append(command)
    }

    /// Appends a command for a small box. `bounds` is not empty.
    @inline(__always) func emit(_ box: SmallBox, in bounds: PixelRect) {
        var hash = hash(.smallBox, in: bounds)
        hash.add(box)
        var command = list.makeCommand(box, bounds: bounds, canvas: canvas, contentHash: hash)
        command.isOutermost = depth == 0
        commands.append(command)
    }

    @inline(__always) private func hash(_ tag: DrawCommand.Action.Tag, in bounds: PixelRect) -> ContentHash {
        var hash = ContentHash()
        hash.add(PackedRect(bounds))
        hash.add(
            bits: UInt64(truncatingIfNeeded: tag.rawValue | canvas &<< 8) | UInt64(truncatingIfNeeded: depth) << 32)
        return hash
    }
}

extension Border {
    /// Returns how much the border hides of its box's outermost pixel, from 0 to 1.
    fileprivate func rimAlpha(at transform: Transform) -> Double { paint.minAlpha * min(width * transform.maxScale, 1) }
}

extension DrawCommand.Action {
    /// A tag that distinguishes the hashes of different actions with the same parameters.
    fileprivate enum Tag: Int { case smallBox, paint, save, restore, merge, clear, filter }

    @inline(__always) fileprivate var tag: Tag {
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
