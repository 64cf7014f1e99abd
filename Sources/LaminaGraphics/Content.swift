/// The content that a layer draws above its fill and below its children.
package indirect enum Content {
    case shape(ShapeContent)
    case image(ImageContent)
    case text(TextContent)
    /// A layer tree that is not declared in the scene, such as a Lottie frame. It is placed in this layer's
    /// coordinates. `name` is its file, as the scene names it.
    case tree(Layer, name: String)

    /// The content's contribution to `Layer.partCount`.
    var partCount: Int {
        if case .tree = self { return 2 }
        guard case .shape(let shape) = self else { return 1 }
        return (shape.fill == nil ? 0 : 1) + (shape.stroke == nil ? 0 : 1)
    }

    func bounds(in box: RoundedBox) -> Rect {
        switch self {
        case .shape(let shape): shape.path.bounds.grown(by: shape.stroke?.style.maxOutset ?? 0)
        case .image: box.rect
        case .tree(let layer, _): layer.extentInParent
        case .text(let text): text.placement.apply(to: text.shaped.inkBounds)
        }
    }
}

/// A path with an optional fill and an optional stroke.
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

/// A picture and the way it is fitted into a layer's box.
package struct ImageContent {
    package enum Fit: String, CaseIterable, Sendable { case cover, contain, stretch }

    package var picture: Picture
    /// The picture's file, as the scene names it. It is empty for a picture that has no file of its own.
    package var name: String = ""
    package var fit: Fit
    /// A colour that replaces the picture's colours and keeps its alpha.
    package var tint: PremultipliedColor?

    /// The frame of the whole SVG in the layer's coordinates, if the picture is a slice of one. It overrides `fit`.
    package var explicitFrame: Rect?

    package init(picture: Picture, name: String = "", fit: Fit, tint: PremultipliedColor?) {
        self.name = name
        self.picture = picture
        self.fit = fit
        self.tint = tint
    }

    /// Returns the frame of the whole picture in a box of this size.
    package func frame(in size: Size) -> Rect { explicitFrame ?? fit.frame(of: picture.size, in: size) }
}

extension ImageContent.Fit {
    /// Returns the frame of content with the given natural size, fitted and centred in a box of `size`.
    package func frame(of naturalSize: Size, in size: Size) -> Rect {
        let ratios = size / naturalSize
        let fittedSize = self == .stretch ? size : naturalSize * (self == .cover ? ratios.max() : ratios.min())
        return Rect(origin: (size - fittedSize) / 2, size: fittedSize)
    }
}

/// Shaped text with its position and paints.
package struct TextContent: Sendable {
    package var shaped: ShapedText
    /// The transform from the text's coordinates to the layer's.
    package var placement: Transform
    /// The paint of each span.
    package var paints: [Paint]

    package init(shaped: ShapedText, placement: Transform, paints: [Paint]) {
        self.shaped = shaped
        self.placement = placement
        self.paints = paints
    }
}
