import LaminaGraphics

/// Turns an SVG drawing into a tree of paths, for the exports that are vectors themselves. librsvg draws it into
/// Cairo's SVG surface, which leaves only a few kinds of element to read.
struct SVGShapeReader {
    /// The drawing has something that a layer tree does not, such as a filter, a pattern or a picture.
    private struct Unsupported: Error {}

    /// The presentation properties that an element has or inherits.
    private typealias Style = [String: String]

    /// The longer side at which the drawing is written. Cairo rounds coordinates to a 256th of a unit.
    private static let side: Double = 2048

    private var elementsByID: [String: SVGElement] = [:]

    /// Returns the shapes that lie in `area`, in the drawing's points, or nil if it is not made of shapes alone.
    static func layer(of markup: SVGSubsetWriter.Markup, drawnBy renderer: SVGRenderer, in area: Rect) -> Layer? {
        // Cairo would take long to write these as pictures.
        let rasterized = ["<filter", "<image", "<mask", "<pattern"]
        guard !rasterized.contains(where: { markup.tail.firstRange(of: Array($0.utf8)) != nil }) else { return nil }
        // FreeType rejects very large glyphs, so a small text is enlarged no more than its whole drawing would be.
        let hasText = markup.tail.firstRange(of: Array("<text".utf8)) != nil
        let zoom = side / max(area.size.max(), hasText ? renderer.size.max() : 0)
        guard let bytes = renderer.simplified(area: area, zoom: zoom), let root = try? SVGReader.root(of: bytes) else {
            return nil
        }
        var reader = SVGShapeReader()
        root.visit { element in
            // Cairo 1.16 writes properties as a style, and later versions as attributes.
            element.properties = element.attributes
            for (name, value, _) in CSSText.declarations(in: element["style"] ?? "") {
                element.properties[name] = value
            }
            if let id = element["id"] { reader.elementsByID[id] = element }
        }
        guard let layer = try? reader.group(root.children, style: [:]) else { return nil }
        layer.transform = Transform(scale: Size(repeating: 1 / zoom), translation: area.minimum)
        layer.commit()
        return layer
    }

    private func group(_ elements: [SVGElement], style: Style) throws(Unsupported) -> Layer {
        let group = Layer()
        for (index, element) in elements.enumerated() where element.name != "defs" {
            let child = try layer(of: element, inheriting: style)
            child.id = LayerID.root.copy(at: index)
            group.children.append(child)
        }
        group.commit()
        return group
    }

    private func layer(of element: SVGElement, inheriting inherited: Style) throws(Unsupported) -> Layer {
        guard !element.has("filter"), !element.has("comp-op"), !element.has("mix-blend-mode") else {
            throw Unsupported()
        }
        let style = inherited.merging(
            element.properties.filter { $0.key.hasPrefix("fill") || $0.key.hasPrefix("stroke") }
        ) { $1 }
        let layer: Layer
        switch element.name {
        case "g", "symbol":
            layer = try group(element.children, style: style)
        case "use":
            let target = try self.layer(of: referent(element["href"]), inheriting: style)
            target.transform = Transform(translation: Self.point(element, "x", "y")) * target.transform
            target.commitPlacement()
            layer = Layer()
            layer.children = [target]
        case "path", "rect":
            layer = try shape(Self.path(of: element), style: style)
        default:
            throw Unsupported()
        }
        layer.transform = Self.transform(element["transform"])
        layer.opacity = Self.number(element.properties["opacity"]) ?? 1
        if element.has("clip-path") { layer.mask = try clip(referent(element.properties["clip-path"])) }
        if element.has("mask") { layer.opacity *= try alpha(ofMask: referent(element.properties["mask"])) }
        layer.commit()
        return layer
    }

    private func referent(_ reference: String?) throws(Unsupported) -> SVGElement {
        let id = (reference ?? "").drop { $0 != "#" }.dropFirst().prefix { $0 != ")" }
        guard let element = elementsByID[String(id)] else { throw Unsupported() }
        return element
    }

    private func clip(_ element: SVGElement) throws(Unsupported) -> Layer {
        guard element.children.count == 1, let outline = element.children.first else { throw Unsupported() }
        return try shape(Self.path(of: outline), style: ["fill-rule": outline.properties["clip-rule"] ?? ""])
    }

    /// Cairo writes a group's opacity as a mask that is one even rectangle.
    private func alpha(ofMask mask: SVGElement) throws(Unsupported) -> Double {
        var leaves: [SVGElement] = []
        mask.visit { if $0.children.isEmpty { leaves.append($0) } }
        guard leaves.count == 1, leaves[0].name == "rect", leaves[0].properties["fill"]?.hasPrefix("url") != true else {
            throw Unsupported()
        }
        return Self.number(leaves[0].properties["fill-opacity"]) ?? 1
    }

    private static func path(of element: SVGElement) throws(Unsupported) -> Path {
        guard element.name == "rect" else {
            guard let data = element["d"], !data.trimmed.isEmpty else { return Path(contours: []) }
            guard let path = try? Path.parse(data) else { throw Unsupported() }
            return path
        }
        let corners = Rect(origin: point(element, "x", "y"), size: point(element, "width", "height")).corners
        var builder = PathBuilder()
        builder.move(to: corners[0])
        for corner in corners.dropFirst() { builder.line(to: corner) }
        builder.close()
        return builder.finish()
    }

