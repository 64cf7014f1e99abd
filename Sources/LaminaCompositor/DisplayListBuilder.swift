import LaminaGraphics
import LaminaKernels

/// Turns a layer tree into a display list.
struct DisplayListBuilder {
    var encoder: CommandEncoder
    let context: RenderContext
    /// The transform from this render target's pixels to the frame's. It is the identity except in an offscreen
    /// surface.
    var toFrame: Homography = Homography(.identity)
    /// True while only alpha is needed, which no colour filter changes.
    private var skipsFilters: Bool = false
    /// The number of nested shadow silhouettes that this render target is part of.
    var silhouetteDepth: Int = 0
    /// While a backdrop is drawn, the chain of layers from the one that reads it up to the root. Drawing stops at the
    /// first of them.
    var backdropPath: [Layer] = []
    /// True once drawing has reached the layer whose backdrop is being drawn.
    var hasStopped: Bool = false

    /// Without a background, the list draws over what its render target holds.
    init(into list: DisplayList, bounds: PixelRect, background: UInt32?, context: RenderContext) {
        let seams = context.spareSeams.popLast() ?? ConflationFixer()
        encoder = CommandEncoder(list: list, seams: seams, surfaces: context.surfaces, scissor: bounds)
        self.context = context
        list.reset()
        if let background { encoder.clear(to: background) }
    }

    var content: ContentPainter { ContentPainter(encoder: encoder, context: context) }
    var boxShadows: BoxShadowPainter { BoxShadowPainter(encoder: encoder, context: context) }

    /// Completes the display list by inserting the seam patches.
    func finish() {
        encoder.seams.finish(encoder.list)
        context.spareSeams.append(encoder.seams)
    }

    // MARK: Layers

    /// Adds a layer and its descendants. `parent` maps the parent's coordinates to pixels. `opacity` is inherited from
    /// ancestors that needed no group for it.
    mutating func add(_ layer: Layer, parent: Transform, opacity: Double) {
        if !backdropPath.isEmpty, layer === backdropPath.last { return addUpToBackdrop(layer, parent: parent) }
        // The edge of a layer in perspective is antialiased over a pixel, which must not be cut off.
        let bounds = encoder.pixels(
            under: layer.projection == nil ? layer.extentInParent : layer.extentInParent.grown(by: 1), parent)
        guard !bounds.isEmpty else { return }
        let opacity = opacity * layer.opacity
        let transform = parent * layer.transform
        if layer.isFillOnly, layer.blend == .normal, layer.filter.isNeutral, let fill = layer.fill,
            transform.isInvertible
        {
            let deviceBox = DeviceBox(layer.box, transform)
            let shape = deviceBox.shape()
            // The extent is mapped in two steps, and a rounding error there would add a whole row.
            let bounds = if case .whole = shape { encoder.pixels(under: layer.box.rect, transform) } else { bounds }
            return encoder.withSeams(as: deviceBox, alpha: fill.uniformAlpha.map { $0 * opacity }) {
                encoder.paint(shape, in: bounds, with: fill, size: layer.box.size, transform, opacity: opacity)
            }
        }
        let outer = encoder.scissor
        defer { encoder.scissor = outer }
        // Filters spread a little past their extent; cutting there keeps every command inside its group.
        encoder.scissor = bounds
        let isFiltered = !layer.filter.isNeutral && !skipsFilters
        if isFiltered, layer.containsBlend, layer.blend == .normal, !layer.isIsolated {
            filterInPlace(by: layer.filter) { $0.addPlaced(layer, parent, transform, opacity: opacity) }
        } else if layer.blend != .normal || isFiltered || layer.isIsolated {
            offscreen(blend: layer.blend, filter: layer.filter) {
                $0.addPlaced(layer, parent, transform, opacity: opacity)
            }
        } else {
            addPlaced(layer, parent, transform, opacity: opacity)
        }
    }

