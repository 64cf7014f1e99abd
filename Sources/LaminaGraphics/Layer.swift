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
    package var shadow: Shadow?
    package var innerShadow: Shadow?
    package var blur: Double = 0
    package var backdropBlur: Double = 0
    package var saturation: Double = 1
    package var backdropSaturation: Double = 1
    package var blend: BlendMode = .normal
    /// Whether the blend modes inside it see only one another, and not what lies behind it.
    package var isIsolated: Bool = false
    package var dim: Double = 0
    package var clips: Bool = false
    package var content: Content?
    package var mask: Layer?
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

    /// How many things it draws that could overlap. Anything but a plain part counts for two.
    package private(set) var partCount: Int = 0

    /// Beyond this many σ a Gaussian rounds to nothing.
    package static var blurReach: Double { 3 }

    package init() {}

    package var hasBackdrop: Bool { backdropBlur > 0 || backdropSaturation != 1 }

    /// Works out the extents again.
    package func commit() {
        var inside = Rect.nothing
        var parts = (fill == nil ? 0 : 1) + (border == nil ? 0 : 1) + (dim > 0 ? 1 : 0) + (innerShadow == nil ? 0 : 2)
        let fillsBox = parts > 0
        if let content { (inside, parts) = (content.bounds(in: box), parts + content.partCount) }
        containsBackdrop = hasBackdrop
        for child in children {
            inside = inside.union(child.extentInParent)
            containsBackdrop = containsBackdrop || child.containsBackdrop
        }
        partCount = hasBackdrop ? 2 : blur > 0 ? 1 : parts + children.count + (shadow == nil ? 0 : 2)
        interior = inside
        body = clips ? inside.intersection(box.rect) : inside
        if fillsBox { body = body.union(box.rect) }
        var reach = body
        if let shadow { reach = reach.union(body.moved(by: shadow.offset).grown(by: Self.blurReach * shadow.radius)) }
        reach = reach.grown(by: Self.blurReach * blur)
        if hasBackdrop { reach = reach.union(box.rect) }
        if let mask { reach = reach.intersection(mask.extentInParent) }
        extent = reach
        commitPlacement()
    }

    /// Enough if only `transform`, `projection` or `opacity` has changed.
    package func commitPlacement() {
        extentInParent = opacity > 0 ? projection?.apply(to: extent) ?? transform.apply(to: extent) : .nothing
    }
}

/// What a layer shows between its fill and its children.
package indirect enum Content {
    case shape(ShapeContent)
    case image(ImageContent)
    case text(TextContent)

    fileprivate var partCount: Int {
        guard case .shape(let shape) = self else { return 1 }
        return (shape.fill == nil ? 0 : 1) + (shape.stroke == nil ? 0 : 1)
    }

    fileprivate func bounds(in box: RoundedBox) -> Rect {
        switch self {
        case .shape(let shape): shape.path.bounds.grown(by: shape.stroke?.style.reach ?? 0)
        case .image: box.rect
        case .text(let text): text.placement.apply(to: text.shaped.inkBounds)
        }
    }
}

package struct ShapeContent {
    package var path: Path
    package var fill: Paint?
    package var fillRule: FillRule
    package var stroke: (style: StrokeStyle, paint: Paint)?

    package init(path: Path, fill: Paint?, fillRule: FillRule, stroke: (style: StrokeStyle, paint: Paint)?) {
        self.path = path
        self.fill = fill
        self.fillRule = fillRule
        self.stroke = stroke
    }
}

package struct ImageContent {
    package enum Fit: String, CaseIterable, Sendable { case cover, contain, stretch }

    package var picture: Picture
    package var fit: Fit
    /// Replaces the picture's colours, and keeps its alpha.
    package var tint: PremultipliedColor?

    package init(picture: Picture, fit: Fit, tint: PremultipliedColor?) {
        self.picture = picture
        self.fit = fit
        self.tint = tint
    }

    /// Where the whole picture lies in a box of this size.
    package func frame(in size: Size) -> Rect {
        let ratios = size / picture.size
        let shown = fit == .stretch ? size : picture.size * (fit == .cover ? ratios.max() : ratios.min())
        return Rect(origin: (size - shown) / 2, size: shown)
    }
}

package struct TextContent {
    package var shaped: ShapedText
    /// From the text's points to the layer's.
    package var placement: Transform
    /// One for each span.
    package var paints: [Paint]

    package init(shaped: ShapedText, placement: Transform, paints: [Paint]) {
        self.shaped = shaped
        self.placement = placement
        self.paints = paints
    }
}

/// A whole picture to draw.
package struct Stage {
    package var root: Layer
    package var background: PremultipliedColor
    /// From the root's parent's points to pixels.
    package var transform: Transform
    package var width: Int
    package var height: Int

    package init(root: Layer, background: PremultipliedColor, transform: Transform, width: Int, height: Int) {
        self.root = root
        self.background = background
        self.transform = transform
        self.width = width
        self.height = height
    }
}
