import LaminaGraphics
import LaminaKernels

// Effects that need an offscreen surface: blurs, backdrops and layers in perspective.
extension DisplayListBuilder {
    /// Returns a blur grid in the layer's coordinates that covers the visible part of `extent`.
    func grid(sigma: Double, extent: Rect, _ transform: Transform, maxHalvings: Int, spread: Double = 0) -> BlurGrid? {
        let zoom = transform.maxScale
        var toTexels = Transform(
            scale: Size(repeating: BlurGrid.density(sigma: sigma, zoom: transform.quantizedScale)))
        // Transforms that cancel leave a rounding error, which must not change the grid.
        let skew = abs(transform.xAxis.y) + abs(transform.yAxis.x)
        let stretch = abs(abs(transform.xAxis.x) - abs(transform.yAxis.y))
        if BlurGrid.density(sigma: sigma, zoom: zoom) == zoom, skew + stretch <= 1e-6 * zoom {
            // A slight blur aligns its texels with the pixels, so that it grows smoothly from no blur at all.
            toTexels = transform
            toTexels.origin -= Point(transform.origin.x.rounded(.down), transform.origin.y.rounded(.down))
        }
        // Only a mostly hidden layer is cropped, so that a cached surface can be reused while the layer slides.
        let visible = transform.inverse.apply(to: encoder.scissor.rect).grown(by: abs(spread)).intersection(extent)
        let isMostlyHidden = visible.size.x * visible.size.y * 3 < extent.size.x * extent.size.y
        return BlurGrid(
            sigma: sigma, toTexels: toTexels, region: isMostlyHidden ? visible : extent, zoom: zoom,
            maxHalvings: maxHalvings)
    }

    /// Returns a builder for a layer's offscreen surface. `placement` maps the layer's coordinates to this builder's
    /// pixels.
    func offscreenBuilder(into list: DisplayList, grid: BlurGrid, _ placement: Homography) -> DisplayListBuilder {
        var builder = DisplayListBuilder(into: list, bounds: grid.drawnBounds, background: 0, context: context)
        builder.toFrame = toFrame * placement * Homography(grid.toDrawn.inverse)
        builder.silhouetteDepth = silhouetteDepth
        return builder
    }

    func addBlur(of layer: Layer, _ transform: Transform, opacity: Double) {
        guard let grid = grid(sigma: layer.blur, extent: layer.extent, transform, maxHalvings: 2) else { return }
        let surface = context.surfaces.withList { list in
            var builder = offscreenBuilder(into: list, grid: grid, Homography(transform))
            builder.addShadowed(layer, grid.toDrawn, opacity: 1)
            builder.finish()
            return context.surfaces.colors(of: list, grid: grid)
        }
        let outline = encoder.shape(of: RoundedBox(size: surface.buffer.size), transform * surface.placement)
        encoder.paintSurface(
            surface, Homography(transform), as: transform.isAxisAligned ? .whole : outline, in: encoder.scissor,
            opacity: opacity)
    }

    /// Draws the layer flat offscreen, at about the size at which it will appear, and then projects that surface. If
    /// `backdropPath` is given, it draws only what lies behind the backdrop layer at the start of that path.
    func addProjected(_ layer: Layer, _ projection: Homography, opacity: Double, backdropPath: [Layer] = []) {
        guard projection.isInvertible, !layer.extent.isEmpty else { return }
        var region = layer.extent
        region = projection.part(of: region, showingIn: encoder.scissor.rect)
        guard !region.isEmpty else { return }
        // The density is based on the box, because one based on the contents would change as they come and go.
        let frame = context.scene.map {
            toFrame.exactInverse.apply(to: PixelRect(width: $0.width, height: $0.height).rect)
        }
        let box = projection.part(of: layer.box.rect, showingIn: frame ?? encoder.scissor.rect)
        let scale = projection.density(
            over: box.size.min() >= 1 ? box : region, maxLength: 2 * (frame ?? encoder.scissor.rect).size.length)
        // The surface keeps a transparent border, which antialiases the layer's edge.
        guard
            let grid = BlurGrid(
                sigma: 0, toTexels: Transform(scale: scale), region: region, zoom: scale.max(), maxHalvings: 0)
        else { return }
        let surface = context.surfaces.withList { list in
            var builder = offscreenBuilder(into: list, grid: grid, projection)
            builder.encoder.scissor = builder.encoder.scissor.grown(by: -1)
            if backdropPath.isEmpty {
                builder.addFaded(layer, grid.toDrawn, opacity: 1)
            } else {
                builder.addBehindBackdrop(layer, grid.toDrawn, backdropPath: backdropPath)
            }
            builder.finish()
            return context.surfaces.colors(of: list, grid: grid)
        }
        encoder.paintSurface(surface, projection, in: encoder.scissor, opacity: opacity)
    }

