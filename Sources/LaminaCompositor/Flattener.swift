import LaminaGraphics
import LaminaKernels

/// Turns a layer tree into commands.
struct Flattener {
    let list: CommandList
    let resources: Resources
    let seams: Seams
    /// The pixels that can still show: the picture, cut by the clips around the layer in hand.
    var scissor: PixelRect
    /// From this picture's pixels to the frame's. They differ in a surface.
    var toFrame: Transform = .identity
    /// How many shadows' silhouettes this picture is part of.
    var silhouetteDepth: Int = 0
    /// For a backdrop: the layers from the one that reads it up to the root. Drawing stops at the first.
    var trail: [Layer] = []
    var hasStopped: Bool = false
    private var canvas: Int = 0
    private var depth: Int = 0

    init(into list: CommandList, bounds: PixelRect, background: UInt32, resources: Resources) {
        self.list = list
        self.resources = resources
        seams = resources.spareSeams.popLast() ?? Seams()
        scissor = bounds
        list.reset()
        clear(to: background)
    }

    /// Completes the list.
    func finish() {
        seams.finish(list)
        resources.spareSeams.append(seams)
    }

    // MARK: Layers

    /// `parent` maps the parent's points to pixels. `opacity` is that of ancestors which needed no group for it.
    mutating func add(_ layer: Layer, parent: Transform, opacity: Double) {
        if !trail.isEmpty, layer === trail.last { return addUpToBackdrop(layer, parent: parent) }
        let bounds = pixels(under: layer.extentInParent, parent)
        guard !bounds.isEmpty else { return }
        let opacity = opacity * layer.opacity
        let transform = parent * layer.transform
        if layer.isBareBox, layer.blend == .normal, layer.filter.isNeutral, let fill = layer.fill,
            transform.isInvertible
        {
            let place = PlacedBox(layer.box, transform)
            return meeting(as: place, alpha: fill.uniformAlpha.map { $0 * opacity }) {
                paint(place.shape(), in: bounds, with: fill, size: layer.box.size, transform, opacity: opacity)
            }
        }
        let outer = scissor
        defer { scissor = outer }
        // Filters spread a little past their extent; cutting there keeps every command inside its group.
        scissor = bounds
        if layer.blend != .normal || !layer.filter.isNeutral || layer.isIsolated {
            apart(blend: layer.blend, filter: layer.filter) {
                $0.addPlaced(layer, parent, transform, opacity: opacity)
            }
        } else {
            addPlaced(layer, parent, transform, opacity: opacity)
        }
    }

    private mutating func addPlaced(_ layer: Layer, _ parent: Transform, _ transform: Transform, opacity: Double) {
        if let projection = layer.projection {
            addProjected(layer, Projection(parent) * projection, opacity: opacity)
        } else if transform.isInvertible {
            addFaded(layer, transform, opacity: opacity)
        }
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
        if layer.glass == nil { addShadows(of: layer, transform) }
        addBody(layer, transform, opacity: opacity)
    }

    /// All that casts the layer's shadow. An `opacity` below 1 is right only where no two parts overlap.
    mutating func addBody(_ layer: Layer, _ transform: Transform, opacity: Double) {
        let box = layer.box
        let place = PlacedBox(box, transform)
        // What reaches a border's outer edge would show as a fringe around it.
        let rim = layer.border == nil ? 0 : 1 / transform.zoom
        if layer.clips, !layer.interior.isEmpty, !box.surelyContains(layer.interior.grown(by: rim)) {
            let outer = scissor
            scissor = pixels(under: box.rect, transform)
            // Inside the clip the fill needs no edge of its own, which would show as a fringe around the children.
            clip(to: place, under: layer.border) { inner in
                if let fill = layer.fill {
                    inner.meeting(as: place, alpha: fill.uniformAlpha.map { $0 * opacity }, under: layer.border) {
                        inner.paint(.whole, in: inner.scissor, with: fill, size: box.size, transform, opacity: opacity)
                    }
                }
                inner.addInterior(layer, transform, opacity: opacity, under: nil)
            }
            scissor = outer
        } else {
            if let fill = layer.fill { addBox(box, transform, paint: fill, opacity: opacity, under: layer.border) }
            addInterior(layer, transform, opacity: opacity, under: layer.border)
        }
        guard !hasStopped else { return }
        if let border = layer.border { addBorder(border, of: box, transform, opacity: opacity) }
        if layer.dim > 0 {
            addBox(box, transform, paint: .color(PremultipliedColor(0, 0, 0, layer.dim)), opacity: opacity)
        }
    }

