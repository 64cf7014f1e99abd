import LaminaGraphics
import LaminaSystem

/// An SVG file as elements, with what browsers draw and librsvg does not rewritten as what it does.
struct SVGDocument: Sendable {
    let root: SVGElement
    /// In points.
    let size: Size
    /// In the root's own units.
    let viewBox: Rect
    /// Of several with one id, the first.
    private(set) var elementsByID: [String: SVGElement] = [:]
    private(set) var styleSheets: [SVGElement] = []
    private(set) var warnings: [String] = []

    init(_ bytes: [UInt8]) throws(FileFailure) {
        root = try SVGReader.root(of: bytes)
        let numbers = CSSText.split(root["viewBox"] ?? "", at: ", \n\t").compactMap { Double($0) }
        let box =
            numbers.count == 4 && numbers[2] > 0 && numbers[3] > 0
            ? Rect(origin: Point(numbers[..<2]), size: Size(numbers[2...])) : nil
        size = Self.size(
            width: root["width"].flatMap { CSSText.measure($0) },
            height: root["height"].flatMap { CSSText.measure($0) }, shape: box?.size)
        guard size.min() > 1e-6, size.max() < 1e9 else { throw FileFailure("is an SVG file with no usable size") }
        viewBox = box ?? Rect(size: size)
        let cascade = SVGCascade(root)
        cascade.apply(to: root)
        (root["width"], root["height"]) = ("\(size.x)", "\(size.y)")
        root.visit { element in
            if let id = element["id"], elementsByID[id] == nil { elementsByID[id] = element }
            if element.name == "style" { styleSheets.append(element) }
        }
        warnings = SVGGaps(in: root, atRules: cascade.atRules).warnings
        Self.limitFontSize(of: root, inherited: 16)
        mend(root)
    }

    /// To what Chromium allows. Far beyond that, librsvg ends the program.
    private static func limitFontSize(of element: SVGElement, inherited: Double) {
        let largest = 10_000.0
        let words = [element.properties["font"], element.properties["font-size"]].flatMap {
            CSSText.split($0 ?? "", at: " /")
        }
        let sizes = words.compactMap { word in
            CSSText.measure(word, of: inherited).map {
                word.hasSuffix("em") || word.hasSuffix("ex") ? $0 * inherited / 16 : $0
            }
        }
        if sizes.contains(where: { $0 > largest }) { element.force("font-size", "\(largest)px") }
        for child in element.children { limitFontSize(of: child, inherited: min(sizes.last ?? inherited, largest)) }
    }

    /// With neither a size nor a view box, a browser gives it 300 by 150.
    private static func size(width: Double?, height: Double?, shape: Size?) -> Size {
        guard let shape else { return Size(width ?? 300, height ?? 150) }
        return Size(
            width ?? height.map { $0 * shape.x / shape.y } ?? shape.x,
            height ?? width.map { $0 * shape.y / shape.x } ?? shape.y)
    }

    private mutating func mend(_ element: SVGElement) {
        for child in element.children { mend(child) }
        switch element.name {
        case "filter": spellOutDropShadows(in: element)
        case "image", "feImage": embedAgain(element)
        case "text", "tspan": shiftBaseline(of: element)
        default: break
        }
        if element !== root { settleTransform(of: element) }
    }

    private func spellOutDropShadows(in filter: SVGElement) {
        let primitives = filter.children.filter { $0.name.hasPrefix("fe") }
        guard primitives.contains(where: { $0.name == "feDropShadow" }) else { return }
        filter.contents = []
        var last = "SourceGraphic"
        for (index, primitive) in primitives.enumerated() {
            let result = primitive["result"] ?? "lamina-\(index)"
            defer { last = result }
            primitive["result"] = result
            guard primitive.name == "feDropShadow" else {
                filter.append(primitive)
                continue
            }
            let source = primitive["in"] ?? last
            let shared = primitive.attributes.filter {
                !["in", "result", "id", "dx", "dy", "stdDeviation"].contains($0.key)
            }
            let steps: KeyValuePairs<String, [String: String]> = [
                "feGaussianBlur": ["in": source, "stdDeviation": primitive["stdDeviation"] ?? "2"],
                "feOffset": ["dx": primitive["dx"] ?? "2", "dy": primitive["dy"] ?? "2", "result": "lamina-shape"],
                "feFlood": [
                    "flood-color": primitive.properties["flood-color"] ?? "black",
                    "flood-opacity": primitive.properties["flood-opacity"] ?? "1",
                ],
                "feComposite": ["in2": "lamina-shape", "operator": "in", "result": "lamina-shadow"],
                "feComposite": ["in": source, "in2": "lamina-shadow", "result": result],
            ]
            for (name, attributes) in steps { filter.append(SVGElement(name, shared.merging(attributes) { $1 })) }
        }
    }