    // MARK: Backdrops

    mutating func addBackdrop(of layer: Layer, _ transform: Transform, opacity: Double) {
        addGlassShadows(of: layer, transform)
        let bounds = encoder.pixels(under: layer.paneBounds, transform)
        guard silhouetteDepth == 0, !layer.drawsOnlyShadows, !bounds.isEmpty, toFrame.isInvertible,
            let scene = context.scene,
            let surface = backdrop(of: layer.original ?? layer, toFrame * Homography(transform), on: scene)
        else { return }
        let isOpaque = scene.background.pixel >> 24 == 255
        let outer = encoder.scissor
        defer { encoder.scissor = outer }
        encoder.scissor = bounds
        if let glass = layer.glass, let shape = layer.paneShape {
            return PathGlassPainter(content: content, toFrame: toFrame).addGlass(
                glass, shape, transform, showing: surface, isOpaque: isOpaque)
        }
        if let glass = layer.glass {
            return GlassPainter(encoder: encoder, toFrame: toFrame).addGlass(
                glass, DeviceBox(layer.box, transform), showing: surface, isOpaque: isOpaque, under: layer.border)
        }
        var (shape, key) = (DeviceBox(layer.box, transform).shape(under: layer.border), surface.key)
        if let pane = layer.paneShape {
            guard let fill = content.coverage(of: pane.path, rule: pane.fillRule, transform) else { return }
            shape = fill.shape
            key.add(fill.key)
        }
        guard let image = encoder.source(of: surface, toFrame.exactInverse, opacity: opacity, isOpaque: isOpaque)
        else { return }
        func draw(_ builder: inout DisplayListBuilder) {
            builder.encoder.paint(shape, in: bounds, source: .image(image), contents: key)
        }
        if layer.backdropSaturation == 1 {
            draw(&self)
        } else {
            offscreen(filter: ColorFilter(saturation: layer.backdropSaturation), draw)
        }
    }

    /// Returns a layer's blurred backdrop, placed in the frame's pixels. It redraws the scene at low resolution,
    /// stopping at the layer.
    private func backdrop(of layer: Layer, _ placement: Homography, on scene: RenderScene) -> Surface<UInt32>? {
        if let surface = context.backdrops[ObjectIdentifier(layer)] { return surface }
        let frame = PixelRect(width: scene.width, height: scene.height).rect
        let zoom = abs(placement.linearized(at: layer.paneBounds.center).determinant).squareRoot()
        let sigma = hypot(layer.backdropBlur, layer.glass?.frost ?? 0) * zoom
        // The frame spans a whole number of texels, so that its edge can be repeated cleanly.
        let wanted = frame.size * BlurGrid.density(sigma: sigma, zoom: 1)
        let texels = PixelRect(width: max(wanted.x.floored, 1), height: max(wanted.y.floored, 1))
        let toTexels = Transform(scale: texels.rect.size / frame.size)
        guard let backdropPath = scene.root.ancestorPath(to: layer),
            let grid = BlurGrid(
                sigma: min(sigma, 4 / toTexels.maxScale), toTexels: toTexels,
                region: placement.apply(to: layer.paneBounds).intersection(frame),
                zoom: 1, maxHalvings: layer.glass == nil ? 2 : 1)
        else { return nil }
        let surface = context.surfaces.withList { list in
            var builder = DisplayListBuilder(
                into: list, bounds: grid.drawnBounds, background: scene.background.pixel, context: context)
            builder.toFrame = Homography(grid.toDrawn.inverse)
            func addScene(to builder: inout DisplayListBuilder) {
                builder.addScene(scene, upTo: backdropPath, grid.toDrawn)
            }
            if let glass = layer.glass {
                builder.tint(by: glass, saturation: layer.backdropSaturation, background: scene.background, addScene)
            } else {
                addScene(to: &builder)
            }
            let valid = grid.toTexels.apply(to: frame).moved(by: -grid.sourceArea.rect.minimum).grown(by: -0.01)
            builder.finish()
            return context.surfaces.colors(of: list, grid: grid, valid: PixelRect(covering: valid))
        }
        context.backdrops[ObjectIdentifier(layer)] = surface
        return surface
    }

