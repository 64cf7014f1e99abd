import LaminaGraphics

/// Reads the fills and strokes that a layer can draw itself: colours and linear gradients.
struct SVGPaintReader {
    /// The paint is something else, such as a pattern.
    struct Unsupported: Error {}

    /// The presentation properties that an element has or inherits.
    typealias Style = [String: String]

    private let document: SVGDocument
    private var colors: [String: PremultipliedColor] = [:]

    init(of document: SVGDocument) { self.document = document }

    /// Returns the style of an element whose parent has the style `outer`.
    static func style(of element: SVGElement, inside outer: Style) -> Style {
        let prefixes = ["fill", "stroke", "marker", "paint-order", "visibility", "color"]
        let own = element.properties.filter { name, value in
            value != "inherit" && prefixes.contains(where: name.hasPrefix)
        }
        return outer.merging(own) { $1 }
    }

    /// Returns a shape's `fill` or `stroke`, or nil if it has none. A gradient is stretched over `bounds`.
    mutating func paint(_ property: String, in style: Style, over bounds: Rect) throws(Unsupported) -> Paint? {
        let text = style[property] ?? (property == "fill" ? "black" : "none")
        guard text != "none" else { return nil }
        let alpha = (Self.number(style[property + "-opacity"]) ?? 1).clamped(0, 1)
        guard text.hasPrefix("url") else { return .color(color(text, in: style) * alpha) }
        guard let element = document.referent(of: text), element.name == "linearGradient", element["href"] == nil,
            element["spreadMethod"] ?? "pad" == "pad", !bounds.isEmpty
        else { throw Unsupported() }
        let stops = element.children.filter { $0.name == "stop" }.map { stop in
            let given = color(stop.properties["stop-color"] ?? "black", in: style)
            let opacity = given.w * (Self.number(stop.properties["stop-opacity"]) ?? 1) * alpha
            return (Self.number(stop["offset"]) ?? 0, given / max(given.w, 1e-6), opacity)
        }
        guard !stops.isEmpty else { throw Unsupported() }
        let (from, to) = try axis(of: element, over: bounds)
        return .gradient(Gradient(kind: .linear, stops: Gradient.Stop.premultiplying(stops), from: from, to: to))
    }

    /// Returns the start and the end of a linear gradient, in fractions of `bounds`.
    private func axis(of gradient: SVGElement, over bounds: Rect) throws(Unsupported) -> (Point, Point) {
        let isAbsolute = gradient["gradientUnits"] == "userSpaceOnUse"
        let base = isAbsolute ? document.viewBox.size : .one
        func point(_ x: String, _ y: String, defaultX: Double) -> Point {
            Point(
                gradient[x].flatMap { CSSText.measure($0, of: base.x) } ?? defaultX,
                gradient[y].flatMap { CSSText.measure($0, of: base.y) } ?? 0)
        }
        let toBox = isAbsolute ? Transform(scale: bounds.size, translation: bounds.minimum).inverse : .identity
        let space = toBox * (gradient["gradientTransform"].flatMap { CSSText.transform($0, box: .zero) } ?? .identity)
        let ends = (point("x1", "y1", defaultX: 0), point("x2", "y2", defaultX: base.x))
        guard space.isInvertible, let axis = space.applyToGradient(from: ends.0, to: ends.1) else {
            throw Unsupported()
        }
        return axis
    }

    static func stroke(in style: Style) -> StrokeStyle {
        var stroke = StrokeStyle()
        stroke.width = number(style["stroke-width"]) ?? 1
        stroke.cap = StrokeStyle.Cap(rawValue: style["stroke-linecap"] ?? "") ?? .butt
        stroke.join = StrokeStyle.Join(rawValue: style["stroke-linejoin"] ?? "") ?? .miter
        stroke.miterLimit = number(style["stroke-miterlimit"]) ?? 4
        stroke.dash = CSSText.split(style["stroke-dasharray"] ?? "", at: ", ").compactMap { number($0) }
        stroke.dashOffset = number(style["stroke-dashoffset"]) ?? 0
        return stroke
    }

    /// Returns a colour in any of CSS's spellings. librsvg knows them all, so it is asked to draw one pixel.
    mutating func color(_ spelling: String, in style: Style) -> PremultipliedColor {
        let text = spelling.lowercased() == "currentcolor" ? style["color"] ?? "black" : spelling
        if let known = colors[text] { return known }
        let escaped = text.replacing("&", by: "&amp;").replacing("<", by: "&lt;").replacing("'", by: "&apos;")
        var markup = SVGSubsetWriter.Markup()
        markup.head = Array(
            "<svg xmlns='http://www.w3.org/2000/svg'><rect width='1' height='1' fill='\(escaped)'/></svg>".utf8)
        let bitmap = (try? SVGRenderer(markup, size: .one))?.draw(size: .one, area: PixelRect(width: 1, height: 1))
        let pixel = bitmap?.elements.first
        let color = PremultipliedColor((0..<4).map { Double((pixel ?? 0) >> (8 * $0) & 255) / 255 })
        colors[text] = color
        return color
    }

    static func number(_ text: String?) -> Double? { text.flatMap { CSSText.measure($0, of: 1) } }
}

extension Transform {
    /// Returns the axis of a linear gradient after this transform, or nil if it has no length. The lines of equal colour
    /// are transformed, and the direction across them follows.
    func applyToGradient(from: Point, to: Point) -> (from: Point, to: Point)? {
        let span = to - from
        let across = Point(span.dot(inverse.xAxis), span.dot(inverse.yAxis)) / span.dot(span)
        guard across.length.isNormal else { return nil }
        return (apply(to: from), apply(to: from) + across / across.dot(across))
    }
}

extension Gradient.Stop {
    /// SVG mixes straight colours and Lamina premultiplied ones, so stops are added where both hue and alpha change.
    static func premultiplying(_ stops: [(position: Double, hue: PremultipliedColor, alpha: Double)]) -> [Self] {
        zip(stops.prefix(1) + stops, stops).flatMap { from, to in
            let count = from.hue == to.hue || from.alpha == to.alpha ? 1 : 6
            return (1...count).map { step in
                let fraction = Double(step) / Double(count)
                let hue = from.hue + (to.hue - from.hue) * fraction
                let alpha = from.alpha + (to.alpha - from.alpha) * fraction
                return Self(position: from.position + (to.position - from.position) * fraction, color: hue * alpha)
            }
        }
    }
}
