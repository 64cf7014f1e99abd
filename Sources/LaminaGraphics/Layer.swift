/// A node of the render tree. It holds final values only, with no animations or expressions. The tree's owner keeps it
/// from frame to frame, and calls `commit()` on each changed layer and on its ancestors, innermost first.
///
/// A scene may have tens of thousands of layers. So the properties that most layers leave alone are in `LayerEffects`,
/// and the stored ones are ordered so that they need no padding.
package final class Layer {
    private var size: Size = .zero
    /// The transform from this layer's coordinates to its parent's.
    package var transform: Transform = .identity
    /// The `extent` in the parent's coordinates.
    package private(set) var extentInParent: Rect = .nothing
    /// The point about which `transform` scales and rotates. It only guides `TransformParts`.
    package var anchor: Point = .zero
    package var fill: Paint?
    package var blend: BlendMode = .normal
    package var clips: Bool = false
    /// True if this layer or a descendant has a backdrop effect.
    package private(set) var containsBackdrop: Bool = false
    /// True if a descendant blends with what lies behind this layer.
    package private(set) var containsBlend: Bool = false
    private var isContinuous: Bool = false
    /// True if the layer paints within its own box.
    private var fillsBox: Bool = false
    private var clampedPartCount: UInt8 = 0
    /// The radius of every corner, unless `effects` has four different ones.
    private var radius: Double = 0
    /// The rotation that `transform` was made from, with its full turns. It only guides `TransformParts`.
    package var degrees: Double = 0
    package var opacity: Double = 1
    package var id: LayerID = .root
    /// The children, from back to front.
    package var children: [Layer] = []
    package var content: Content?
    /// It is nil until one of its properties is set. Copies of a layer share it until either changes it.
    var effects: LayerEffects?
    /// It is nil if the layer draws only within its box, and has no content or children.
    private var bounds: LayerBounds?

    /// The distance, in σ, beyond which a Gaussian rounds to zero.
    package static var blurExtentInSigmas: Double { 3 }

    package init(id: LayerID = .root) { self.id = id }

    /// Creates a shallow copy, which shares the children and the mask. The copy still has to be committed.
    package init(copying other: Layer) { copy(other) }

    package var box: RoundedBox {
        @inline(__always) get {
            RoundedBox(size: size, clampedRadii: effects?.radii ?? SIMD4(repeating: radius), isContinuous: isContinuous)
        }
        set {
            let radii = newValue.radii
            let areEqual = radii[0] == radii[1] && radii[0] == radii[2] && radii[0] == radii[3]
            size = newValue.size
            radius = radii[0]
            isContinuous = newValue.isContinuous
            if !areEqual || effects?.radii != nil { uniqueEffects().radii = areEqual ? nil : radii }
        }
    }

    /// The bounds of the content and the children before clipping, in this layer's coordinates.
    package var interiorBounds: Rect { bounds?.interior ?? .nothing }
    /// The bounds of everything that casts the layer's shadow, in this layer's coordinates.
    package var bodyBounds: Rect { bounds?.body ?? filledRect }
    /// The bounds of everything that the layer draws, including shadows and blur, in this layer's coordinates.
    package var extent: Rect { bounds?.extent ?? filledRect }
    private var filledRect: Rect { fillsBox ? Rect(from: .zero, to: size) : .nothing }

    /// The number of drawn parts that could overlap, up to 255. Anything but a plain part counts as two. With more than
    /// one, opacity needs a group.
    package var partCount: Int { Int(clampedPartCount) }

    /// True if this layer or a descendant blends with what lies behind the layer.
    package var blendsWithBackdrop: Bool { blend != .normal || (containsBlend && !isIsolated) }

    /// Copies all properties of a committed layer, including its computed bounds.
    package func assign(from other: Layer) {
        copy(other)
        bounds = other.bounds
        fillsBox = other.fillsBox
        extentInParent = other.extentInParent
        containsBackdrop = other.containsBackdrop
        containsBlend = other.containsBlend
        clampedPartCount = other.clampedPartCount
    }

    private func copy(_ other: Layer) {
        let ownOriginal = original
        id = other.id
        size = other.size
        radius = other.radius
        isContinuous = other.isContinuous
        transform = other.transform
        anchor = other.anchor
        degrees = other.degrees
        opacity = other.opacity
        fill = other.fill
        blend = other.blend
        clips = other.clips
        content = other.content
        children = other.children
        effects = other.effects
        original = ownOriginal
    }

    /// Recomputes the bounds and the other derived properties. The children must already be committed.
    package func commit() {
        if effects == nil, bounds == nil, content == nil, children.isEmpty {
            fillsBox = fill != nil
            clampedPartCount = fillsBox ? 1 : 0
            containsBackdrop = false
            containsBlend = false
        } else {
            commitParts()
        }
        commitPlacement()
    }

    /// Recomputes only `extentInParent`. This is enough if only `transform`, `projection` or `opacity` has changed.
    package func commitPlacement() {
        if !(opacity > 0) {
            extentInParent = .nothing
        } else if effects != nil, let projection {
            extentInParent = projection.apply(to: extent)
        } else {
            extentInParent = transform.apply(to: extent)
        }
    }

    @inline(never) private func commitParts() {
        var interior = Rect.nothing
        var parts = (fill == nil ? 0 : 1) + (border == nil ? 0 : 1) + (dim > 0 ? 1 : 0) + 2 * innerShadows.count
        fillsBox = parts > 0 || (glass != nil && paneShape == nil)
        if let content {
            interior = content.bounds(in: box)
            parts += content.partCount
        }
        var hasAnyBackdrop = hasBackdrop
        var hasAnyBlend = if case .tree(let tree, _) = content { tree.blendsWithBackdrop } else { false }
        children.forEachBorrowed { child in
            interior = interior.union(child.extentInParent)
            if child.blendsWithBackdrop { hasAnyBlend = true }
            if child.containsBackdrop { hasAnyBackdrop = true }
        }
        containsBackdrop = hasAnyBackdrop
        containsBlend = hasAnyBlend
        clampedPartCount = UInt8(clamping: hasBackdrop ? 2 : blur > 0 ? 1 : parts + children.count + 2 * shadows.count)
        var body = clips ? interior.intersection(box.rect) : interior
        if fillsBox { body = body.union(box.rect) }
        setBounds(interior: interior, body: body, extent: extent(around: body))
    }

    private func extent(around body: Rect) -> Rect {
        guard let effects else { return body }
        var extent = body
        for shadow in effects.shadows {
            let margin = Self.blurExtentInSigmas * shadow.radius + max(shadow.spread, 0)
            extent = extent.union(body.moved(by: shadow.offset).grown(by: margin))
        }
        extent = extent.grown(by: Self.blurExtentInSigmas * effects.blur)
        if hasBackdrop { extent = extent.union(paneBounds) }
        if let mask = effects.mask, effects.maskMode == .alpha || effects.maskMode == .luminance {
            extent = extent.intersection(mask.extentInParent)
        }
        return extent
    }

    private func setBounds(interior: Rect, body: Rect, extent: Rect) {
        if interior == .nothing, body == filledRect, extent == filledRect {
            bounds = nil
            return
        }
        if !isKnownUniquelyReferenced(&bounds) { bounds = LayerBounds() }
        guard let bounds else { return }
        bounds.interior = interior
        bounds.body = body
        bounds.extent = extent
    }
}

/// The computed bounds of a layer, where they do not follow from its box.
private final class LayerBounds {
    var interior: Rect = .nothing
    var body: Rect = .nothing
    var extent: Rect = .nothing
}

extension RoundedBox {
    /// Creates a box from radii that are known to fit its size.
    @inline(__always) fileprivate init(size: Size, clampedRadii: SIMD4<Double>, isContinuous: Bool) {
        self.size = size
        radii = clampedRadii
        self.isContinuous = isContinuous
    }
}
