import LaminaGraphics
import LaminaSystem

/// A parsed SVG file. Features that browsers support and librsvg does not are rewritten into equivalents that it can
/// draw.
struct SVGDocument: Sendable {
    /// The name of the result that holds the shadow, among the primitives that replace an `feDropShadow`.
    static let dropShadowResult: String = "lamina-shadow"

    let root: SVGElement
    /// The intrinsic size in points.
    let size: Size
    /// The view box, in the root element's user units.
    let viewBox: Rect
    /// The elements by id. If an id is repeated, the first element wins.
    private(set) var elementsByID: [String: SVGElement] = [:]
    private(set) var styleSheets: [SVGElement] = []
    private(set) var warnings: [String] = []

    /// `isPrepared` is true for markup that was written from another document, and so is rewritten already.
    init(_ bytes: [UInt8], isPrepared: Bool = false) throws(FileFailure) {
        root = try SVGReader.root(of: bytes)
        let numbers = CSSText.split(root["viewBox"] ?? "", at: ", \n\t").compactMap { Double($0) }
        let box =
            numbers.count == 4 && numbers[2] > 0 && numbers[3] > 0
            ? Rect(origin: Point(numbers[..<2]), size: Size(numbers[2...])) : nil
        size = Self.size(
            width: root["width"].flatMap { CSSText.measure($0) },
            height: root["height"].flatMap { CSSText.measure($0) }, viewBoxSize: box?.size)
        guard size.min() > 1e-6, size.max() < 1e9 else { throw FileFailure("is an SVG file with no usable size") }
        viewBox = box ?? Rect(size: size)
        let cascade = SVGCascade(root)
        cascade.apply(to: root)
        (root["width"], root["height"]) = ("\(size.x)", "\(size.y)")
        root.visit { element in
            if let id = element["id"], elementsByID[id] == nil { elementsByID[id] = element }
            if element.name == "style" { styleSheets.append(element) }
        }
        guard !isPrepared else { return }
        warnings = UnsupportedSVGFeatures(in: root, atRules: cascade.atRules).warnings
        Self.limitFontSize(of: root, inherited: 16)
        applyWorkarounds(root)
    }

    /// The transform from the root's user units to points.
    var viewBoxTransform: Transform {
        let mode = root["preserveAspectRatio"] ?? ""
        let ratios = size / viewBox.size
        let scale =
            mode.contains("none") ? ratios : Size(repeating: mode.contains("slice") ? ratios.max() : ratios.min())
        let alignment = Point(
            mode.contains("xMin") ? 0 : mode.contains("xMax") ? 1 : 0.5,
            mode.contains("YMin") ? 0 : mode.contains("YMax") ? 1 : 0.5)
        let margin = (size - viewBox.size * scale) * alignment
        return Transform(scale: scale, translation: margin - viewBox.minimum * scale)
    }

    /// Returns the element that a value such as `url(#id)` refers to.
    func referent(of reference: String) -> SVGElement? {
        elementsByID[String(reference.drop { $0 != "#" }.dropFirst().prefix { !"'\")".contains($0) })]
    }

    /// Returns true if an element's clip path or mask is in `objectBoundingBox` units.
    func usesBoundingBoxUnits(_ element: SVGElement) -> Bool {
        ["clip-path", "mask"].compactMap { element.properties[$0].flatMap(referent) }.contains {
            ($0["clipPathUnits"] ?? $0["maskContentUnits"]) == "objectBoundingBox"
        }
    }

    /// Clamps font sizes to Chromium's maximum, because far larger sizes make librsvg abort the process.
    private static func limitFontSize(of element: SVGElement, inherited: Double) {
        let maxFontSize = 10_000.0
        let words = [element.properties["font"], element.properties["font-size"]].flatMap {
            CSSText.split($0 ?? "", at: " /")
        }
        let sizes = words.compactMap { word in
            CSSText.measure(word, of: inherited).map {
                word.hasSuffix("em") || word.hasSuffix("ex") ? $0 * inherited / 16 : $0
            }
        }
        if sizes.contains(where: { $0 > maxFontSize }) { element.force("font-size", "\(maxFontSize)px") }
        for child in element.children { limitFontSize(of: child, inherited: min(sizes.last ?? inherited, maxFontSize)) }
    }

    /// Resolves the intrinsic size. With neither a size nor a view box it is 300 by 150, as in a browser.
    private static func size(width: Double?, height: Double?, viewBoxSize: Size?) -> Size {
        guard let viewBoxSize else { return Size(width ?? 300, height ?? 150) }
        return Size(
            width ?? height.map { $0 * viewBoxSize.x / viewBoxSize.y } ?? viewBoxSize.x,
            height ?? width.map { $0 * viewBoxSize.y / viewBoxSize.x } ?? viewBoxSize.y)
    }

