import LaminaModel

/// Something that a scene gives a name to.
package struct Symbol: Hashable, Sendable {
    package enum Kind: String, Sendable {
        case state, prop, formula, event, token, component, screen, transition, layer, animation
    }

    package let kind: Kind
    /// The symbol's name. A token's name includes its groups.
    package let name: String
    /// The location of the declaration, which distinguishes symbols of the same name. It is nil where a name means one
    /// thing throughout the scene.
    package let origin: Location?

    init(_ kind: Kind, _ name: String, origin: Location? = nil) {
        self.kind = kind
        self.name = name
        self.origin = origin
    }
}

/// A source range in which a symbol's name is written.
package struct SymbolReference: Sendable {
    package let symbol: Symbol
    package let start: Location
    package let end: Location
    package let isDeclaration: Bool
}

/// A word that the loader has read. Its exact source range is computed only on demand.
struct SymbolOccurrence {
    let spelling: String
    /// A location at or before the word, from which the search for it starts.
    let searchStart: Location
    /// The scalar that contains the word, and the word's offset in the scalar's text. Quotes and folded lines make that
    /// differ from the offset in the file.
    var scalar: (node: YAMLNode, offset: Int)?

    var lines: ClosedRange<Int> { searchStart.line...max(scalar?.node.end?.line ?? 0, searchStart.line) }

    var range: (start: Location, end: Location)? {
        let file = searchStart.file
        let word = Array(spelling.utf8)
        let start = searchStart.offset
        let end = scalar?.node.end?.offset ?? file.bytes(ofLine: searchStart.line).endIndex
        let earlier = scalar.map { holder in
            Self.offsets(of: word, in: Array((holder.node.text ?? "").utf8)[...]).prefix { $0 < holder.offset }.count
        }
        guard start <= end,
            let position = Self.offsets(of: word, in: file.bytes[start..<end]).dropFirst(earlier ?? 0).first
        else { return nil }
        return (file.location(ofByte: position), file.location(ofByte: position + word.count))
    }

    /// Returns the offsets at which `word` occurs in `text` as a whole word.
    private static func offsets(of word: [UInt8], in text: ArraySlice<UInt8>) -> [Int] {
        guard let first = word.first, let last = word.last else { return [] }
        return text.indices.filter { index in
            text[index] == first && text[index...].starts(with: word)
                && !(first.isIdentifierByte && text[..<index].last?.isIdentifierByte == true)
                && !(last.isIdentifierByte && text[(index + word.count)...].first?.isIdentifierByte == true)
        }
    }
}

extension UInt8 {
    /// True if the byte can be part of an identifier. Every non-ASCII byte can.
    package var isIdentifierByte: Bool {
        self >= 0x80 || self &- 48 < 10 || (self | 32) &- 97 < 26 || self == UInt8(ascii: "_")
    }
}