    private mutating func addPlaced(_ layer: Layer, _ parent: Transform, _ transform: Transform, opacity: Double) {
        if layer.containsBlend, layer.projection != nil || layer.blur > 0, layer.blend == .normal, !layer.isIsolated {
            addInParts(layer, parent: parent, opacity: opacity)
        } else if let projection = layer.projection {
            addProjected(layer, Homography(parent) * projection, opacity: opacity)
        } else if transform.isInvertible {
            addFaded(layer, transform, opacity: opacity)
        }
    }

    /// Adds a layer that has to be split at its blend modes. The caller has already applied the layer's filter, and
    /// `opacity` includes the layer's own.
    private mutating func addInParts(_ layer: Layer, parent: Transform, opacity: Double) {
        let parts = layer.splitAtBlends()
        func addParts(to builder: inout DisplayListBuilder) {
            for part in parts {
                (part.opacity, part.filter) = (1, ColorFilter())
                builder.add(part, parent: parent, opacity: 1)
            }
        }
        if opacity < 1 { group(opacity: opacity, addParts) } else { addParts(to: &self) }
    }

    /// Adds the whole layer without perspective, applying its mask and `opacity`.
    mutating func addFaded(_ layer: Layer, _ transform: Transform, opacity: Double) {
        if let mask = layer.mask {
            let placed = transform * mask.transform
            if mask.isFillOnly, layer.maskMode == .alpha, placed.isInvertible, let alpha = mask.fill?.uniformAlpha {
                group(clip: DeviceBox(mask.box, placed), opacity: opacity * alpha * mask.opacity) {
                    $0.addBlurred(layer, transform, opacity: 1)
                }
            } else {
                group(opacity: opacity, mask: (mask, transform, layer.maskMode)) {
                    $0.addBlurred(layer, transform, opacity: 1)
                }
            }
        } else if opacity < 1, layer.partCount > 1 {
            group(opacity: opacity) { $0.addBlurred(layer, transform, opacity: 1) }
        } else {
            addBlurred(layer, transform, opacity: opacity)
        }
    }

    private mutating func addBlurred(_ layer: Layer, _ transform: Transform, opacity: Double) {
        if layer.hasBackdrop { addBackdrop(of: layer, transform, opacity: opacity) }
        if layer.blur > 0 { return addBlur(of: layer, transform, opacity: opacity) }
        addShadowed(layer, transform, opacity: opacity)
    }

    mutating func addShadowed(_ layer: Layer, _ transform: Transform, opacity: Double) {
        addShadows(of: layer, transform)
        if !layer.drawsOnlyShadows { addBody(layer, transform, opacity: opacity) }
    }

    /// Adds everything that casts the layer's shadow: its fill, interior, border and dim. An `opacity` below 1 is
    /// correct only if no two parts overlap.
    mutating func addBody(_ layer: Layer, _ transform: Transform, opacity: Double) {
        let box = layer.box
        let deviceBox = DeviceBox(box, transform)
        // A clip changes the antialiasing of the pixels on its edge. It is therefore applied as soon as anything
        // reaches those pixels, or they would jump at the instant when something overflows.
        let rim = layer.clips && (layer.border != nil || !deviceBox.fillsWholePixels) ? 1 / transform.maxScale : 0
        if layer.clips, !layer.interiorBounds.isEmpty, !box.conservativelyContains(layer.interiorBounds.grown(by: rim))
        {
            let outer = encoder.scissor
            encoder.scissor = encoder.pixels(under: box.rect, transform)
            // Inside the clip the fill needs no edge of its own, which would show as a fringe around the children.
            clip(to: deviceBox, under: layer.border) { inner in
                if let fill = layer.fill {
                    inner.encoder.withSeams(
                        as: deviceBox, alpha: fill.uniformAlpha.map { $0 * opacity }, under: layer.border
                    ) {
                        inner.encoder.paint(
                            .whole, in: inner.encoder.scissor, with: fill, size: box.size, transform, opacity: opacity)
                    }
                }
                inner.addInterior(layer, transform, opacity: opacity, under: nil)
            }
            encoder.scissor = outer
        } else {
            if let fill = layer.fill {
                encoder.addBox(box, transform, paint: fill, opacity: opacity, under: layer.border)
            }
            addInterior(layer, transform, opacity: opacity, under: layer.border)
        }
        guard !hasStopped else { return }
        if let border = layer.border { encoder.addBorder(border, of: box, transform, opacity: opacity) }
        if layer.dim > 0 {
            encoder.addBox(box, transform, paint: .color(PremultipliedColor(0, 0, 0, layer.dim)), opacity: opacity)
        }
    }

