import LaminaGraphics

/// Has librsvg draw what a layer cannot, such as text, patterns, masks and most filters. Each picture is in the user
/// units of its element, so that it can move and turn with it.
struct SVGElementPictures {
    private static let noEffects: [String: String] = SVGSplitter.noEffects.merging(["filter": "none"]) { $1 }

    /// The longer side, in pixels, of the whole document while a mask is measured. However small the mask is, librsvg
    /// draws it on a surface of that size.
    private static let maxMaskSurfaceSide: Double = 2048

    let document: SVGDocument

    private func writer(showing element: SVGElement, keeping kept: [String] = []) -> SVGSubsetWriter {
        var writer = SVGSubsetWriter(of: document, showing: [element])
        writer.omitsTransforms = true
        for ancestor in element.ancestors { writer.overrides[ancestor] = Self.noEffects }
        writer.overrides[element] = Self.noEffects.filter { !kept.contains($0.key) }
        return writer
    }

    private func renderer(_ writer: SVGSubsetWriter) -> SVGRenderer? {
        try? SVGRenderer(writer.markup, size: document.viewBox.size)
    }

    private func element(_ writer: SVGSubsetWriter, drawnBy drawn: SVGRenderer, box: Rect, window: Rect, isPhoto: Bool)
        -> DrawingElement
    {
        var extras = Picture.Extras()
        extras.window = window
        let picture = Picture(drawn, of: writer.markup, size: document.viewBox.size, extras: extras)
        var element = DrawingElement()
        element.transform = Transform(translation: box.minimum)
        element.box = RoundedBox(size: box.size)
        element.body = .picture(picture, origin: box.minimum, isPhoto: isPhoto)
        return element
    }

    /// Returns an element with its filter, but without its other effects. It is nil if it draws nothing.
    func whole(_ source: SVGElement) -> DrawingElement? {
        // A nested document needs its view box, which is left out of the element that is shown.
        let shown = source.name == "svg" ? source.wrappedInGroup() : source
        let writer = writer(showing: shown, keeping: ["filter"])
        guard let drawn = renderer(writer), case let (shape, ink) = drawn.bounds, !ink.isEmpty else { return nil }
        var isFiltered = false
        source.visit { isFiltered = isFiltered || $0.has("filter") || $0.name == "use" }
        let margin = max(ink.size.max(), document.viewBox.size.max() / 4)
        let window = isFiltered ? ink.union(drawn.paintedBounds(in: ink.grown(by: margin))) : ink.grown(by: 1)
        let isPhoto = source.name == "image" && !isFiltered
        var result = element(writer, drawnBy: drawn, box: shape.isEmpty ? ink : shape, window: window, isPhoto: isPhoto)
        result.isText = source.name == "text"
        return result
    }

    /// Returns a rounded box that is filled as `source` is. The picture has square corners, so that its radii can change.
    func fill(of source: SVGElement, style: SVGPaintReader.Style, in outline: SVGOutline) -> DrawingElement? {
        let bounds = outline.bounds
        var attributes = [
            "x": bounds.minimum.x, "y": bounds.minimum.y, "width": bounds.size.x, "height": bounds.size.y,
        ]
        .mapValues { "\($0)" }
        attributes["fill"] = style["fill"]
        attributes["fill-opacity"] = style["fill-opacity"]
        attributes["stroke"] = "none"
        let rect = SVGElement("rect", attributes)
        rect.properties = attributes
        source.parent?.append(rect)
        let writer = writer(showing: rect)
        guard let drawn = renderer(writer) else { return nil }
        var result = element(writer, drawnBy: drawn, box: bounds, window: bounds, isPhoto: true)
        result.box = outline.box
        return result
    }

    /// Returns the coverage of an element's clip path and mask, or nil if they hide all of it. `content` has the bounds
    /// of what they apply to.
    func mask(of source: SVGElement, around content: Rect) -> DrawingElement? {
        let group = source.wrappedInGroup()
        for name in ["clip-path", "mask"] {
            group[name] = source.properties[name]
            group.properties[name] = source.properties[name]
        }
        let area = content.grown(by: document.usesBoundingBoxUnits(source) ? 0 : document.viewBox.size.max() / 4)
        var writer = writer(showing: group, keeping: ["clip-path", "mask"])
        writer.replacementContent = SVGSplitter.whiteRectangle(area)
        func pixels(for region: Rect, upTo wanted: Double) -> Double {
            guard source.has("mask") else { return wanted }
            return (Self.maxMaskSurfaceSide * region.size.max() / document.viewBox.size.max()).clamped(1, wanted)
        }
        guard let drawn = renderer(writer) else { return nil }
        let window = drawn.paintedBounds(in: area, pixels: pixels(for: area, upTo: 96))
        guard !window.isEmpty else { return nil }
        let box = drawn.paintedBounds(in: window, pixels: pixels(for: window, upTo: 512), margin: 0)
        return element(writer, drawnBy: drawn, box: box.isEmpty ? window : box, window: window, isPhoto: false)
    }
}

extension SVGElement {
    /// Returns a new group that holds the element, and is the last child of its parent.
    fileprivate func wrappedInGroup() -> SVGElement {
        let group = SVGElement("g")
        parent?.append(group)
        group.append(self)
        return group
    }
}
