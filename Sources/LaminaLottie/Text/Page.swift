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
            var rest = try fonts.letters(of: String(paragraph), font: font, reading)[...]
            for index in rest.indices { rest[index].origin.x += Double(index) * tracking }
            repeat {
                let row = Self.firstLine(of: rest, width: box.x > 0 ? box.x : .infinity)
                rest = rest.dropFirst(row.count)
                let left = row.first?.origin.x ?? 0
                let right = row.last { !$0.isSpace || rest.isEmpty }.map { $0.origin.x + $0.advance } ?? left
                for var letter in row {
                    letter.origin += corner + Point(-left - (right - left) * alignment, Double(line) * lineHeight)
                    letter.line = line
                    letters.append(letter)
                }
                line += 1
            } while !rest.isEmpty
        }
    }

    /// It ends after a space if it can.
    private static func firstLine(of letters: ArraySlice<Letter>, width: Double) -> ArraySlice<Letter> {
        let limit = (letters.first?.origin.x ?? 0) + width
        guard let over = letters.dropFirst().firstIndex(where: { !$0.isSpace && $0.origin.x + $0.advance > limit })
        else {
            return letters
        }
        return letters[..<(letters[..<over].lastIndex(where: \.isSpace).map { $0 + 1 } ?? over)]
    }
}
