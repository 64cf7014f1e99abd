/// What a layer shows between its fill and its children.
package indirect enum Content {
    case shape(ShapeContent)
    case image(ImageContent)
    case text(TextContent)
    /// Layers that are not the scene's own, in this layer's points.
    case tree(Layer)

    var partCount: Int {
        if case .tree = self { return 2 }
        guard case .shape(let shape) = self else { return 1 }
        return (shape.fill == nil ? 0 : 1) + (shape.stroke == nil ? 0 : 1)
    }

    func bounds(in box: RoundedBox) -> Rect {
        switch self {
        case .shape(let shape): shape.path.bounds.grown(by: shape.stroke?.style.reach ?? 0)
        case .image: box.rect
        case .tree(let layer): layer.extentInParent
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

    /// For a slice of a drawing: where the whole drawing lies. It takes the place of `fit`.
    package var place: Rect?

    package init(picture: Picture, fit: Fit, tint: PremultipliedColor?) {
        self.picture = picture
        self.fit = fit
        self.tint = tint
    }

    /// Where the whole picture lies in a box of this size.
    package func frame(in size: Size) -> Rect { place ?? fit.frame(of: picture.size, in: size) }
}

extension ImageContent.Fit {
    /// Where something of its own size lies in a box.
    package func frame(of own: Size, in size: Size) -> Rect {
        let ratios = size / own
        let shown = self == .stretch ? size : own * (self == .cover ? ratios.max() : ratios.min())
        return Rect(origin: (size - shown) / 2, size: shown)
    }
}

package struct TextContent: Sendable {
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
