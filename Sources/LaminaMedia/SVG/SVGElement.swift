import CExpat
import CPango
import LaminaGraphics

/// An element of an SVG document. It is never mutated once the document has been prepared.
final class SVGElement: Hashable, @unchecked Sendable {
    enum Content {
        case element(SVGElement)
        case text([UInt8])
    }

    private static let containers: Set<String> = ["svg", "g", "a", "switch"]
    private static let renderableNames: Set<String> = containers.union([
        "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "image", "use",
    ])

    let name: String
    var attributes: [String: String]
    var contents: [Content] = []
    private(set) weak var parent: SVGElement?
    /// The element's cascaded properties, from its attributes, the style sheets and its inline style.
    var properties: [String: String] = [:]

    init(_ name: String, _ attributes: [String: String] = [:]) {
        self.name = name
        self.attributes = attributes
    }

    subscript(attribute: String) -> String? {
        get { attributes[attribute] }
        set { attributes[attribute] = newValue }
    }

    var children: [SVGElement] { contents.compactMap { if case .element(let child) = $0 { child } else { nil } } }
    var text: [UInt8] { contents.flatMap { if case .text(let bytes) = $0 { bytes } else { [UInt8]() } } }
    var ancestors: [SVGElement] { Array(sequence(first: self, next: \.parent).dropFirst()) }

    /// The children that are rendered in place, which excludes definitions and elements with `display: none`.
    var drawnChildren: [SVGElement] {
        guard Self.containers.contains(name) else { return [] }
        let drawn = children.filter { Self.renderableNames.contains($0.name) && $0.properties["display"] != "none" }
        guard name == "switch" else { return drawn }
        return drawn.first { $0["requiredExtensions"] == nil && $0["systemLanguage"]?.contains("en") != false }.map {
            [$0]
        } ?? []
    }

    /// True if the element's transform does not keep rectangles aligned with the axes.
    var isRotated: Bool {
        self["transform"].flatMap { CSSText.transform($0, box: .zero) }.map {
            abs($0.xAxis.y * $0.xAxis.x) + abs($0.yAxis.x * $0.yAxis.y) > 1e-9
        } ?? false
    }

    func append(_ child: SVGElement) {
        child.parent = self
        contents.append(.element(child))
    }

    /// Calls `body` for this element and all its descendants, in pre-order.
    func visit(_ body: (SVGElement) -> Void) {
        body(self)
        for case .element(let child) in contents { child.visit(body) }
    }

    /// Returns true if a property such as `mask` is set to a value that has an effect.
    func has(_ property: String) -> Bool {
        properties[property].map { !["none", "normal", "auto", ""].contains($0) } ?? false
    }

    /// Sets a property as `!important` inline style, so that no style sheet overrides it.
    func force(_ property: String, _ value: String) {
        properties[property] = value
        self["style"] = Self.style(self["style"], forcing: [property: value])
    }

    static func style(_ style: String?, forcing properties: [String: String]) -> String {
        ((style.map { [$0] } ?? []) + properties.sorted { $0.key < $1.key }.map { "\($0):\($1) !important" }).joined(
            separator: ";")
    }

    static func == (left: SVGElement, right: SVGElement) -> Bool { left === right }
    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// Parses an SVG file into elements with Expat, which loads no external files and limits entity expansion.
final class SVGReader {
    private static let maxDepth: Int = 300

    private var openElements: [SVGElement] = []
    private var root: SVGElement?
    private var encoding: String?
    private var isTooDeep: Bool = false

    static func root(of bytes: [UInt8]) throws(FileFailure) -> SVGElement {
        // Markup copied from a browser may begin with a blank line, which XML forbids before the declaration.
        try SVGReader().read(Array(bytes.drop { $0 == 32 || $0 == 10 || $0 == 13 }), encoding: nil)
    }

    private static func reader(_ address: UnsafeMutableRawPointer?) -> SVGReader? {
        address.map { Unmanaged<SVGReader>.fromOpaque($0).takeUnretainedValue() }
    }

    private func read(_ bytes: [UInt8], encoding forced: String?) throws(FileFailure) -> SVGElement {
        let parser = XML_ParserCreate(forced)
        defer { XML_ParserFree(parser) }
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetXmlDeclHandler(parser) { address, _, encoding, _ in
            SVGReader.reader(address)?.encoding = encoding.map { String(cString: $0) }
        }
        XML_SetStartElementHandler(parser) { address, name, pairs in
            let attributeStrings = sequence(first: pairs) { $0?.successor() }.prefix { $0?.pointee != nil }.compactMap {
                $0?.pointee.map { String(cString: $0) }
            }
            SVGReader.reader(address)?.begin(name.map { String(cString: $0) } ?? "", attributeStrings)
        }
        XML_SetEndElementHandler(parser) { address, _ in _ = SVGReader.reader(address)?.openElements.popLast() }
        XML_SetCharacterDataHandler(parser) { address, text, count in
            SVGReader.reader(address)?.openElements.last?.contents.append(
                .text(Array(UnsafeRawBufferPointer(start: text, count: Int(count)))))
        }
        let status = bytes.withUnsafeBytes {
            XML_Parse(parser, $0.bindMemory(to: CChar.self).baseAddress, Int32(clamping: $0.count), 1)
        }
        if XML_GetErrorCode(parser) == XML_ERROR_UNKNOWN_ENCODING, forced == nil,
            let text = Self.utf8(bytes, from: encoding)
        {
            return try read(text, encoding: "UTF-8")
        }
        guard status == XML_STATUS_OK else {
            throw FileFailure(
                "is a damaged SVG file: \(String(cString: XML_ErrorString(XML_GetErrorCode(parser)))), in line \(XML_GetCurrentLineNumber(parser))"
            )
        }
        guard !isTooDeep else { throw FileFailure("has elements nested more than \(Self.maxDepth) deep") }
        guard let root, root.name == "svg" else {
            throw FileFailure("is a damaged SVG file: it does not begin with <svg>")
        }
        return root
    }

    private static func utf8(_ bytes: [UInt8], from encoding: String?) -> [UInt8]? {
        var count = gsize(0)
        guard let encoding,
            let text = g_convert(
                bytes.map(CChar.init(truncatingIfNeeded:)), bytes.count, "UTF-8", encoding, nil, &count, nil)
        else { return nil }
        defer { g_free(text) }
        return Array(UnsafeRawBufferPointer(start: text, count: Int(count)))
    }

    private func begin(_ name: String, _ attributeStrings: [String]) {
        isTooDeep = isTooDeep || openElements.count >= Self.maxDepth
        let pairs = stride(from: 0, to: attributeStrings.count - 1, by: 2).map {
            (attributeStrings[$0].hasSuffix(":href") ? "href" : attributeStrings[$0], attributeStrings[$0 + 1])
        }
        // The root's namespace prefix is taken to be that of all SVG elements.
        let namespacePrefix =
            root == nil ? name.hasSuffix(":svg") ? String(name.dropLast(3)) : "" : root?[":prefix"] ?? ""
        let element = SVGElement(String(name.trimmingPrefix(namespacePrefix)), Dictionary(pairs) { first, _ in first })
        if root == nil {
            element[":prefix"] = namespacePrefix
            root = element
        }
        if !isTooDeep { openElements.last?.append(element) }
        openElements.append(element)
    }
}