    private mutating func addInterior(_ layer: Layer, _ transform: Transform, opacity: Double, under border: Border?) {
        if border != nil, !layer.innerShadows.isEmpty {
            clip(to: PlacedBox(layer.box, transform), under: border) { $0.addInnerShadows(of: layer, transform) }
        } else {
            addInnerShadows(of: layer, transform)
        }
        switch layer.content {
        case .shape(let shape): addShape(shape, size: layer.box.size, transform, opacity: opacity)
        case .image(let image): addImage(image, in: layer.box, transform, opacity: opacity, under: border)
        case .text(let text): addText(text, size: layer.box.size, transform, opacity: opacity)
        case .tree(let tree): add(tree, parent: transform, opacity: opacity)
        case nil: break
        }
        let firstPiece = seams.pieces.count
        layer.children.forEachBorrowed { if !hasStopped { add($0, parent: transform, opacity: opacity) } }
        if layer.isScattered { seams.drop(from: firstPiece) }
    }

    // MARK: Groups

    private mutating func clip(to place: PlacedBox, under border: Border?, _ contents: (inout Flattener) -> Void) {
        guard !scissor.isEmpty else { return }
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
            clip: clip?.clip(under: border), opacity: UInt8(opacity.clamped(0, 1) * 255 + 0.5), level: depth + 1,
            mask: mask?.mode)
        func describe(_ fingerprint: inout Fingerprint) {
            fingerprint.add(Int(group.opacity))
            if let mode = group.mask { fingerprint.add(mode) }
            if let clip = group.clip { fingerprint.add(clip) }
        }
        let position = list.commands.count
        let firstPiece = seams.pieces.count
        emit(.save(group), in: scissor, describe)
        nested { inner in
            contents(&inner)
            inner.seams.join(from: firstPiece, in: inner.list, canvas: inner.canvas)
            if mask == nil, border == nil {
                inner.seams.lift(from: firstPiece, to: position, clip: clip, opacity: opacity)
            } else {
                inner.seams.drop(from: firstPiece)
            }
            guard let mask else { return }
            inner.onScratchCanvas { $0.add(mask.layer, parent: mask.parent, opacity: 1) }
        }
        emit(.restore(group), in: scissor, describe)
    }

    /// Draws `contents` on a clear canvas, then blends that in.
    mutating func apart(blend: BlendMode = .normal, filter: ColorFilter, _ contents: (inout Flattener) -> Void) {
        onScratchCanvas(contents)
        emit(.merge(level: Int16(depth + 1), blend: blend, filter: filter), in: scissor) {
            $0.add(Point(filter.brightness, filter.contrast))
            $0.add(Point(filter.hueRotation, filter.saturation))
            $0.add(blend)
        }
    }

    private mutating func nested(_ contents: (inout Flattener) -> Void) {
        depth += 1
        list.depth = max(list.depth, depth)
        contents(&self)
        depth -= 1
    }

    private mutating func onScratchCanvas(_ contents: (inout Flattener) -> Void) {
        let outer = canvas
        nested { inner in
            inner.canvas = inner.depth
            inner.clear(to: 0)
            let firstPiece = inner.seams.pieces.count
            contents(&inner)
            inner.seams.join(from: firstPiece, in: inner.list, canvas: inner.canvas)
            inner.seams.drop(from: firstPiece)
        }
        canvas = outer
    }

    // MARK: Commands

    private func clear(to color: UInt32) { emit(.clear(color), in: scissor) { $0.add(Int(color)) } }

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

extension Command.Action {
    /// Tells apart two actions whose descriptions are alike.
    fileprivate enum Kind: Int { case paint, save, restore, merge, clear }

    @inline(__always) fileprivate var kind: Kind {
        switch self {
        case .paint: .paint
        case .save: .save
        case .restore: .restore
        case .merge: .merge
        case .clear: .clear
        }
    }
}

extension Layer {
    /// Whether the layer is nothing but its fill.
    fileprivate var isBareBox: Bool { fill != nil && blur == 0 && partCount == 1 && mask == nil && projection == nil }
}
