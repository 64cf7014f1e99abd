import LaminaGraphics
import LaminaKernels

/// Turns a layer tree into commands.
struct Flattener {
    var pen: Pen
    let resources: Resources
    /// From this picture's pixels to the frame's. They differ in a surface.
    var toFrame: Projection = Projection(.identity)
    /// Whether only the alpha of what is drawn is wanted, which no colour filter changes.
    private var skipsFilters: Bool = false
    /// How many shadows' silhouettes this picture is part of.
    var silhouetteDepth: Int = 0
    /// For a backdrop: the layers from the one that reads it up to the root. Drawing stops at the first.
    var trail: [Layer] = []
    var hasStopped: Bool = false

    init(into list: CommandList, bounds: PixelRect, background: UInt32, resources: Resources) {
        pen = Pen(list: list, seams: resources.spareSeams.popLast() ?? Seams(), scissor: bounds)
        self.resources = resources
        list.reset()
        pen.clear(to: background)
    }

    private var content: ContentPainter { ContentPainter(pen: pen, resources: resources) }
    var boxShadows: BoxShadowPainter { BoxShadowPainter(pen: pen, resources: resources) }

    /// Completes the list.
    func finish() {
        pen.seams.finish(pen.list)
        resources.spareSeams.append(pen.seams)
    }

    // MARK: Layers

