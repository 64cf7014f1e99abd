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
        let largest = request.spans.map(\.font.size).max() ?? 0
        guard largest > 1e-3 else { return ShapedText(runs: [], size: .zero) }
        let units = Self.referenceSize / largest * Double(PANGO_SCALE)
        // Pango would treat a NUL as the end of the text, so it becomes a space.
        let spans = request.spans.map { (bytes: $0.text.utf8.map { $0 == 0 ? 32 : $0 }[...], font: $0.font) }
        var lines = PangoLayoutReader(spans, width: request.width, unitsPerPoint: units, fonts: fonts).lines
        if request.lineLimit > 0, lines.count > request.lineLimit {
            let start = lines[request.lineLimit - 1].start
            let rest = Self.restOfParagraph(in: spans, from: start)
            lines[(request.lineLimit - 1)...] = PangoLayoutReader(
                rest, width: request.width, unitsPerPoint: units, fonts: fonts, ellipsizes: true, firstByte: start
            ).lines.prefix(1)
        }
        let width = lines.map(\.width).max() ?? 0
        var runs = [GlyphRun]()
        var positionedLines = [ShapedText.Line]()
        var top = 0.0
        for line in lines {
            let boxes = (line.runs.isEmpty ? [0] : line.runs.map(\.span)).map { fonts.lineBox(of: spans[$0].font) }
            let baseline = top + (boxes.map(\.above).max() ?? 0)
            let corner = Point(
                (width - line.width) * request.alignment.leftFraction(isRightToLeft: line.isRightToLeft), baseline)
            runs += line.runs.map { $0.positioned(at: corner, font: spans[$0.span].font) }
            let bottom = baseline + (boxes.map(\.below).max() ?? 0)
            let box = Rect(from: Point(corner.x, top), to: Point(corner.x + line.width, bottom))
            positionedLines.append(ShapedText.Line(start: line.start, box: box, clusters: line.clusters))
            top = bottom
        }
        return ShapedText(
            runs: runs, size: Size(width, top), isRightToLeft: lines.first?.isRightToLeft ?? false,
            lines: positionedLines)
    }

    /// Returns the spans from byte `start` up to the next line break, which is replaced by an ellipsis.
    private static func restOfParagraph(in spans: [PangoLayoutReader.Span], from start: Int) -> [PangoLayoutReader.Span]
    {
        var toSkip = start
        var reachedLineBreak = false
        return spans.map { span in
            let bytes = reachedLineBreak ? [] : span.bytes.dropFirst(toSkip)
            toSkip = max(toSkip - span.bytes.count, 0)
            guard let end = bytes.firstIndex(of: 10) else { return (bytes, span.font) }
            reachedLineBreak = true
            return (bytes[..<end] + "…".utf8, span.font)
        }
    }
}
