import LaminaGraphics

extension PreparedFace {
    /// A cluster with the character that it begins with.
    package typealias Shaped = (cluster: PreparedCluster, character: Character)

    /// The most characters of a word that the browser is asked to draw at once.
    private static var maxDrawnLength: Int { 24 }

    /// Splits a text into its words and its white space, of which each character stands alone.
    package static func words(of text: String) -> [Substring] {
        var words: [Substring] = []
        var rest = text[...]
        while let first = rest.first {
            let word = first.isWhitespace ? rest.prefix(1) : rest.prefix { !$0.isWhitespace }
            words.append(word)
            rest = rest[word.endIndex...]
        }
        return words
    }

    /// Shapes a text, in logical order. `draw` supplies whatever the face lacks.
    package func shape(_ text: String, draw: (Substring) -> PreparedCluster) -> [Shaped] {
        var shaped: [Shaped] = []
        /// The last cluster's character, if it is one that pairs apply to.
        var previous: Unicode.Scalar?
        var spaceAdvance: Double?
        for word in Self.words(of: text) {
            for piece in pieces(of: word) {
                let start = shaped.count
                var rest = piece
                for cluster in clusters[Array(piece.utf8)] ?? [draw(piece)] {
                    shaped.append((cluster, rest.first ?? " "))
                    rest = Substring(rest.utf8.dropFirst(cluster.byteCount))
                }
                let isSingle = shaped.count == start + 1 && piece.unicodeScalars.count == 1
                let scalar = isSingle ? piece.unicodeScalars.first : nil
                if let previous, let scalar, let pair = pairs[Self.key(ofPair: previous, scalar)] {
                    if let form = pair.first { shaped[start - 1].cluster = form }
                    if let form = pair.second { shaped[start].cluster = form }
                    shaped[start - 1].cluster.advance += pair.kerning
                }
                previous = scalar
            }
            if word == " ", let spaceAdvance { shaped[shaped.count - 1].cluster.advance = spaceAdvance }
            if word != " " { spaceAdvance = spacesAfter.isEmpty ? nil : spacesAfter[String(word)] }
        }
        return shaped
    }

    /// Splits a word into the units that are looked up or drawn.
    private func pieces(of word: Substring) -> [Substring] {
        if clusters[Array(word.utf8)] != nil { return [word] }
        let length = word.contains { $0.isShapedInContext } ? Self.maxDrawnLength : 1
        var pieces: [Substring] = []
        var rest = word
        while !rest.isEmpty {
            let piece = rest.prefix(length)
            pieces.append(piece)
            rest = rest[piece.endIndex...]
        }
        return pieces
    }
}

extension Character {
    private var code: UInt32 { unicodeScalars.first?.value ?? 0 }

    /// True in the scripts from Hebrew to Khmer, whose letters join, stack or change places within a word.
    package var isShapedInContext: Bool { (0x590...0x18AF).contains(code) || isRightToLeft }

    var isRightToLeft: Bool {
        (0x590...0x8FF).contains(code) || (0xFB1D...0xFDFF).contains(code) || (0xFE70...0xFEFC).contains(code)
    }

    /// True for the characters of Chinese, Japanese and Korean, and for emoji, beside which a line may break.
    var isIdeographic: Bool {
        (0x2E80...0xD7AF).contains(code) || (0xF900...0xFAFF).contains(code) || (0xFF00...0xFF60).contains(code)
            || (0x1F000...0x3FFFF).contains(code)
    }
}
