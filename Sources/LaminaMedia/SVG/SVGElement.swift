import CExpat
import CPango
import LaminaGraphics

/// An element of an SVG file. Nothing changes it once its document is prepared.
final class SVGElement: Hashable, @unchecked Sendable {
    enum Content {
        case element(SVGElement)
        case text([UInt8])
    }

    private static let containers: Set<String> = ["svg", "g", "a", "switch"]
    private static let drawn: Set<String> = containers.union([
        "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "image", "use",
    ])

    let name: String
    var attributes: [String: String]
    var contents: [Content] = []
    private(set) weak var parent: SVGElement?
    /// What its attributes, the style sheets and its own style come to.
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

    /// Those that are drawn where they stand, unlike definitions.
    var drawnChildren: [SVGElement] {
        guard Self.containers.contains(name) else { return [] }
        let drawn = children.filter { Self.drawn.contains($0.name) && $0.properties["display"] != "none" }
        guard name == "switch" else { return drawn }
        return drawn.first { $0["requiredExtensions"] == nil && $0["systemLanguage"]?.contains("en") != false }.map {
            [$0]
        } ?? []
    }

    var isTurned: Bool {
        self["transform"].flatMap { CSSText.transform($0, box: .zero) }.map {
            abs($0.xAxis.y * $0.xAxis.x) + abs($0.yAxis.x * $0.yAxis.y) > 1e-9
        } ?? false
    }

    func append(_ child: SVGElement) {
        child.parent = self
        contents.append(.element(child))
    }

    /// Visits it and all inside it, each before its children.
    func visit(_ body: (SVGElement) -> Void) {
        body(self)
        for case .element(let child) in contents { child.visit(body) }
    }

    /// Whether a property such as `mask` is in effect.
    func has(_ property: String) -> Bool {
        properties[property].map { !["none", "normal", "auto", ""].contains($0) } ?? false
    }

    /// Gives it a property that no style sheet overrules.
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

/// Builds the elements of a file, through Expat, which loads no other file and bounds what entities expand to.
final class SVGReader {
    private static let deepest: Int = 300

    private var open: [SVGElement] = []
    private var root: SVGElement?
    private var encoding: String?
    private var isTooDeep: Bool = false

    static func root(of bytes: [UInt8]) throws(FileFailure) -> SVGElement {
        // A browser's markup may begin with a blank line, which XML forbids before its declaration.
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
            let words = sequence(first: pairs) { $0?.successor() }.prefix { $0?.pointee != nil }.compactMap {
                $0?.pointee.map { String(cString: $0) }
            }
            SVGReader.reader(address)?.begin(name.map { String(cString: $0) } ?? "", words)
        }
        XML_SetEndElementHandler(parser) { address, _ in _ = SVGReader.reader(address)?.open.popLast() }
        XML_SetCharacterDataHandler(parser) { address, text, count in
            SVGReader.reader(address)?.open.last?.contents.append(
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
        guard !isTooDeep else { throw FileFailure("has elements nested more than \(Self.deepest) deep") }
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

    private func begin(_ name: String, _ words: [String]) {
        isTooDeep = isTooDeep || open.count >= Self.deepest
        let pairs = stride(from: 0, to: words.count - 1, by: 2).map {
            (words[$0].hasSuffix(":href") ? "href" : words[$0], words[$0 + 1])
        }
        // The root's prefix is that of SVG's own elements.
        let own = root == nil ? name.hasSuffix(":svg") ? String(name.dropLast(3)) : "" : root?[":prefix"] ?? ""
        let element = SVGElement(String(name.trimmingPrefix(own)), Dictionary(pairs) { first, _ in first })
        if root == nil {
            element[":prefix"] = own
            root = element
        }
        if !isTooDeep { open.last?.append(element) }
        open.append(element)
    }
}
