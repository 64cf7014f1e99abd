import LaminaGraphics
import LaminaSystem

/// An SVG file: its picture, and the parts that can be cut out of it.
final class SVG: Artwork {
    let partNames: [String]
    private let document: SVGDocument
    private let elementsByName: [String: SVGElement]
    /// A save of the scene asks for the same cut again.
    private let cuts: Lock<Cache<[String], ArtworkCut>> = Lock(Cache(budget: 16))

    /// Markup in UTF-8 or UTF-16, or gzip as in `.svgz`.
    static func recognizes(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: [0x1F, 0x8B]) || bytes.first { $0 > 32 && $0 < 128 } == UInt8(ascii: "<")
    }

    static func decode(_ bytes: [UInt8]) throws(FileFailure) -> Picture {
        guard let text = bytes.first == 0x1F ? bytes[...].inflated(limit: ImageDecoder.fileLimit) : bytes else {
            throw FileFailure("is a damaged SVG file, or over the limit of \(ImageDecoder.fileLimit >> 20) MB")
        }
        let document = try SVGDocument(text)
        let markup = SVGExcerpt(of: document, showing: [document.root]).markup
        var extras = Picture.Extras()
        extras.artwork = SVG(document)
        extras.warnings = document.warnings
        return Picture(try SVGRendering(markup, size: document.size), of: markup, size: document.size, extras: extras)
    }

    private init(_ document: SVGDocument) {
        func drawn(in element: SVGElement) -> [SVGElement] { element.drawnChildren.flatMap { [$0] + drawn(in: $0) } }
        let elements = drawn(in: document.root)
        let ids = elements.compactMap { element in element["id"].map { ($0, element) } }
        // Illustrator, Inkscape and Affinity note a layer's own name beside its id.
        let labels = elements.compactMap { element in
            (element["data-name"] ?? element["inkscape:label"] ?? element["serif:id"]).map { ($0, element) }
        }
        var seen: Set<String> = []
        self.document = document
        elementsByName = Dictionary(ids + ids.map { (Self.readable($0), $1) } + labels) { first, _ in first }
        partNames = ids.map { Self.readable($0.0) }.filter { seen.insert($0).inserted }
    }

    /// Figma writes each byte of a name's UTF-8 as a character.
    private static func readable(_ id: String) -> String {
        let bytes = id.unicodeScalars.compactMap { UInt8(exactly: $0.value) }
        return bytes.count == id.unicodeScalars.count ? String(validating: bytes, as: UTF8.self) ?? id : id
    }

    func hasPart(named name: String) -> Bool { elementsByName[name] != nil }

    func cut(out names: [String]) -> ArtworkCut {
        if let known = cuts.withLock({ $0.find(names) }) { return known }
        let parts = Dictionary(names.compactMap { name in elementsByName[name].map { ($0, name) } }) { first, _ in first
        }
        let cut = SVGCutter.cut(document, parts: parts)
        cuts.withLock { $0.keep(cut, for: names) }
        return cut
    }
}

extension Picture {
    /// `rendering` is that of the markup in black.
    convenience init(_ rendering: SVGRendering, of markup: SVGExcerpt.Markup, size: Size, extras: Extras) {
        let small = PixelRect(width: 32, height: 32)
        let isOpaque = extras.window == nil && rendering.draw(size: small.rect.size, area: small).isOpaque
        var all = extras
        if markup.takesColor {
            let variants = PictureVariants()
            all.recolored = { color in
                variants.picture(named: color.hex) {
                    let colored = (try? SVGRendering(markup, size: size, color: color)) ?? rendering
                    return Picture(source: .drawing(colored.draw), size: size, isOpaque: isOpaque, extras: extras)
                }
            }
        }
        self.init(source: .drawing(rendering.draw), size: size, isOpaque: isOpaque, extras: all)
    }
}
