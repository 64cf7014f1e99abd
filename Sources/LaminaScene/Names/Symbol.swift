/// Something that a scene gives a name to.
package struct Symbol: Hashable, Sendable {
    package enum Kind: String, Sendable {
        case state, prop, formula, event, token, component, screen, transition, layer, animation
    }

    package let kind: Kind
    /// A token's has its groups in front.
    package let name: String
    /// Tells it from others of that name. Nil where a name means one thing throughout the scene.
    package let origin: Location?

    init(_ kind: Kind, _ name: String, origin: Location? = nil) {
        self.kind = kind
        self.name = name
        self.origin = origin
    }
}

/// A place where a symbol's name is written.
package struct Mention: Sendable {
    package let symbol: Symbol
    package let start: Location
    package let end: Location
    package let isDeclaration: Bool
}

/// A word that the reader has met. Just where it stands is worked out only if that is asked.
struct Sighting {
    let spelling: String
    /// At it or before it.
    let from: Location
    /// The scalar that holds it, with its place in that one's text, which quotes and folded lines shift.
    var holder: (node: YAMLNode, offset: Int)?

    var lines: ClosedRange<Int> { from.line...max(holder?.node.end?.line ?? 0, from.line) }

    var range: (start: Location, end: Location)? {
        let file = from.file
        let word = Array(spelling.utf8)
        let start = from.offset
        let end = holder?.node.end?.offset ?? file.bytes(ofLine: from.line).endIndex
        let earlier = holder.map { holder in
            Self.places(of: word, in: Array((holder.node.text ?? "").utf8)[...]).prefix { $0 < holder.offset }.count
        }
        guard start <= end, let place = Self.places(of: word, in: file.bytes[start..<end]).dropFirst(earlier ?? 0).first
        else { return nil }
        return (file.location(ofByte: place), file.location(ofByte: place + word.count))
    }

    private static func places(of word: [UInt8], in text: ArraySlice<UInt8>) -> [Int] {
        guard let first = word.first, let last = word.last else { return [] }
        return text.indices.filter { index in
            text[index] == first && text[index...].starts(with: word)
                && !(first.isInName && text[..<index].last?.isInName == true)
                && !(last.isInName && text[(index + word.count)...].first?.isInName == true)
        }
    }
}

extension UInt8 {
    /// Any byte of another script counts.
    package var isInName: Bool {
        self >= 0x80 || self &- 48 < 10 || (self | 32) &- 97 < 26 || self == UInt8(ascii: "_")
    }
}
