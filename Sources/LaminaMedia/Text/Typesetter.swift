import CPango
import LaminaGraphics
import LaminaSystem

/// Shapes text and breaks it into lines with Pango.
///
/// All text is set at one large size with no hinting, and scaled. So a line is as wide at any scale, and a glyph's
/// outline is fetched once for all sizes.
final class Typesetter {
    /// Fontconfig's list of fonts belongs to the whole process. Nothing is loaded until text is first shaped.
    static let shared: Lock<Typesetter> = Lock(Typesetter())

    private static let referenceSize: Double = 64

    private lazy var fonts: FontSet = FontSet()
    private var shaped: Cache<TextRequest, ShapedText> = Cache(budget: 1_000_000)
    private var files: FontFiles = FontFiles()

    /// Returns the family name by which a file's fonts can be asked for.
    func addFont(_ bytes: [UInt8], from path: String) -> String? {
        guard let (family, isNew) = files.add(bytes, from: path) else { return nil }
        if isNew { fonts = FontSet() }
        return family
    }

    func substitute(forFamily family: String) -> String? { fonts.substitute(forFamily: family) }
    func axes(ofFamily family: String) -> [String] { fonts.axes(ofFamily: family).keys.sorted() }

    /// Gives `body` the HarfBuzz font of a family. It returns nil if the family is not installed.
    func withFont<Result>(ofFamily family: String, _ body: (OpaquePointer?) -> Result) -> Result? {
        guard fonts.substitute(forFamily: family) == nil else { return nil }
        var font = Font()
        font.family = family
        return fonts.withPrimary(of: font) { body(pango_font_get_hb_font($0)) }
    }

    func shape(_ request: TextRequest) -> ShapedText {
        if let known = shaped.find(request) { return known }
        let text = set(request)
        shaped.keep(text, for: request, cost: text.runs.reduce(32) { $0 + $1.glyphs.count })
        return text
    }

    private func set(_ request: TextRequest) -> ShapedText {
        let largest = request.spans.map(\.font.size).max() ?? 0
        guard largest > 1e-3 else { return ShapedText(runs: [], size: .zero) }
        let units = Self.referenceSize / largest * Double(PANGO_SCALE)
        // Pango takes a NUL for the end of the text.
        let spans = request.spans.map { (bytes: $0.text.utf8.map { $0 == 0 ? 32 : $0 }[...], font: $0.font) }
        var lines = Paragraphs(spans, width: request.width, unitsPerPoint: units, fonts: fonts).lines
        if request.lineLimit > 0, lines.count > request.lineLimit {
            let start = lines[request.lineLimit - 1].start
            let rest = Self.restOfParagraph(in: spans, from: start)
            lines[(request.lineLimit - 1)...] = Paragraphs(
                rest, width: request.width, unitsPerPoint: units, fonts: fonts, isCutShort: true, firstByte: start
            ).lines.prefix(1)
        }
        let width = lines.map(\.width).max() ?? 0
        var runs = [GlyphRun]()
        var placed = [ShapedText.Line]()
        var top = 0.0
        for line in lines {
            let boxes = (line.runs.isEmpty ? [0] : line.runs.map(\.span)).map { fonts.lineBox(of: spans[$0].font) }
            let baseline = top + (boxes.map(\.above).max() ?? 0)
            let corner = Point(
                (width - line.width) * request.alignment.share(isRightToLeft: line.isRightToLeft), baseline)
            runs += line.runs.map { $0.placed(at: corner, font: spans[$0.span].font) }
            let bottom = baseline + (boxes.map(\.below).max() ?? 0)
            let box = Rect(from: Point(corner.x, top), to: Point(corner.x + line.width, bottom))
            placed.append(ShapedText.Line(start: line.start, box: box, clusters: line.clusters))
            top = bottom
        }
        return ShapedText(
            runs: runs, size: Size(width, top), isRightToLeft: lines.first?.isRightToLeft ?? false, lines: placed)
    }

    /// The spans from a byte on, up to the next line break. If there is one, an ellipsis takes its place.
    private static func restOfParagraph(in spans: [Paragraphs.Span], from start: Int) -> [Paragraphs.Span] {
        var toSkip = start
        var isOver = false
        return spans.map { span in
            let bytes = isOver ? [] : span.bytes.dropFirst(toSkip)
            toSkip = max(toSkip - span.bytes.count, 0)
            guard let end = bytes.firstIndex(of: 10) else { return (bytes, span.font) }
            isOver = true
            return (bytes[..<end] + "…".utf8, span.font)
        }
    }
}
