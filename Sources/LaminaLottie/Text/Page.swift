import LaminaGraphics

/// What a text layer says from one keyframe on, laid out.
struct Page: Sendable {
    let start: Double
    let size: Double
    let fill: Vector?
    let stroke: Vector?
    let strokeWidth: Double
    let strokesOverFill: Bool
    /// How much of a line's width lies left of its anchor.
    let alignment: Double
    /// In sizes.
    private(set) var letters: [Letter] = []

    init(_ json: JSONValue, start: Double, fonts: FontBook, _ reading: Reading) throws(FileFailure) {
        self.start = start
        size = max(json["s"].number ?? 10, 1e-3)
        fill = Vector(json["fc"])
        stroke = Vector(json["sc"])
        strokeWidth = json["sw"].number ?? 0
        strokesOverFill = json["of"].isTrue
        alignment = [1: 1, 2: 0.5, 4: 1, 5: 0.5][json["j"].integer ?? 0] ?? 0
        let written = json["t"].text ?? ""
        guard written.utf8.count <= Limits.textLength else {
            throw FileFailure("has text of more than the limit of \(Limits.textLength.grouped) bytes")
        }
        let text = json["ca"].integer == 1 ? written.uppercased() : written
        let font = json["f"].text ?? ""
        let tracking = (json["tr"].number ?? 0) / 1000
        let box = json["sz"].point / size
        var corner = Point(0, -(json["ls"].number ?? 0) / size)
        if box.x > 0 { corner += json["ps"].point / size + Point(box.x * alignment, fonts.ascent(of: font)) }
        let lineHeight = (json["lh"].number ?? 1.2 * size) / size
        var line = 0
        for paragraph in text.split(omittingEmptySubsequences: false, whereSeparator: { $0.isNewline || $0 == "\u{3}" })
        {
            func shaped(_ text: Substring) throws(FileFailure) -> (letters: [Letter], width: Double) {
                var row = try fonts.letters(of: String(text), font: font, reading)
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
                    letter.origin += corner + Point(-width * alignment, Double(line) * lineHeight)
                    letter.line = line
                    letters.append(letter)
                }
                line += 1
            }
        }
    }

    /// Words are measured and broken before a line is shaped, as shaping turns right-to-left text around.
    private static func lines(of text: Substring, width: Double, measure: (Substring) throws(FileFailure) -> Double)
        throws(FileFailure) -> [Substring]
    {
        let space = try measure("n n") - measure("nn")
        var lines: [Substring] = []
        var (start, end, used) = (text.startIndex, text.startIndex, 0.0)
        for word in text.split(separator: " ") {
            let whole = try measure(word)
            // A word that no line holds breaks anywhere, as does text with no spaces.
            for piece in whole <= width ? [word] : word.indices.map({ word[$0...$0] }) {
                let gap = Double(text[end..<piece.startIndex].count) * space
                let own = whole <= width ? whole : try measure(piece)
                if used > 0, used + gap + own > width {
                    lines.append(text[start..<end])
                    (start, used) = (piece.startIndex, -gap)
                }
                (end, used) = (piece.endIndex, used + gap + own)
            }
        }
        return lines + [text[start..<end]]
    }
}