    private func shape(_ path: Path, style: Style) throws(Unsupported) -> Layer {
        let layer = Layer()
        let rule: FillRule = style["fill-rule"] == "evenodd" ? .evenodd : .nonzero
        if let (paint, space) = try paint(style["fill"] ?? "black", opacity: style["fill-opacity"]) {
            layer.children.append(
                Self.layer(path, in: space) { ShapeContent(path: $0, fill: paint, fillRule: rule, stroke: nil) })
        }
        if let (paint, space) = try paint(style["stroke"] ?? "none", opacity: style["stroke-opacity"]) {
            // A stroke would change its width in the coordinates of a stretched gradient.
            guard space == .identity else { throw Unsupported() }
            let stroke = (SVGPaintReader.stroke(in: style), paint)
            layer.children.append(
                Self.layer(path, in: space) { ShapeContent(path: $0, fill: nil, fillRule: .nonzero, stroke: stroke) })
            layer.children.last?.id = LayerID.root.part("stroke")
        }
        layer.commit()
        return layer
    }

    /// Returns a layer that draws a path in the coordinates of its paint.
    private static func layer(_ path: Path, in space: Transform, _ content: (Path) -> ShapeContent) -> Layer {
        let inverse = space.inverse
        let contours = path.contours.map { contour in
            Path.Contour(curves: contour.curves.map { $0.mapped(by: inverse.apply(to:)) }, isClosed: contour.isClosed)
        }
        let layer = Layer()
        // A gradient is stretched over the box, so a unit box leaves it in the path's coordinates.
        layer.box = RoundedBox(size: .one)
        layer.transform = space
        layer.content = .shape(content(Path(contours: contours)))
        layer.commit()
        return layer
    }

    /// Returns a paint, and the transform from the coordinates in which it is defined to the path's.
    private func paint(_ text: String, opacity: String?) throws(Unsupported) -> (Paint, Transform)? {
        guard text != "none" else { return nil }
        guard text.hasPrefix("url") else { return (.color(try Self.color(text, opacity: opacity)), .identity) }
        let element = try referent(text)
        let space = Self.transform(element["gradientTransform"])
        let stops = try Self.stops(of: element)
        guard !stops.isEmpty, space.isInvertible, element["spreadMethod"] ?? "pad" == "pad",
            Self.number(opacity) ?? 1 == 1
        else { throw Unsupported() }
        switch element.name {
        case "linearGradient":
            let ends = (Self.point(element, "x1", "y1"), Self.point(element, "x2", "y2"))
            guard let (from, to) = space.applyToGradient(from: ends.0, to: ends.1) else { throw Unsupported() }
            return (.gradient(Gradient(kind: .linear, stops: stops, from: from, to: to)), .identity)
        case "radialGradient":
            let center = Self.point(element, "cx", "cy")
            guard let radius = Self.number(element["r"]), radius > 0 else { throw Unsupported() }
            // In coordinates of about the drawing's own size, the path needs no more decimals than its neighbours.
            let zoom = space.maxScale
            var gradient = Gradient(kind: .radial, stops: stops, from: center * zoom, to: (center + radius) * zoom)
            gradient.focus = (Self.point(element, "fx", "fy") - center) / radius
            guard gradient.focus.length < 0.99 else { throw Unsupported() }
            return (.gradient(gradient), space * Transform(scale: Size(repeating: 1 / zoom)))
        default:
            throw Unsupported()
        }
    }

    private static func stops(of gradient: SVGElement) throws(Unsupported) -> [Gradient.Stop] {
        let stops = try gradient.children.map { element throws(Unsupported) in
            let hue = try color(element.properties["stop-color"] ?? "black", opacity: nil)
            return (number(element["offset"]) ?? 0, hue, number(element.properties["stop-opacity"]) ?? 1)
        }
        return Gradient.Stop.premultiplying(stops)
    }

    /// Cairo writes every colour as `rgb()` with percentages.
    private static func color(_ text: String, opacity: String?) throws(Unsupported) -> PremultipliedColor {
        let arguments = text == "black" ? "0,0,0" : CSSText.calls(in: Array(text.utf8)).first?.arguments ?? ""
        let levels = CSSText.split(arguments, at: ", ").compactMap { number($0) }
        guard levels.count == 3 else { throw Unsupported() }
        return PremultipliedColor(levels[0], levels[1], levels[2], 1) * (number(opacity) ?? 1)
    }

    private static func number(_ text: String?) -> Double? { text.flatMap { CSSText.measure($0, of: 1) } }

    private static func point(_ element: SVGElement, _ x: String, _ y: String) -> Point {
        Point(number(element[x]) ?? 0, number(element[y]) ?? 0)
    }

    private static func transform(_ text: String?) -> Transform {
        text.flatMap { CSSText.transform($0, box: .zero) } ?? .identity
    }
}