    /// Applies the glass's saturation and tint to its backdrop while that is still at low resolution.
    private mutating func tint(
        by glass: Glass, saturation: Double, background: PremultipliedColor,
        _ contents: (inout DisplayListBuilder) -> Void
    ) {
        offscreen(filter: ColorFilter(saturation: glass.saturation * saturation)) {
            $0.encoder.paint(.whole, contents: ContentHash(), in: $0.encoder.scissor, color: background)
            contents(&$0)
        }
        encoder.paint(.whole, contents: ContentHash(), in: encoder.scissor, color: glass.tint)
    }

    /// Draws a layer on `backdropPath`, and stops at the layer that reads the backdrop. An ancestor's mask, blur and
    /// opacity are skipped, because they are applied later, to the backdrop as well.
    mutating func addUpToBackdrop(_ layer: Layer, parent: Transform) {
        backdropPath.removeLast()
        let transform = parent * layer.transform
        if !backdropPath.isEmpty, let projection = layer.projection {
            addProjected(layer, Homography(parent) * projection, opacity: 1, backdropPath: backdropPath)
        } else if !backdropPath.isEmpty, transform.isInvertible {
            addBehindBackdrop(layer, transform, backdropPath: backdropPath)
        }
        hasStopped = true
    }

    private mutating func addBehindBackdrop(_ layer: Layer, _ transform: Transform, backdropPath: [Layer]) {
        self.backdropPath = backdropPath
        if layer.hasBackdrop { addBackdrop(of: layer, transform, opacity: 1) }
        addShadowed(layer, transform, opacity: 1)
    }
}

extension Homography {
    /// Crops a rectangle to roughly the part that projects into `area` of the render target.
    fileprivate func part(of rect: Rect, showingIn area: Rect) -> Rect {
        let unprojected = area.corners.compactMap(inverse.apply(to:))
        return unprojected.count == 4
            ? rect.intersection(unprojected.reduce(Rect.nothing) { $0.including($1) }.grown(by: 2)) : rect
    }

    /// Returns the pixels per point on each axis, judged by the longer of the rectangle's two projected sides and
    /// quantised to quarter octaves. No side counts as longer than `maxLength`.
    fileprivate func density(over rect: Rect, maxLength: Double) -> Size {
        let corners = rect.corners.map(apply(to:))
        // A strong shear squeezes the texels together across the sides, whose edges would then be jagged.
        let axes = linearized(at: rect.center)
        let squeeze = (abs(axes.determinant) / (axes.xAxis.length * axes.yAxis.length) / 0.7).clamped(0.2, 1)
        func density(_ sides: [(Int, Int)], _ length: Double) -> Double {
            let lengths = sides.map { side in
                corners[side.0].flatMap { start in corners[side.1].map { ($0 - start).length } } ?? maxLength
            }
            let pixels = (max(lengths[0], lengths[1]) * squeeze).clamped(1, max(maxLength, 1))
            return exp2((4 * log2(pixels / length) - 0.3).rounded(.up) / 4)
        }
        return Size(density([(0, 1), (3, 2)], rect.size.x), density([(0, 3), (1, 2)], rect.size.y))
    }
}

extension Layer {
    /// Returns the chain of layers from `target`, which has a backdrop, up to this one.
    fileprivate func ancestorPath(to target: Layer) -> [Layer]? {
        if self === target { return [self] }
        for child in children where child.containsBackdrop {
            if let path = child.ancestorPath(to: target) { return path + [self] }
        }
        return nil
    }
}
