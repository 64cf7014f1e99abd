import LaminaGraphics

/// A positioned glyph of Lottie text. Its origin and advance are in ems.
struct Letter: Sendable {
    enum Source: Sendable {
        case glyph(Glyph)
        /// Outlines that are embedded in the Lottie file, at a font size of 100.
        case shapes(ShapeGroup)
    }

    let source: Source
    var origin: Point
    var advance: Double
    var isSpace: Bool
    var line: Int = 0
}

/// A Lottie file's fonts. Text uses the embedded outlines if they cover it, and otherwise the installed family of the
/// same name.
final class LottieFontRegistry {
    private let media: any MediaLibrary
    private var fonts: [String: LottieValue] = [:]
    private var characters: [[String]: LottieValue] = [:]
    private var shapes: [[String]: ShapeGroup] = [:]

    init(document: LottieValue, media: any MediaLibrary) {
        self.media = media
        for font in document["fonts"]["list"].items { fonts[font["fName"].text ?? ""] = font }
        for character in document["chars"].items {
            characters[["fFamily", "style", "ch"].map { character[$0].text ?? "" }] = character
        }
    }

    /// Returns the ascent of the font `name`, in ems.
    func ascent(of name: String) -> Double { (fonts[name]?["ascent"].number ?? 75) / 100 }

    /// Lays out one line of text, starting at the origin and running along the baseline.
    func letters(of text: String, font name: String, _ context: LottieParseContext) throws(FileFailure) -> [Letter] {
        let family = fonts[name]?["fFamily"].text ?? name
        let style = fonts[name]?["fStyle"].text ?? ""
        let keys = text.map { [family, style, String($0)] }
        guard keys.allSatisfy({ characters[$0] != nil || $0[2] == " " }), !characters.isEmpty else {
            return shaped(text, family: family, style: style, context)
        }
        var letters: [Letter] = []
        for key in keys {
            let character = characters[key]
            let outlines = character?["data"]["shapes"] ?? .nothing
            let group =
                if let cached = shapes[key] { cached } else {
                    try ShapeGroup(outlines, isModifiedOutside: false, depth: 1, context)
                }
            shapes[key] = group
            let start = letters.last.map { $0.origin.x + $0.advance } ?? 0
            let advance = (character?["w"].number ?? 25) / 100
            letters.append(
                Letter(source: .shapes(group), origin: Point(start, 0), advance: advance, isSpace: key[2] == " "))
        }
        return letters
    }

    private func shaped(_ text: String, family: String, style: String, _ context: LottieParseContext) -> [Letter] {
        if let other = media.substitute(forFamily: family) {
            context.noteUnsupported("the font '\(family.prefix(60))', in whose place it has '\(other)'")
        }
        let weights: KeyValuePairs = [
            "thin": 100, "extralight": 200, "light": 300, "medium": 500, "semibold": 600, "extrabold": 800, "bold": 700,
            "heavy": 800, "black": 900,
        ]
        let style = style.lowercased().filter { $0.isLetter }
        var font = Font()
        font.family = family
        font.size = 100
        font.weight = weights.first { style.hasSubstring($0.key) }?.value ?? 400
        font.isItalic = style.hasSubstring("italic") || style.hasSubstring("oblique")
        let shaped = media.shape(TextRequest(spans: [TextRequest.Span(text: text, font: font)], alignment: .left))
        let glyphs = shaped.runs.flatMap { $0.glyphs }.sorted { $0.origin.x < $1.origin.x }
        let baseline = glyphs.first?.origin.y ?? 0
        return glyphs.indices.map { index in
            let (glyph, origin) = glyphs[index]
            let end = index + 1 < glyphs.count ? glyphs[index + 1].origin.x : shaped.size.x
            return Letter(
                source: .glyph(glyph), origin: (origin - Point(0, baseline)) / 100, advance: (end - origin.x) / 100,
                isSpace: glyph.bounds.isEmpty)
        }
    }
}
