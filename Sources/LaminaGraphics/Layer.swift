/// A node of the render tree. It holds final values only, with no animations or expressions. The tree's owner keeps it
/// from frame to frame, and calls `commit()` on each changed layer and on its ancestors, innermost first.
package final class Layer {
    package var id: LayerID = .root
    package var box: RoundedBox = RoundedBox(size: .zero)
    /// The transform from this layer's coordinates to its parent's.
    package var transform: Transform = .identity
    /// The point about which `transform` scales and rotates. It affects only `transformParts`.
    package var anchor: Point = .zero
    /// The rotation that `transform` was made from, with its full turns. It affects only `transformParts`.
    package var degrees: Double = 0
    /// A perspective transform. If set, it is used instead of `transform`.
    package var projection: Homography?
    package var opacity: Double = 1
    package var fill: Paint?
    package var border: Border?
    /// The drop shadows. The first is drawn on top.
    package var shadows: [Shadow] = []
    package var innerShadows: [Shadow] = []
    package var glass: Glass?
    package var blur: Double = 0
    package var backdropBlur: Double = 0
    package var filter: ColorFilter = ColorFilter()
    package var backdropSaturation: Double = 1
    package var blend: BlendMode = .normal
    /// True if blend modes inside the layer blend only with its other contents, and not with what lies behind it.
    package var isIsolated: Bool = false
    /// True if the children are placed at random, like particles, so that the compositor need not look for seams
    /// between them.
    package var isScattered: Bool = false
    /// True if the layer draws its shadows and nothing else.
    package var drawsOnlyShadows: Bool = false
    /// The layer in the `RenderScene`'s tree from which this temporary layer was split.
    package var original: Layer?
    /// The opacity of a black overlay that covers the box.
    package var dim: Double = 0
    package var clips: Bool = false
    package var content: Content?
    package var mask: Layer?
    package var maskMode: MaskMode = .alpha
    /// The children, from back to front.
    package var children: [Layer] = []

    /// The bounds of the content and the children before clipping, in this layer's coordinates.
    package private(set) var interiorBounds: Rect = .nothing
    /// The bounds of everything that casts the layer's shadow, in this layer's coordinates.
    package private(set) var bodyBounds: Rect = .nothing
    /// The bounds of everything that the layer draws, including shadows and blur, in this layer's coordinates.
    package private(set) var extent: Rect = .nothing
    /// The `extent` in the parent's coordinates.
    package private(set) var extentInParent: Rect = .nothing
    /// True if this layer or a descendant has a backdrop effect.
    package private(set) var containsBackdrop: Bool = false

    /// True if a descendant blends with what lies behind this layer.
    package private(set) var containsBlend: Bool = false
    /// The number of drawn parts that could overlap. Anything but a plain part counts as two. With more than one,
    /// opacity needs a group.
    package private(set) var partCount: Int = 0

    /// The distance, in σ, beyond which a Gaussian rounds to zero.
    package static var blurExtentInSigmas: Double { 3 }

    package init(id: LayerID = .root) { self.id = id }

    package var transformParts: TransformParts { TransformParts(transform, anchor: anchor, near: degrees) }

    /// True if the layer filters what lies behind it.
    package var hasBackdrop: Bool { backdropBlur > 0 || backdropSaturation != 1 || glass != nil }

    /// True if this layer or a descendant blends with what lies behind the layer.
    package var blendsWithBackdrop: Bool { blend != .normal || (containsBlend && !isIsolated) }

    /// The only shadow, for a layer that has at most one.
    package var shadow: Shadow? {
        get { shadows.first }
        set { shadows = newValue.map { [$0] } ?? [] }
    }
    /// Creates a shallow copy, which shares the children and the mask. The copy still has to be committed.
    package init(copying other: Layer) { copy(other) }

    /// Copies all properties of a committed layer, including its computed bounds.
    package func assign(from other: Layer) {
        copy(other)
        interiorBounds = other.interiorBounds
        bodyBounds = other.bodyBounds
        extent = other.extent
        extentInParent = other.extentInParent
        containsBackdrop = other.containsBackdrop
        containsBlend = other.containsBlend
        partCount = other.partCount
    }

    private func copy(_ other: Layer) {
        box = other.box
        id = other.id
        transform = other.transform
        anchor = other.anchor
        degrees = other.degrees
        projection = other.projection
        opacity = other.opacity
        fill = other.fill
        border = other.border
        shadows = other.shadows
        innerShadows = other.innerShadows
        glass = other.glass
        blur = other.blur
        backdropBlur = other.backdropBlur
        filter = other.filter
        backdropSaturation = other.backdropSaturation
        blend = other.blend
        isIsolated = other.isIsolated
        isScattered = other.isScattered
        drawsOnlyShadows = other.drawsOnlyShadows
        dim = other.dim
        clips = other.clips
        content = other.content
        mask = other.mask
        maskMode = other.maskMode
        children = other.children
    }

    /// True if the layer's output is blurred or colour-filtered.
    package var isFiltered: Bool { blur > 0 || filter != ColorFilter() }

    /// Recomputes the bounds and the other derived properties. The children must already be committed.
    package func commit() {
        var inside = Rect.nothing
        var parts = (fill == nil ? 0 : 1) + (border == nil ? 0 : 1) + (dim > 0 ? 1 : 0) + 2 * innerShadows.count
        let fillsBox = parts > 0 || glass != nil
        if let content {
            inside = content.bounds(in: box)
            parts = parts + content.partCount
        }
        containsBackdrop = hasBackdrop
        containsBlend = if case .tree(let tree, _) = content { tree.blendsWithBackdrop } else { false }
        for child in children {
            containsBlend = containsBlend || child.blendsWithBackdrop
            inside = inside.union(child.extentInParent)
            containsBackdrop = containsBackdrop || child.containsBackdrop
        }
        partCount = hasBackdrop ? 2 : blur > 0 ? 1 : parts + children.count + 2 * shadows.count
        interiorBounds = inside
        bodyBounds = clips ? inside.intersection(box.rect) : inside
        if fillsBox { bodyBounds = bodyBounds.union(box.rect) }
        var drawnBounds = bodyBounds
        for shadow in shadows {
            let margin = Self.blurExtentInSigmas * shadow.radius + max(shadow.spread, 0)
            drawnBounds = drawnBounds.union(bodyBounds.moved(by: shadow.offset).grown(by: margin))
        }
        drawnBounds = drawnBounds.grown(by: Self.blurExtentInSigmas * blur)
        if hasBackdrop { drawnBounds = drawnBounds.union(box.rect) }
        if let mask, maskMode == .alpha || maskMode == .luminance {
            drawnBounds = drawnBounds.intersection(mask.extentInParent)
        }
        extent = drawnBounds
        commitPlacement()
    }

    /// Recomputes only `extentInParent`. This is enough if only `transform`, `projection` or `opacity` has changed.
    package func commitPlacement() {
        extentInParent = opacity > 0 ? projection?.apply(to: extent) ?? transform.apply(to: extent) : .nothing
    }
}
