import LaminaGraphics
import LaminaSystem

/// A loaded SVG file, whose named elements can be split out as separate slices.
final class SVG: SplittableSVG {
    let partNames: [String]
    private let document: SVGDocument
    private let elementsByName: [String: SVGElement]
    /// Caches slices by part names, because every reload of the scene asks for the same ones.
    private let sliceCache: Lock<Cache<[String], SVGSlices>> = Lock(Cache(budget: 16))

    /// Returns true for markup in UTF-8 or UTF-16, and for gzip data such as `.svgz`.
    static func recognizes(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: [0x1F, 0x8B]) || bytes.first { $0 > 32 && $0 < 128 } == UInt8(ascii: "<")
    }

    static func decode(_ bytes: [UInt8]) throws(FileFailure) -> Picture {
        guard let text = bytes.first == 0x1F ? bytes[...].inflated(limit: ImageDecoder.maxFileBytes) : bytes else {
            throw FileFailure("is a damaged SVG file, or over the limit of \(ImageDecoder.maxFileBytes >> 20) MB")
        }
        let document = try SVGDocument(text)
        let markup = SVGSubsetWriter(of: document, showing: [document.root]).markup
        var extras = Picture.Extras()
        extras.splittableSVG = SVG(document)
        extras.warnings = document.warnings
        return Picture(try SVGRenderer(markup, size: document.size), of: markup, size: document.size, extras: extras)
    }

    private init(_ document: SVGDocument) {
        func drawn(in element: SVGElement) -> [SVGElement] { element.drawnChildren.flatMap { [$0] + drawn(in: $0) } }
        let elements = drawn(in: document.root)
        let ids = elements.compactMap { element in element["id"].map { ($0, element) } }
        // Illustrator, Inkscape and Affinity store a layer's display name in an attribute beside its id.
        let labels = elements.compactMap { element in
            (element["data-name"] ?? element["inkscape:label"] ?? element["serif:id"]).map { ($0, element) }
        }
        var seen: Set<String> = []
        self.document = document
        elementsByName = Dictionary(ids + ids.map { (Self.repairingUTF8($0), $1) } + labels) { first, _ in first }
        partNames = ids.map { Self.repairingUTF8($0.0) }.filter { seen.insert($0).inserted }
    }

    /// Repairs an id from Figma, which writes each UTF-8 byte of a name as a separate character.
    static func repairingUTF8(_ id: String) -> String {
        let bytes = id.unicodeScalars.compactMap { UInt8(exactly: $0.value) }
        return bytes.count == id.unicodeScalars.count ? String(validating: bytes, as: UTF8.self) ?? id : id
    }

    func hasPart(named name: String) -> Bool { elementsByName[name] != nil }

    func cut(out names: [String]) -> SVGSlices {
        if let cached = sliceCache.withLock({ $0.find(names) }) { return cached }
        let parts = Dictionary(names.compactMap { name in elementsByName[name].map { ($0, name) } }) { first, _ in first
        }
        let slices = SVGSplitter.split(document, parts: parts)
        sliceCache.withLock { $0.insert(slices, for: names) }
        return slices
    }
}

extension Picture {
    /// Creates a vector picture. `rendering` is `markup` rendered with black as its `currentColor`.
    convenience init(_ rendering: SVGRenderer, of markup: SVGSubsetWriter.Markup, size: Size, extras: Extras) {
        let probeArea = PixelRect(width: 32, height: 32)
        let isOpaque = extras.window == nil && rendering.draw(size: probeArea.rect.size, area: probeArea).isOpaque
        let area = extras.window?.grown(by: 1) ?? Rect(size: size)
        var extras = extras
        extras.isTooLargeToMatch = markup.isTooLargeToMatch
        var allExtras = extras
        allExtras.shapes = { SVGShapeReader.layer(of: markup, drawnBy: rendering, in: area) }
        allExtras.elements = SVGElementReader.lazyElements(of: markup, color: .black)
        if markup.usesCurrentColor {
            let variants = RecoloredPictureCache()
            allExtras.recolored = { [extras] color in
                variants.picture(named: color.hex) {
                    let colored = (try? SVGRenderer(markup, size: size, color: color)) ?? rendering
                    var coloredExtras = extras
                    coloredExtras.shapes = { SVGShapeReader.layer(of: markup, drawnBy: colored, in: area) }
                    coloredExtras.elements = SVGElementReader.lazyElements(of: markup, color: color)
                    return Picture(
                        source: .drawing(colored.draw), size: size, isOpaque: isOpaque, extras: coloredExtras)
                }
            }
        }
        self.init(source: .drawing(rendering.draw), size: size, isOpaque: isOpaque, extras: allExtras)
    }
}
