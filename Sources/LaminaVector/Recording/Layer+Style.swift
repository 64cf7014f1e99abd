import LaminaGraphics

extension Layer {
    /// A copy of the layer's own properties, which later frames do not change. An empty layer stands for its mask.
    var frozenStyle: Layer {
        let style = Layer(copying: self)
        style.children = []
        style.mask = mask == nil ? nil : Layer()
        if case .tree = content { style.content = nil }
        return style
    }

    /// Returns true if the layer's own properties, apart from its placement, are those of a `frozenStyle`.
    func hasStyle(_ style: Layer) -> Bool {
        guard box == style.box, fill == style.fill, border == style.border, dim == style.dim, clips == style.clips
        else { return false }
        guard shadows == style.shadows, innerShadows == style.innerShadows, drawsOnlyShadows == style.drawsOnlyShadows
        else { return false }
        guard blur == style.blur, filter == style.filter, blend == style.blend, isIsolated == style.isIsolated
        else { return false }
        guard glass == style.glass, backdropBlur == style.backdropBlur, backdropSaturation == style.backdropSaturation
        else { return false }
        return (mask == nil) == (style.mask == nil) && maskMode == style.maskMode && hasContent(style.content)
    }

    private func hasContent(_ other: Content?) -> Bool {
        switch (content, other) {
        case (nil, nil), (.tree, nil):
            true
        case (.shape(let mine), .shape(let theirs)):
            mine.path.contentHash == theirs.path.contentHash && mine.fill == theirs.fill
                && mine.fillRule == theirs.fillRule && mine.stroke?.style == theirs.stroke?.style
                && mine.stroke?.paint == theirs.stroke?.paint
        case (.image(let mine), .image(let theirs)):
            mine.picture === theirs.picture && mine.fit == theirs.fit && mine.tint == theirs.tint
                && mine.explicitFrame == theirs.explicitFrame
        case (.text(let mine), .text(let theirs)):
            mine.shaped === theirs.shaped && mine.placement == theirs.placement && mine.paints == theirs.paints
        default:
            false
        }
    }

    var shapeContent: ShapeContent? { if case .shape(let shape) = content { shape } else { nil } }
    var imageContent: ImageContent? { if case .image(let image) = content { image } else { nil } }
    var textContent: TextContent? { if case .text(let text) = content { text } else { nil } }

    /// The alpha with which the fill or an opaque picture covers the box, or nil if it is not the same everywhere.
    var coverage: Double? {
        if let image = imageContent, image.picture.isOpaque, image.fit != .contain, image.tint == nil { return 1 }
        return fill?.uniformAlpha
    }

    /// True if all that the layer draws has the shape of its box, and one alpha.
    var hasBoxSilhouette: Bool {
        guard let coverage else { return false }
        guard coverage == 1 else { return interiorBounds.isEmpty && border == nil && innerShadows.isEmpty && dim == 0 }
        return clips || !overflows || (children.isEmpty && imageContent != nil)
    }

    /// True if the content or the children may reach outside the box.
    var overflows: Bool { !interiorBounds.isEmpty && !box.conservativelyContains(interiorBounds) }
}