    /// Adds the layer's inner shadows, content and children.
    private mutating func addInterior(_ layer: Layer, _ transform: Transform, opacity: Double, under border: Border?) {
        if border != nil, !layer.innerShadows.isEmpty {
            clip(to: DeviceBox(layer.box, transform), under: border) {
                $0.boxShadows.addInnerShadows(of: layer, transform)
            }
        } else {
            boxShadows.addInnerShadows(of: layer, transform)
        }
        switch layer.content {
        case .shape(let shape): content.addShape(shape, size: layer.box.size, transform, opacity: opacity)
        case .image(let image): addImage(image, in: layer.box, transform, opacity: opacity, under: border)
        case .text(let text): content.addText(text, size: layer.box.size, transform, opacity: opacity)
        case .tree(let tree, _): add(tree, parent: transform, opacity: opacity)
        case nil: break
        }
        let firstBox = encoder.seams.boxes.count
        if !layer.children.isEmpty { addChildren(of: layer, transform, opacity: opacity) }
        if layer.isScattered { encoder.seams.drop(from: firstBox) }
    }

    @inline(never) private mutating func addChildren(of layer: Layer, _ transform: Transform, opacity: Double) {
        let smallBoxes = SmallBoxPainter(encoder: encoder, parent: transform, opacity: opacity)
        @inline(__always) func addChild(_ child: Layer) {
            if !hasStopped, !smallBoxes.add(child) { add(child, parent: transform, opacity: opacity) }
        }
        layer.children.forEachBorrowed(addChild)
    }

    private mutating func addImage(
        _ image: ImageContent, in box: RoundedBox, _ transform: Transform, opacity: Double, under border: Border?
    ) {
        let size = image.frame(in: box.size).size
        let shownSize = size * Size(transform.xAxis.length, transform.yAxis.length)
        let restingSize = size * (context.scene?.transform.maxScale ?? 1)
        // An opaque picture is not cross-faded between sizes, because the offscreen group would reopen its seams with
        // its neighbours.
        guard !image.picture.isOpaque,
            let (smaller, fraction) = MipmapCache.crossFade(of: image.picture, shownAt: shownSize, resting: restingSize)
        else { return content.addImage(image, in: box, transform, opacity: opacity, under: border) }
        let outer = encoder.scissor
        defer { encoder.scissor = outer }
        encoder.scissor = encoder.pixels(under: box.rect, transform)
        offscreen(filter: ColorFilter()) { both in
            both.content.addImage(
                image, in: box, transform, opacity: opacity * (1 - fraction), under: border, sizedFor: smaller)
            both.offscreen(blend: .plus, filter: ColorFilter()) {
                $0.content.addImage(image, in: box, transform, opacity: opacity * fraction, under: border)
            }
        }
    }

    // MARK: Groups

    private mutating func clip(
        to deviceBox: DeviceBox, under border: Border?, _ contents: (inout DisplayListBuilder) -> Void
    ) {
        guard !encoder.scissor.isEmpty else { return }
        if deviceBox.fillsWholePixels { return contents(&self) }
        group(clip: deviceBox, under: border, opacity: 1, contents)
    }

