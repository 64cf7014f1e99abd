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

    /// A flattener for the surface of a layer that `transform` places in this picture.
    func apart(into list: CommandList, grid: BlurGrid, _ transform: Transform) -> Flattener {
        var flattener = Flattener(into: list, bounds: grid.drawnBounds, background: 0, resources: resources)
        flattener.toFrame = toFrame * transform * grid.toDrawn.inverse
        flattener.silhouetteDepth = silhouetteDepth
        return flattener
    }

    func addBlur(of layer: Layer, _ transform: Transform, opacity: Double) {
        guard let grid = grid(sigma: layer.blur, extent: layer.extent, transform, mostHalvings: 2) else { return }
        let surface = resources.surfaces.withList { list in
            var flattener = apart(into: list, grid: grid, transform)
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
    func addProjected(_ layer: Layer, _ projection: Projection, opacity: Double) {
        guard projection.isInvertible, !layer.extent.isEmpty else { return }
        var region = layer.extent
        let seen = pen.scissor.rect.corners.compactMap(projection.inverse.apply(to:))
        if seen.count == 4 { region = region.intersection(seen.reduce(Rect.nothing) { $0.including($1) }.grown(by: 2)) }
        guard !region.isEmpty else { return }
        let corners = region.corners.map(projection.apply(to:))
        func density(_ sides: [(Int, Int)], _ length: Double) -> Double {
            let most = 2 * pen.scissor.rect.size.length
            let longest = sides.map { side in
                corners[side.0].flatMap { start in corners[side.1].map { ($0 - start).length } } ?? most
            }
            return exp2((4 * log2(longest.max()!.clamped(1, most) / length) - 0.3).rounded(.up) / 4)
        }
        let scale = Size(density([(0, 1), (3, 2)], region.size.x), density([(0, 3), (1, 2)], region.size.y))
        // The grid's rim stays clear wherever the layer ends, which antialiases its edge.
        guard
            let grid = BlurGrid(
                sigma: 0, toTexels: Transform(scale: scale), region: region, zoom: scale.max(), mostHalvings: 0)
        else { return }
        let surface = resources.surfaces.withList { list in
            let place =
                Transform(scale: pen.scissor.rect.size / region.size, translation: pen.scissor.rect.minimum)
                * Transform(translation: -region.minimum)
            var flattener = apart(into: list, grid: grid, place)
            flattener.pen.scissor = flattener.pen.scissor.grown(by: -1)
            flattener.addFaded(layer, grid.toDrawn, opacity: 1)
            flattener.finish()
            return resources.surfaces.colors(of: list, grid: grid)
        }
        pen.show(surface, projection, in: pen.scissor, opacity: opacity)
    }

    // MARK: Backdrops

    mutating func addBackdrop(of layer: Layer, _ transform: Transform, opacity: Double) {
        // A pane's shadow lies around it, and is not seen through it.
        if layer.glass != nil { addShadows(of: layer, transform) }
        let bounds = pen.pixels(under: layer.box.rect, transform)
        guard silhouetteDepth == 0, !bounds.isEmpty, toFrame.isInvertible, let stage = resources.stage,
            let surface = backdrop(of: layer, toFrame * transform, on: stage)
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
                surface, Projection(flattener.toFrame.inverse),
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
    private func backdrop(of layer: Layer, _ transform: Transform, on stage: Stage) -> Surface<UInt32>? {
        if let surface = resources.backdrops[ObjectIdentifier(layer)] { return surface }
        let frame = PixelRect(width: stage.width, height: stage.height).rect
        let sigma = hypot(layer.backdropBlur, layer.glass?.frost ?? 0) * abs(transform.determinant).squareRoot()
        // A whole number of texels across the frame, so that its edge can be repeated cleanly.
        let wanted = frame.size * BlurGrid.density(sigma: sigma, zoom: 1)
        let texels = PixelRect(width: max(wanted.x.floored, 1), height: max(wanted.y.floored, 1))
        let toTexels = Transform(scale: texels.rect.size / frame.size)
        guard let trail = stage.root.trail(to: layer),
            let grid = BlurGrid(
                sigma: min(sigma, 4 / toTexels.zoom), toTexels: toTexels,
                region: transform.apply(to: layer.box.rect).intersection(frame),
                zoom: 1, mostHalvings: layer.glass == nil ? 2 : 1)
        else { return nil }
        let surface = resources.surfaces.withList { list in
            var flattener = Flattener(
                into: list, bounds: grid.drawnBounds, background: stage.background.pixel, resources: resources)
            flattener.toFrame = grid.toDrawn.inverse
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
        if !trail.isEmpty, transform.isInvertible, layer.projection == nil {
            if layer.hasBackdrop { addBackdrop(of: layer, transform, opacity: 1) }
            addShadowed(layer, transform, opacity: 1)
        }
        hasStopped = true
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
