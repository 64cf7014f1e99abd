import CPango
import LaminaGraphics
import LaminaSystem

/// Shapes text and breaks it into lines with Pango. All text is shaped at one large size without hinting and then
/// scaled, so a line's width is proportional at every scale and a glyph's outline is fetched once for all sizes.
final class Typesetter {
    /// The single instance, since Fontconfig's font list is global to the process. Nothing is loaded until text is
    /// first shaped.
    static let shared: Lock<Typesetter> = Lock(Typesetter())

    private static let referenceSize: Double = 64

    private lazy var fonts: FontSet = FontSet()
    private var cache: Cache<TextRequest, ShapedText> = Cache(budget: 1_000_000)
    private var files: FontFiles = FontFiles()

    /// Registers a font file and returns the family name that selects it, or nil if it is not a font.
    func addFont(_ bytes: [UInt8], from path: String) -> String? {
        guard let (family, isNew) = files.add(bytes, from: path) else { return nil }
        if isNew { fonts = FontSet() }
        return family
    }

    func substitute(forFamily family: String) -> String? { fonts.substitute(forFamily: family) }
    func axes(ofFamily family: String) -> [String] { fonts.axes(ofFamily: family).keys.sorted() }

    /// Calls `body` with a family's HarfBuzz font. Returns nil if the family is not installed.
    func withFont<Result>(ofFamily family: String, _ body: (OpaquePointer?) -> Result) -> Result? {
        guard fonts.substitute(forFamily: family) == nil else { return nil }
        var font = Font()
        font.family = family
        return fonts.withPrimaryFont(of: font) { body(pango_font_get_hb_font($0)) }
    }

    func shape(_ request: TextRequest) -> ShapedText {
        if let cached = cache.find(request) { return cached }
        let text = typeset(request)
        cache.insert(text, for: request, cost: text.runs.reduce(32) { $0 + $1.glyphs.count })
        return text
    }

    private func typeset(_ request: TextRequest) -> ShapedText {
        let units = Self.referenceSize / (request.spans.map(\.font.size).max() ?? 0) * Double(PANGO_SCALE)
        return ShapedText.layOut(request, extent: fonts.lineExtent) { spans, ellipsizes, firstByte in
            PangoLayoutReader(
                spans, width: request.width, unitsPerPoint: units, fonts: fonts, ellipsizes: ellipsizes,
                firstByte: firstByte
            ).lines
        }
    }
}
