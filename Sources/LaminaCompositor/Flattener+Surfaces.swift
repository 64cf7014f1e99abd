import Glibc
import LaminaGraphics
import LaminaKernels

// What has to be drawn apart before the frame can show it: blurs, backdrops and layers in perspective.
extension Flattener {
    /// A grid in the layer's own points, over the part of `extent` that can show.
    func grid(sigma: Double, extent: Rect, _ transform: Transform, mostHalvings: Int, spread: Double = 0) -> BlurGrid? {
        let zoom = transform.zoom
        var toTexels = Transform(
            scale: Size(repeating: BlurGrid.density(sigma: sigma, zoom: transform.steppedZoom)))
        if BlurGrid.density(sigma: sigma, zoom: zoom) == zoom, transform.isUpright,
            abs(transform.xAxis.x) == abs(transform.yAxis.y)
        {
            // A slight blur lines its texels up with the pixels, so that it sets in smoothly from none at all.
            toTexels = transform
            toTexels.origin -= Point(transform.origin.x.rounded(.down), transform.origin.y.rounded(.down))
        }
        // Cutting only what is mostly out of sight lets a surface serve again while it slides.
        let visible = transform.inverse.apply(to: pen.scissor.rect).grown(by: abs(spread)).intersection(extent)
        let isMostlyHidden = visible.size.x * visible.size.y * 3 < extent.size.x * extent.size.y
        return BlurGrid(
            sigma: sigma, toTexels: toTexels, region: isMostlyHidden ? visible : extent, zoom: zoom,
            mostHalvings: mostHalvings)
    }

    /// A flattener for the surface of a layer that `placement` places in this picture.
    func apart(into list: CommandList, grid: BlurGrid, _ placement: Projection) -> Flattener {
        var flattener = Flattener(into: list, bounds: grid.drawnBounds, background: 0, resources: resources)
        flattener.toFrame = toFrame * placement * Projection(grid.toDrawn.inverse)
        flattener.silhouetteDepth = silhouetteDepth
        return flattener
    }

    func addBlur(of layer: Layer, _ transform: Transform, opacity: Double) {
        guard let grid = grid(sigma: layer.blur, extent: layer.extent, transform, mostHalvings: 2) else { return }
        let surface = resources.surfaces.withList { list in
            var flattener = apart(into: list, grid: grid, Projection(transform))
            flattener.addShadowed(layer, grid.toDrawn, opacity: 1)
            flattener.finish()
            return resources.surfaces.colors(of: list, grid: grid)
        }
        let outline = pen.shape(of: RoundedBox(size: surface.plane.size), transform * surface.placement)
        pen.show(
            surface, Projection(transform), as: transform.isUpright ? .whole : outline, in: pen.scissor,
            opacity: opacity)
    }

    /// Draws the layer flat, about as large as it will appear, and lays that picture in perspective.
    /// With a `trail`, it draws only what lies behind the backdrop that the trail leads to.
    func addProjected(_ layer: Layer, _ projection: Projection, opacity: Double, trail: [Layer] = []) {
        guard projection.isInvertible, !layer.extent.isEmpty else { return }
        var region = layer.extent
        region = projection.part(of: region, showingIn: pen.scissor.rect)
        guard !region.isEmpty else { return }
        // The density goes by the box, since one that went by the contents would change as they come and go.
        let frame = resources.stage.map {
            toFrame.exactInverse.apply(to: PixelRect(width: $0.width, height: $0.height).rect)
        }
        let box = projection.part(of: layer.box.rect, showingIn: frame ?? pen.scissor.rect)
        let scale = projection.density(
            over: box.size.min() >= 1 ? box : region, most: 2 * (frame ?? pen.scissor.rect).size.length)
        // The grid's rim stays clear wherever the layer ends, which antialiases its edge.
        guard
            let grid = BlurGrid(
                sigma: 0, toTexels: Transform(scale: scale), region: region, zoom: scale.max(), mostHalvings: 0)
        else { return }
        let surface = resources.surfaces.withList { list in
            var flattener = apart(into: list, grid: grid, projection)
            flattener.pen.scissor = flattener.pen.scissor.grown(by: -1)
            if trail.isEmpty {
                flattener.addFaded(layer, grid.toDrawn, opacity: 1)
            } else {
                flattener.addBehindBackdrop(layer, grid.toDrawn, trail: trail)
            }
            flattener.finish()
            return resources.surfaces.colors(of: list, grid: grid)
        }
        pen.show(surface, projection, in: pen.scissor, opacity: opacity)
    }

    // MARK: Backdrops

    mutating func addBackdrop(of layer: Layer, _ transform: Transform, opacity: Double) {
        addPaneShadows(of: layer, transform)
        let bounds = pen.pixels(under: layer.box.rect, transform)
        guard silhouetteDepth == 0, !layer.drawsOnlyShadows, !bounds.isEmpty, toFrame.isInvertible,
            let stage = resources.stage,
            let surface = backdrop(of: layer.original ?? layer, toFrame * Projection(transform), on: stage)
        else { return }
        if let glass = layer.glass {
            let isOpaque = stage.background.pixel >> 24 == 255
            return GlassPainter(pen: pen, toFrame: toFrame).addGlass(
                glass, PlacedBox(layer.box, transform), showing: surface, isOpaque: isOpaque, under: layer.border)
        }
        let outer = pen.scissor
        pen.scissor = bounds
        func draw(_ flattener: inout Flattener) {
            flattener.pen.show(
                surface, flattener.toFrame.exactInverse,
                as: PlacedBox(layer.box, transform).shape(under: layer.border),
                in: bounds,
                opacity: opacity, isOpaque: stage.background.pixel >> 24 == 255)
        }
        if layer.backdropSaturation == 1 {
            draw(&self)
        } else {
            apart(filter: ColorFilter(saturation: layer.backdropSaturation), draw)
        }
        pen.scissor = outer
    }

