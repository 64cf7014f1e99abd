/// One layer of the tree that is drawn: what is on show, with no time and no expression left in it.
///
/// Whoever builds the tree keeps it from frame to frame, and calls `commit()` on each layer that changed and on
/// those around it, innermost first.
package final class Layer {
    package var box: RoundedBox = RoundedBox(size: .zero)
    /// From this layer's points to its parent's.
    package var transform: Transform = .identity
    /// Takes the place of `transform` on a layer that is seen in perspective.
    package var projection: Projection?
    package var opacity: Double = 1
    package var fill: Paint?
    package var border: Border?
    /// The first is on top.
    package var shadows: [Shadow] = []
    package var innerShadows: [Shadow] = []
    package var glass: Glass?
    package var blur: Double = 0
    package var backdropBlur: Double = 0
    package var filter: ColorFilter = ColorFilter()
    package var backdropSaturation: Double = 1
    package var blend: BlendMode = .normal
    /// Whether the blend modes inside it see only one another, and not what lies behind it.
    package var isIsolated: Bool = false
    /// Whether its children lie about at random, so that there are no seams between them to look for.
    package var isScattered: Bool = false
    /// Whether it draws its shadows and nothing else.
    package var drawsOnlyShadows: Bool = false
    /// The layer of the stage's tree that this one is a temporary part of.
    package var original: Layer?
    package var dim: Double = 0
    package var clips: Bool = false
    package var content: Content?
    package var mask: Layer?
    package var maskMode: MaskMode = .alpha
    /// Back to front.
    package var children: [Layer] = []

    /// Around the content and the children before any clip, in this layer's points.
    package private(set) var interior: Rect = .nothing
    /// Around all that casts the shadow, in this layer's points.
    package private(set) var body: Rect = .nothing
    /// Around all that the layer draws, in its own points.
    package private(set) var extent: Rect = .nothing
    /// The same in the parent's points.
    package private(set) var extentInParent: Rect = .nothing
    /// Whether this layer or one inside it reads what lies behind it.
    package private(set) var containsBackdrop: Bool = false

    /// Whether a layer inside it blends with what lies behind this one.
    package private(set) var containsBlend: Bool = false
    /// How many things it draws that could overlap. Anything but a plain part counts for two.
    package private(set) var partCount: Int = 0

    /// Beyond this many σ a Gaussian rounds to nothing.
    package static var blurReach: Double { 3 }

    package init() {}

    package var hasBackdrop: Bool { backdropBlur > 0 || backdropSaturation != 1 || glass != nil }

    /// Whether it, or a layer inside it, blends with what lies behind it.
    package var blendsWithBackdrop: Bool { blend != .normal || (containsBlend && !isIsolated) }

    /// For a layer with no more than one.
    package var shadow: Shadow? {
        get { shadows.first }
        set { shadows = newValue.map { [$0] } ?? [] }
    }
    /// It has the same children and the same mask, and has yet to be committed.
    package init(copying other: Layer) { copy(other) }

    /// Becomes the same as one that has been committed.
    package func take(from other: Layer) {
        copy(other)
        interior = other.interior
        body = other.body
        extent = other.extent
        extentInParent = other.extentInParent
        containsBackdrop = other.containsBackdrop
        containsBlend = other.containsBlend
        partCount = other.partCount
    }

    private func copy(_ other: Layer) {
        box = other.box
        transform = other.transform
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

    /// Whether all that it draws is blurred or recoloured afterwards.
    package var isFiltered: Bool { blur > 0 || filter != ColorFilter() }

    /// Works out the extents again.
    package func commit() {
        var inside = Rect.nothing
        var parts = (fill == nil ? 0 : 1) + (border == nil ? 0 : 1) + (dim > 0 ? 1 : 0) + 2 * innerShadows.count
        let fillsBox = parts > 0 || glass != nil
        if let content {
            inside = content.bounds(in: box)
            parts = parts + content.partCount
        }
        containsBackdrop = hasBackdrop
        containsBlend = if case .tree(let tree) = content { tree.blendsWithBackdrop } else { false }
        for child in children {
            containsBlend = containsBlend || child.blendsWithBackdrop
            inside = inside.union(child.extentInParent)
            containsBackdrop = containsBackdrop || child.containsBackdrop
        }
        partCount = hasBackdrop ? 2 : blur > 0 ? 1 : parts + children.count + 2 * shadows.count
        interior = inside
        body = clips ? inside.intersection(box.rect) : inside
        if fillsBox { body = body.union(box.rect) }
        var reach = body
        for shadow in shadows {
            let margin = Self.blurReach * shadow.radius + max(shadow.spread, 0)
            reach = reach.union(body.moved(by: shadow.offset).grown(by: margin))
        }
        reach = reach.grown(by: Self.blurReach * blur)
        if hasBackdrop { reach = reach.union(box.rect) }
        if let mask, maskMode == .alpha || maskMode == .luminance { reach = reach.intersection(mask.extentInParent) }
        extent = reach
        commitPlacement()
    }

    /// Enough if only `transform`, `projection` or `opacity` has changed.
    package func commitPlacement() {
        extentInParent = opacity > 0 ? projection?.apply(to: extent) ?? transform.apply(to: extent) : .nothing
    }
}