    private mutating func applyWorkarounds(_ element: SVGElement) {
        for child in element.children { applyWorkarounds(child) }
        switch element.name {
        case "filter": expandDropShadows(in: element)
        case "image", "feImage": reencodeImage(element)
        case "text", "tspan": shiftBaseline(of: element)
        default: break
        }
        if element !== root { resolveTransform(of: element) }
    }

    /// Replaces each `feDropShadow` with the equivalent basic filter primitives.
    private func expandDropShadows(in filter: SVGElement) {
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
                "feComposite": ["in2": "lamina-shape", "operator": "in", "result": Self.dropShadowResult],
                "feComposite": ["in": source, "in2": Self.dropShadowResult, "result": result],
            ]
            for (name, attributes) in steps { filter.append(SVGElement(name, shared.merging(attributes) { $1 })) }
        }
    }

    /// Re-encodes an embedded image as an sRGB PNG if necessary. librsvg reads only PNG and JPEG, trusts the data URL's
    /// media type and ignores colour profiles.
    private mutating func reencodeImage(_ image: SVGElement) {
        guard let url = image["href"], !url.hasPrefix("#") else { return }
        let head = String(decoding: url.utf8.prefix(100).prefix { $0 != UInt8(ascii: ",") }, as: UTF8.self)
        guard head.hasPrefix("data:") else {
            image["href"] = nil
            return warn("refers to '\(head)', but an SVG loads no other file: embed the picture")
        }
        guard head.hasSuffix("base64"), !head.contains("svg"),
            let bytes = [UInt8](base64: url.utf8.dropFirst(head.utf8.count + 1))
        else { return }
        let isPNG = head.contains("image/png") && PNG.recognizes(bytes) && PNG.profile(of: bytes) == nil
        let isJPEG = head.contains("image/jpeg") && JPEG.recognizes(bytes) && JPEG.profile(of: bytes) == nil
        guard !isPNG, !isJPEG else { return }
        guard let bitmap = try? ImageDecoder.raster(bytes, divisor: { _ in 1 })?.reduction.bitmap,
            let png = try? PNG.encode(bitmap, favorsSpeed: true)
        else { return warn("has an embedded picture that cannot be read") }
        image["href"] = "data:image/png;base64," + png.base64
    }

    /// Emulates `dominant-baseline` and `alignment-baseline` with `dy`, using offsets that are typical of Latin fonts.
    private func shiftBaseline(of text: SVGElement) {
        let shifts = [
            "middle": -0.27, "central": -0.35, "hanging": -0.75, "text-before-edge": -0.93, "text-after-edge": 0.23,
            "mathematical": -0.46,
        ]
        let declared = text.properties["alignment-baseline"] ?? text.properties["dominant-baseline"]
        let inherited =
            text.name == "text" ? text.ancestors.lazy.compactMap { $0.properties["dominant-baseline"] }.first : nil
        let sizes = ([text] + text.ancestors).lazy.compactMap {
            $0.properties["font-size"].flatMap { CSSText.measure($0) }
        }
        guard let shift = (declared ?? inherited).flatMap({ shifts[$0] }), !text.has("baseline-shift") else { return }
        text["dy"] = "\((text["dy"].flatMap { CSSText.measure($0) } ?? 0) - shift * (sizes.first ?? 16))"
    }

    /// Combines the CSS `transform`, `transform-origin` and `transform-box` into one matrix.
    private func resolveTransform(of element: SVGElement) {
        guard element.has("transform"), let text = element.properties["transform"],
            element.has("transform-origin") || element.has("transform-box") || text != element["transform"]
        else { return }
        let usesElementBox = element.has("transform-box") && element.properties["transform-box"] != "view-box"
        let box = usesElementBox ? localBounds(of: element) : Rect(size: viewBox.size)
        guard box.minimum.x.isFinite, let transform = CSSText.transform(text, box: box.size) else { return }
        var words = CSSText.split(element.properties["transform-origin"] ?? "0 0", at: " ,") + ["center", "center"]
        if ["top", "bottom"].contains(words[0]) || ["left", "right"].contains(words[1]) { words.swapAt(0, 1) }
        let keywordOffsets = ["left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"]
        let origin =
            box.minimum
            + Point((0..<2).map { CSSText.measure(keywordOffsets[words[$0]] ?? words[$0], of: box.size[$0]) ?? 0 })
        element["transform"] = transform.about(origin).css
        element.force("transform", transform.about(origin).css)
        // Newer versions of librsvg would otherwise apply the origin a second time.
        element.force("transform-origin", "0 0")
    }

    /// Returns an element's bounds in its own user units, before its transform.
    private func localBounds(of element: SVGElement) -> Rect {
        var excerpt = SVGSubsetWriter(of: self, showing: [element])
        excerpt.omitsTransforms = true
        return (try? SVGRenderer(excerpt.markup, size: viewBox.size).bounds.shape) ?? .nothing
    }

    private mutating func warn(_ text: String) {
        if !warnings.contains(text), warnings.count < 20 { warnings.append(text) }
    }
}
