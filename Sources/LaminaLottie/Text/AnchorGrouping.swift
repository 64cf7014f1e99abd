import LaminaGraphics

/// Determines the anchor point about which a text animator scales and rotates each letter.
struct AnchorGrouping: Sendable {
    private enum Unit: Int { case letter = 1, word, line, all }

    /// The height of a group as a fraction of the font size, as lottie-web defines it.
    private static let groupHeight: Double = 1.2 * 0.714

    private let unit: Unit
    /// The anchor's offset from the middle of the group's baseline, in percent of half the group's width and of its
    /// height.
    private let alignment: Animated<Vector>

    init(_ json: LottieValue, _ context: LottieParseContext) {
        unit = Unit(rawValue: json["g"].integer ?? 1) ?? .letter
        alignment = context.number(json["a"])
    }

    /// Returns each letter's anchor relative to the letter's origin, in ems.
    func anchors(of letters: [Letter], at frame: Double) -> [Point] {
        let alignment = alignment.point(at: frame) / 100
        return groups(of: letters).flatMap { group in
            let box = group.reduce(Rect.nothing) { $0.including($1.origin).including($1.origin + Point($1.advance, 0)) }
            let anchor = box.center + alignment * Point(box.size.x / 2, Self.groupHeight)
            return group.map { anchor - $0.origin }
        }
    }

    private func groups(of letters: [Letter]) -> [ArraySlice<Letter>] {
        let starts = letters.indices.filter { $0 == 0 || separates(letters[$0 - 1], from: letters[$0]) }
        return zip(starts, starts.dropFirst() + [letters.count]).map { letters[$0..<$1] }
    }

    private func separates(_ letter: Letter, from next: Letter) -> Bool {
        switch unit {
        case .letter: true
        case .word: letter.line != next.line || letter.isSpace || next.isSpace
        case .line: letter.line != next.line
        case .all: false
        }
    }
}