    /// Draws `contents` as a group, limited to the scissor, the clip and the mask, and faded to `opacity`.
    mutating func group(
        clip: DeviceBox? = nil, under border: Border? = nil, opacity: Double,
        mask: (layer: Layer, parent: Transform, mode: MaskMode)? = nil,
        _ contents: (inout DisplayListBuilder) -> Void
    ) {
        let group = GroupParameters(
            clip: clip?.clip(under: border), opacity: UInt8(opacity.clamped(0, 1) * 255 + 0.5),
            level: encoder.depth + 1,
            mask: mask?.mode)
        func describe(_ hash: inout ContentHash) {
            hash.add(Int(group.opacity))
            if let mode = group.mask { hash.add(mode) }
            if let clip = group.clip { hash.add(clip) }
        }
        let position = encoder.list.commands.count
        let firstBox = encoder.seams.boxes.count
        encoder.emit(.save(group), in: encoder.scissor, describe)
        nested { inner in
            contents(&inner)
            inner.encoder.seams.closeSeams(from: firstBox, in: inner.encoder.list, canvas: inner.encoder.canvas)
            if mask == nil, border == nil {
                inner.encoder.seams.lift(from: firstBox, to: position, clip: clip, opacity: opacity)
            } else {
                inner.encoder.seams.drop(from: firstBox)
            }
            guard let mask else { return }
            inner.onScratchCanvas { $0.add(mask.layer, parent: mask.parent, opacity: 1) }
        }
        encoder.emit(.restore(group), in: encoder.scissor, describe)
    }

    /// Draws `contents` on a transparent scratch canvas, then filters it and blends it in.
    mutating func offscreen(
        blend: BlendMode = .normal, filter: ColorFilter, _ contents: (inout DisplayListBuilder) -> Void
    ) {
        onScratchCanvas(contents)
        encoder.emit(.merge(level: Int16(encoder.depth + 1), blend: blend, filter: filter), in: encoder.scissor) {
            $0.add(filter)
            $0.add(blend)
        }
    }

    /// Filters a group whose blends see what lies behind it, as PDF composites a group that is not isolated. The group
    /// is drawn in place, and again on a clear canvas, whose alpha tells the group's colours from those behind it.
    private mutating func filterInPlace(by filter: ColorFilter, _ contents: (inout DisplayListBuilder) -> Void) {
        let saved = GroupParameters(clip: nil, opacity: 255, level: encoder.depth + 1, mask: .alpha)
        encoder.emit(.save(saved), in: encoder.scissor) { $0.add(filter) }
        nested { inner in
            let firstBox = inner.encoder.seams.boxes.count
            contents(&inner)
            inner.encoder.seams.closeSeams(from: firstBox, in: inner.encoder.list, canvas: inner.encoder.canvas)
            inner.encoder.seams.drop(from: firstBox)
            inner.skipsFilters = true
            inner.onScratchCanvas(contents)
            inner.skipsFilters = false
        }
        encoder.emit(.filter(level: saved.level, filter), in: encoder.scissor) { $0.add(filter) }
    }

    private mutating func nested(_ contents: (inout DisplayListBuilder) -> Void) {
        encoder.depth += 1
        encoder.list.depth = max(encoder.list.depth, encoder.depth)
        contents(&self)
        encoder.depth -= 1
    }

    private mutating func onScratchCanvas(_ contents: (inout DisplayListBuilder) -> Void) {
        let outer = encoder.canvas
        nested { inner in
            inner.encoder.canvas = inner.encoder.depth
            inner.encoder.clear(to: 0)
            let firstBox = inner.encoder.seams.boxes.count
            contents(&inner)
            inner.encoder.seams.closeSeams(from: firstBox, in: inner.encoder.list, canvas: inner.encoder.canvas)
            inner.encoder.seams.drop(from: firstBox)
        }
        encoder.canvas = outer
    }
}

extension Layer {
    /// True if the layer draws nothing but its fill.
    fileprivate var isFillOnly: Bool { fill != nil && blur == 0 && partCount == 1 && mask == nil && projection == nil }
}
