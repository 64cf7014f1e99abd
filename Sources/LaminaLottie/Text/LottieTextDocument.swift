import LaminaGraphics

/// A laid-out Lottie text document: the text and style that a text layer shows from one keyframe on.
struct LottieTextDocument: Sendable {
    /// The frame from which this document applies.
    let start: Double
    let size: Double
    let fill: Vector?
    let stroke: Vector?
    let strokeWidth: Double
    let strokesOverFill: Bool
    /// The fraction of a line's width that lies to the left of its anchor: 0 for left, 0.5 for centre and 1 for right
    /// alignment.
    let alignment: Double
    /// The positioned letters, in ems.
    private(set) var letters: [Letter] = []

    /// Takes each field from the first of `documents` that has it, because a theme may override only the text.
    init(_ documents: [LottieValue], start: Double, fonts: LottieFontRegistry, _ context: LottieParseContext)
        throws(FileFailure)
    {
        func field(_ key: String) -> LottieValue { documents.lazy.map { $0[key] }.first { $0.exists } ?? .nothing }
        self.start = start
        size = max(field("s").number ?? 10, 1e-3)
        fill = Vector(field("fc"))
        stroke = Vector(field("sc"))
        strokeWidth = field("sw").number ?? 0
        strokesOverFill = field("of").isTrue
        alignment = [1: 1, 2: 0.5, 4: 1, 5: 0.5][field("j").integer ?? 0] ?? 0
        let rawText = field("t").text ?? ""
        guard rawText.utf8.count <= Limits.textLength else {
            throw FileFailure("has text of more than the limit of \(Limits.textLength.grouped) bytes")
        }
        let text = field("ca").integer == 1 ? rawText.uppercased() : rawText
        let font = field("f").text ?? ""
        let tracking = (field("tr").number ?? 0) / 1000
        let box = field("sz").point / size
        var corner = Point(0, -(field("ls").number ?? 0) / size)
        if box.x > 0 { corner += field("ps").point / size + Point(box.x * alignment, fonts.ascent(of: font)) }
        let lineHeight = (field("lh").number ?? 1.2 * size) / size
        var line = 0
        for paragraph in text.split(omittingEmptySubsequences: false, whereSeparator: { $0.isNewline || $0 == "\u{3}" })
        {
            func shaped(_ text: Substring) throws(FileFailure) -> (letters: [Letter], width: Double) {
                var row = try fonts.letters(of: String(text), font: font, context)
                for index in row.indices { row[index].origin.x += Double(index) * tracking }
                return (row, row.map { $0.origin.x + $0.advance }.max() ?? 0)
            }
            var rows = [paragraph]
            if box.x > 0 {
                rows = try Self.lines(of: paragraph, width: box.x) { word throws(FileFailure) in
                    try shaped(word).width + tracking
                }
            }
            for text in rows {
                let (row, width) = try shaped(text)
                for var letter in row {
                    // lottie-web places every line after the first one point lower.
                    let drop = Double(line) * lineHeight + (line > 0 ? 1 / size : 0)
                    letter.origin += corner + Point(-width * alignment, drop)
                    letter.line = line
                    letters.append(letter)
                }
                line += 1
            }
        }
    }

    /// Wraps `text` to `width`. Lines are broken before they are shaped, because shaping reorders right-to-left text.
    private static func lines(of text: Substring, width: Double, measure: (Substring) throws(FileFailure) -> Double)
        throws(FileFailure) -> [Substring]
    {
        // A file may embed only the glyphs that it shows, so the space is measured between two of those.
        let letter = text.first { $0 != " " }.map(String.init) ?? ""
        let space = try measure("\(letter) \(letter)") - measure("\(letter)\(letter)")
        var lines: [Substring] = []
        var (start, end, used) = (text.startIndex, text.startIndex, 0.0)
        for word in text.split(separator: " ") {
            let wordWidth = try measure(word)
            // A word that is wider than a line may break anywhere, as may text without spaces.
            for segment in wordWidth <= width ? [word] : word.indices.map({ word[$0...$0] }) {
                let gap = Double(text[end..<segment.startIndex].count) * space
                let segmentWidth = wordWidth <= width ? wordWidth : try measure(segment)
                if used > 0, used + gap + segmentWidth > width {
                    lines.append(text[start..<end])
                    (start, used) = (segment.startIndex, -gap)
                }
                (end, used) = (segment.endIndex, used + gap + segmentWidth)
            }
        }
        return lines + [text[start..<end]]
    }
}