    /// `parent` maps the parent's points to pixels. `opacity` is that of ancestors which needed no group for it.
    mutating func add(_ layer: Layer, parent: Transform, opacity: Double) {
        if !trail.isEmpty, layer === trail.last { return addUpToBackdrop(layer, parent: parent) }
        // The edge of a picture in perspective is smoothed over a pixel, which must not be cut off.
        let bounds = pen.pixels(
            under: layer.projection == nil ? layer.extentInParent : layer.extentInParent.grown(by: 1), parent)
        guard !bounds.isEmpty else { return }
        let opacity = opacity * layer.opacity
        let transform = parent * layer.transform
        if layer.isBareBox, layer.blend == .normal, layer.filter.isNeutral, let fill = layer.fill,
            transform.isInvertible
        {
            let place = PlacedBox(layer.box, transform)
            let shape = place.shape()
            // The extent is mapped in two steps, and a rounding error there would add a whole row.
            let bounds = if case .whole = shape { pen.pixels(under: layer.box.rect, transform) } else { bounds }
            return pen.meeting(as: place, alpha: fill.uniformAlpha.map { $0 * opacity }) {
                pen.paint(shape, in: bounds, with: fill, size: layer.box.size, transform, opacity: opacity)
            }
        }
        let outer = pen.scissor
        defer { pen.scissor = outer }
        // Filters spread a little past their extent; cutting there keeps every command inside its group.
        pen.scissor = bounds
        let isFiltered = !layer.filter.isNeutral && !skipsFilters
        if isFiltered, layer.containsBlend, layer.blend == .normal, !layer.isIsolated {
            filterInPlace(by: layer.filter) { $0.addPlaced(layer, parent, transform, opacity: opacity) }
        } else if layer.blend != .normal || isFiltered || layer.isIsolated {
            apart(blend: layer.blend, filter: layer.filter) {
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
            addProjected(layer, Projection(parent) * projection, opacity: opacity)
        } else if transform.isInvertible {
            addFaded(layer, transform, opacity: opacity)
        }
    }

    /// The caller has already applied the layer's filter, and its opacity is a part of `opacity`.
    private mutating func addInParts(_ layer: Layer, parent: Transform, opacity: Double) {
        let parts = layer.splitAtBlends()
        func addParts(to flattener: inout Flattener) {
            for part in parts {
                (part.opacity, part.filter) = (1, ColorFilter())
                flattener.add(part, parent: parent, opacity: 1)
            }
        }
        if opacity < 1 { group(opacity: opacity, addParts) } else { addParts(to: &self) }
    }

    /// The whole layer in its own plane: masked and faded.
    mutating func addFaded(_ layer: Layer, _ transform: Transform, opacity: Double) {
        if let mask = layer.mask {
            let placed = transform * mask.transform
            if mask.isBareBox, layer.maskMode == .alpha, placed.isInvertible, let alpha = mask.fill?.uniformAlpha {
                group(clip: PlacedBox(mask.box, placed), opacity: opacity * alpha * mask.opacity) {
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

    /// All that casts the layer's shadow. An `opacity` below 1 is right only where no two parts overlap.
    mutating func addBody(_ layer: Layer, _ transform: Transform, opacity: Double) {
        let box = layer.box
        let place = PlacedBox(box, transform)
        // A clip changes how the pixels on its edge are smoothed. So it begins as soon as anything reaches those
        // pixels, or they would change at the instant at which something overflows.
        let rim = layer.clips && (layer.border != nil || !place.fillsWholePixels) ? 1 / transform.zoom : 0
        if layer.clips, !layer.interior.isEmpty, !box.surelyContains(layer.interior.grown(by: rim)) {
            let outer = pen.scissor
            pen.scissor = pen.pixels(under: box.rect, transform)
            // Inside the clip the fill needs no edge of its own, which would show as a fringe around the children.
            clip(to: place, under: layer.border) { inner in
                if let fill = layer.fill {
                    inner.pen.meeting(as: place, alpha: fill.uniformAlpha.map { $0 * opacity }, under: layer.border) {
                        inner.pen.paint(
                            .whole, in: inner.pen.scissor, with: fill, size: box.size, transform, opacity: opacity)
                    }
                }
                inner.addInterior(layer, transform, opacity: opacity, under: nil)
            }
            pen.scissor = outer
        } else {
            if let fill = layer.fill { pen.addBox(box, transform, paint: fill, opacity: opacity, under: layer.border) }
            addInterior(layer, transform, opacity: opacity, under: layer.border)
        }
        guard !hasStopped else { return }
        if let border = layer.border { pen.addBorder(border, of: box, transform, opacity: opacity) }
        if layer.dim > 0 {
            pen.addBox(box, transform, paint: .color(PremultipliedColor(0, 0, 0, layer.dim)), opacity: opacity)
        }
    }

    private mutating func addInterior(_ layer: Layer, _ transform: Transform, opacity: Double, under border: Border?) {
        if border != nil, !layer.innerShadows.isEmpty {
            clip(to: PlacedBox(layer.box, transform), under: border) {
                $0.boxShadows.addInnerShadows(of: layer, transform)
            }
        } else {
            boxShadows.addInnerShadows(of: layer, transform)
        }
        switch layer.content {
        case .shape(let shape): content.addShape(shape, size: layer.box.size, transform, opacity: opacity)
        case .image(let image): addImage(image, in: layer.box, transform, opacity: opacity, under: border)
        case .text(let text): content.addText(text, size: layer.box.size, transform, opacity: opacity)
        case .tree(let tree): add(tree, parent: transform, opacity: opacity)
        case nil: break
        }
        let firstPiece = pen.seams.pieces.count
        layer.children.forEachBorrowed { if !hasStopped { add($0, parent: transform, opacity: opacity) } }
        if layer.isScattered { pen.seams.drop(from: firstPiece) }
    }

    private mutating func addImage(
        _ image: ImageContent, in box: RoundedBox, _ transform: Transform, opacity: Double, under border: Border?
    ) {
        let size = image.frame(in: box.size).size
        let shown = size * Size(transform.xAxis.length, transform.yAxis.length)
        let resting = size * (resources.stage?.transform.zoom ?? 1)
        // An opaque picture may meet its neighbours in a seam, which a group would open.
        guard !image.picture.isOpaque,
            let (smaller, share) = PictureStore.crossFade(of: image.picture, shownAt: shown, resting: resting)
        else { return content.addImage(image, in: box, transform, opacity: opacity, under: border) }
        let outer = pen.scissor
        defer { pen.scissor = outer }
        pen.scissor = pen.pixels(under: box.rect, transform)
        apart(filter: ColorFilter()) { both in
            both.content.addImage(
                image, in: box, transform, opacity: opacity * (1 - share), under: border, sizedFor: smaller)
            both.apart(blend: .plus, filter: ColorFilter()) {
                $0.content.addImage(image, in: box, transform, opacity: opacity * share, under: border)
            }
        }
    }

    // MARK: Groups

    private mutating func clip(to place: PlacedBox, under border: Border?, _ contents: (inout Flattener) -> Void) {
        guard !pen.scissor.isEmpty else { return }
        if place.fillsWholePixels { return contents(&self) }
        group(clip: place, under: border, opacity: 1, contents)
    }

    /// What `contents` draws shows only within the scissor, the clip and the mask, and only to the given opacity.
    mutating func group(
        clip: PlacedBox? = nil, under border: Border? = nil, opacity: Double,
        mask: (layer: Layer, parent: Transform, mode: MaskMode)? = nil,
        _ contents: (inout Flattener) -> Void
    ) {
        let group = Group(
            clip: clip?.clip(under: border), opacity: UInt8(opacity.clamped(0, 1) * 255 + 0.5), level: pen.depth + 1,
            mask: mask?.mode)
        func describe(_ fingerprint: inout Fingerprint) {
            fingerprint.add(Int(group.opacity))
            if let mode = group.mask { fingerprint.add(mode) }
            if let clip = group.clip { fingerprint.add(clip) }
        }
        let position = pen.list.commands.count
        let firstPiece = pen.seams.pieces.count
        pen.emit(.save(group), in: pen.scissor, describe)
        nested { inner in
            contents(&inner)
            inner.pen.seams.join(from: firstPiece, in: inner.pen.list, canvas: inner.pen.canvas)
            if mask == nil, border == nil {
                inner.pen.seams.lift(from: firstPiece, to: position, clip: clip, opacity: opacity)
            } else {
                inner.pen.seams.drop(from: firstPiece)
            }
            guard let mask else { return }
            inner.onScratchCanvas { $0.add(mask.layer, parent: mask.parent, opacity: 1) }
        }
        pen.emit(.restore(group), in: pen.scissor, describe)
    }

    /// Draws `contents` on a clear canvas, then blends that in.
    mutating func apart(blend: BlendMode = .normal, filter: ColorFilter, _ contents: (inout Flattener) -> Void) {
        onScratchCanvas(contents)
        pen.emit(.merge(level: Int16(pen.depth + 1), blend: blend, filter: filter), in: pen.scissor) {
            $0.add(filter)
            $0.add(blend)
        }
    }

    /// Filters a group whose blends see what lies behind it, as PDF composites a group that is not isolated. The group
    /// is drawn in place, and again on a clear canvas, whose alpha tells the group's colours from those behind it.
    private mutating func filterInPlace(by filter: ColorFilter, _ contents: (inout Flattener) -> Void) {
        let saved = Group(clip: nil, opacity: 255, level: pen.depth + 1, mask: .alpha)
        pen.emit(.save(saved), in: pen.scissor) { $0.add(filter) }
        nested { inner in
            let firstPiece = inner.pen.seams.pieces.count
            contents(&inner)
            inner.pen.seams.join(from: firstPiece, in: inner.pen.list, canvas: inner.pen.canvas)
            inner.pen.seams.drop(from: firstPiece)
            inner.skipsFilters = true
            inner.onScratchCanvas(contents)
            inner.skipsFilters = false
        }
        pen.emit(.filter(level: saved.level, filter), in: pen.scissor) { $0.add(filter) }
    }

    private mutating func nested(_ contents: (inout Flattener) -> Void) {
        pen.depth += 1
        pen.list.depth = max(pen.list.depth, pen.depth)
        contents(&self)
        pen.depth -= 1
    }

    private mutating func onScratchCanvas(_ contents: (inout Flattener) -> Void) {
        let outer = pen.canvas
        nested { inner in
            inner.pen.canvas = inner.pen.depth
            inner.pen.clear(to: 0)
            let firstPiece = inner.pen.seams.pieces.count
            contents(&inner)
            inner.pen.seams.join(from: firstPiece, in: inner.pen.list, canvas: inner.pen.canvas)
            inner.pen.seams.drop(from: firstPiece)
        }
        pen.canvas = outer
    }
}

extension Layer {
    /// Whether the layer is nothing but its fill.
    fileprivate var isBareBox: Bool { fill != nil && blur == 0 && partCount == 1 && mask == nil && projection == nil }
}