    /// librsvg reads PNG and JPEG, by the type that the address claims, and knows no colour profile.
    private mutating func embedAgain(_ image: SVGElement) {
        guard let address = image["href"], !address.hasPrefix("#") else { return }
        let head = String(decoding: address.utf8.prefix(100).prefix { $0 != UInt8(ascii: ",") }, as: UTF8.self)
        guard head.hasPrefix("data:") else {
            image["href"] = nil
            return warn("refers to '\(head)', but an SVG loads no other file: embed the picture")
        }
        guard head.hasSuffix("base64"), !head.contains("svg"),
            let bytes = [UInt8](base64: address.utf8.dropFirst(head.utf8.count + 1))
        else { return }
        let isPNG = head.contains("image/png") && PNG.recognizes(bytes) && PNG.profile(of: bytes) == nil
        let isJPEG = head.contains("image/jpeg") && JPEG.recognizes(bytes) && JPEG.profile(of: bytes) == nil
        guard !isPNG, !isJPEG else { return }
        guard let bitmap = try? ImageDecoder.raster(bytes, divisor: { _ in 1 })?.reduction.bitmap,
            let png = try? PNG.encode(bitmap, isHasty: true)
        else { return warn("has an embedded picture that cannot be read") }
        image["href"] = "data:image/png;base64," + png.base64
    }

    /// By what is usual among Latin fonts.
    private func shiftBaseline(of text: SVGElement) {
        let shifts = [
            "middle": -0.27, "central": -0.35, "hanging": -0.75, "text-before-edge": -0.93, "text-after-edge": 0.23,
            "mathematical": -0.46,
        ]
        let own = text.properties["alignment-baseline"] ?? text.properties["dominant-baseline"]
        let inherited =
            text.name == "text" ? text.ancestors.lazy.compactMap { $0.properties["dominant-baseline"] }.first : nil
        let sizes = ([text] + text.ancestors).lazy.compactMap {
            $0.properties["font-size"].flatMap { CSSText.measure($0) }
        }
        guard let shift = (own ?? inherited).flatMap({ shifts[$0] }), !text.has("baseline-shift") else { return }
        text["dy"] = "\((text["dy"].flatMap { CSSText.measure($0) } ?? 0) - shift * (sizes.first ?? 16))"
    }

    /// Makes one matrix of CSS's `transform`, its origin and its box.
    private func settleTransform(of element: SVGElement) {
        guard element.has("transform"), let text = element.properties["transform"],
            element.has("transform-origin") || element.has("transform-box") || text != element["transform"]
        else { return }
        let isOwnBox = element.has("transform-box") && element.properties["transform-box"] != "view-box"
        let box = isOwnBox ? ownBounds(of: element) : Rect(size: viewBox.size)
        guard box.minimum.x.isFinite, let transform = CSSText.transform(text, box: box.size) else { return }
        var words = CSSText.split(element.properties["transform-origin"] ?? "0 0", at: " ,") + ["center", "center"]
        if ["top", "bottom"].contains(words[0]) || ["left", "right"].contains(words[1]) { words.swapAt(0, 1) }
        let shares = ["left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"]
        let origin =
            box.minimum + Point((0..<2).map { CSSText.measure(shares[words[$0]] ?? words[$0], of: box.size[$0]) ?? 0 })
        element["transform"] = transform.about(origin).css
        element.force("transform", transform.about(origin).css)
        // Newer versions of librsvg would apply it again.
        element.force("transform-origin", "0 0")
    }

    /// In its own units, before its transform.
    private func ownBounds(of element: SVGElement) -> Rect {
        var excerpt = SVGExcerpt(of: self, showing: [element])
        excerpt.isUntransformed = true
        return (try? SVGRendering(excerpt.markup, size: viewBox.size).bounds.shape) ?? .nothing
    }

    private mutating func warn(_ text: String) {
        if !warnings.contains(text), warnings.count < 20 { warnings.append(text) }
    }
}