    /// Draws the stage again, small and only as far as the layer, in the frame's pixels.
    private func backdrop(of layer: Layer, _ placement: Projection, on stage: Stage) -> Surface<UInt32>? {
        if let surface = resources.backdrops[ObjectIdentifier(layer)] { return surface }
        let frame = PixelRect(width: stage.width, height: stage.height).rect
        let zoom = abs(placement.linearized(at: layer.box.rect.center).determinant).squareRoot()
        let sigma = hypot(layer.backdropBlur, layer.glass?.frost ?? 0) * zoom
        // A whole number of texels across the frame, so that its edge can be repeated cleanly.
        let wanted = frame.size * BlurGrid.density(sigma: sigma, zoom: 1)
        let texels = PixelRect(width: max(wanted.x.floored, 1), height: max(wanted.y.floored, 1))
        let toTexels = Transform(scale: texels.rect.size / frame.size)
        guard let trail = stage.root.trail(to: layer),
            let grid = BlurGrid(
                sigma: min(sigma, 4 / toTexels.zoom), toTexels: toTexels,
                region: placement.apply(to: layer.box.rect).intersection(frame),
                zoom: 1, mostHalvings: layer.glass == nil ? 2 : 1)
        else { return nil }
        let surface = resources.surfaces.withList { list in
            var flattener = Flattener(
                into: list, bounds: grid.drawnBounds, background: stage.background.pixel, resources: resources)
            flattener.toFrame = Projection(grid.toDrawn.inverse)
            flattener.trail = trail
            func addStage(to flattener: inout Flattener) {
                flattener.add(stage.root, parent: grid.toDrawn * stage.transform, opacity: 1)
            }
            if let glass = layer.glass {
                flattener.tint(by: glass, saturation: layer.backdropSaturation, background: stage.background, addStage)
            } else {
                addStage(to: &flattener)
            }
            let valid = grid.toTexels.apply(to: frame).moved(by: -grid.sourceArea.rect.minimum).grown(by: -0.01)
            flattener.finish()
            return resources.surfaces.colors(of: list, grid: grid, valid: PixelRect(covering: valid))
        }
        resources.backdrops[ObjectIdentifier(layer)] = surface
        return surface
    }

    /// Colours a pane's backdrop while that is still small.
    private mutating func tint(
        by glass: Glass, saturation: Double, background: PremultipliedColor, _ contents: (inout Flattener) -> Void
    ) {
        apart(filter: ColorFilter(saturation: glass.saturation * saturation)) {
            $0.pen.paint(.whole, contents: Fingerprint(), in: $0.pen.scissor, color: background)
            contents(&$0)
        }
        pen.paint(.whole, contents: Fingerprint(), in: pen.scissor, color: glass.tint)
    }

    /// A layer around the one whose backdrop is drawn. Its mask, blur and opacity act later, on the backdrop too.
    mutating func addUpToBackdrop(_ layer: Layer, parent: Transform) {
        trail.removeLast()
        let transform = parent * layer.transform
        if !trail.isEmpty, let projection = layer.projection {
            addProjected(layer, Projection(parent) * projection, opacity: 1, trail: trail)
        } else if !trail.isEmpty, transform.isInvertible {
            addBehindBackdrop(layer, transform, trail: trail)
        }
        hasStopped = true
    }

    private mutating func addBehindBackdrop(_ layer: Layer, _ transform: Transform, trail: [Layer]) {
        self.trail = trail
        if layer.hasBackdrop { addBackdrop(of: layer, transform, opacity: 1) }
        addShadowed(layer, transform, opacity: 1)
    }
}

extension Projection {
    /// Cuts a rectangle down to about the part that shows in an area of the picture.
    fileprivate func part(of rect: Rect, showingIn area: Rect) -> Rect {
        let seen = area.corners.compactMap(inverse.apply(to:))
        return seen.count == 4 ? rect.intersection(seen.reduce(Rect.nothing) { $0.including($1) }.grown(by: 2)) : rect
    }

    /// Returns the pixels a point along each axis of a rectangle's longer sides, in steps of a quarter octave. No side
    /// counts as longer than `most`.
    fileprivate func density(over rect: Rect, most: Double) -> Size {
        let corners = rect.corners.map(apply(to:))
        func density(_ sides: [(Int, Int)], _ length: Double) -> Double {
            let lengths = sides.map { side in
                corners[side.0].flatMap { start in corners[side.1].map { ($0 - start).length } } ?? most
            }
            return exp2(
                (4 * log2(max(lengths[0], lengths[1]).clamped(1, max(most, 1)) / length) - 0.3).rounded(.up) / 4)
        }
        return Size(density([(0, 1), (3, 2)], rect.size.x), density([(0, 3), (1, 2)], rect.size.y))
    }
}

extension Layer {
    /// The layers from `target`, which has a backdrop, up to this one.
    fileprivate func trail(to target: Layer) -> [Layer]? {
        if self === target { return [self] }
        for child in children where child.containsBackdrop {
            if let trail = child.trail(to: target) { return trail + [self] }
        }
        return nil
    }
}
