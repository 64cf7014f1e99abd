import LaminaGraphics
import LaminaModel
import LaminaSystem

/// A set of byte-range replacements in a file's normalised text, which is UTF-8 with LF line endings.
package struct FileEdit: Equatable, Sendable {
    struct Splice: Equatable, Sendable {
        var range: Range<Int>
        var text: [UInt8]
    }

    private static let lineFeed: UInt8 = 10
    private static let carriageReturn: UInt8 = 13

    package let path: String
    /// The text that the splices apply to.
    let before: [UInt8]
    /// The replacements, sorted and not overlapping.
    let splices: [Splice]

    package var after: [UInt8] { Self.applying(splices, to: before) }

    private static func applying(_ splices: [Splice], to bytes: [UInt8]) -> [UInt8] {
        splices.reversed().reduce(into: bytes) { $0.replaceSubrange($1.range, with: $1.text) }
    }

    var inverse: FileEdit {
        var shift = 0
        let undoing = splices.map { splice in
            let start = splice.range.lowerBound + shift
            shift += splice.text.count - splice.range.count
            return Splice(range: start..<start + splice.text.count, text: Array(before[splice.range]))
        }
        return FileEdit(path: path, before: after, splices: undoing)
    }

    /// Rebases the edit onto another version of the text. Returns nil if that version has changed what the edit
    /// touches.
    func rebased(onto text: [UInt8]) -> FileEdit? {
        guard text != before else { return self }
        let relocator = RangeRelocator(
            from: SourceFile(path: path, contents: before), to: SourceFile(path: path, contents: text))
        var relocated: [Splice] = []
        for splice in splices {
            guard let range = relocator.relocate(splice.range) else { return nil }
            relocated.append(Splice(range: range, text: splice.text))
        }
        relocated.sort { $0.range.lowerBound < $1.range.lowerBound }
        return relocated.areDisjoint ? FileEdit(path: path, before: text, splices: relocated) : nil
    }

    /// Applies the edit to the raw bytes that `before` was read from, preserving their line endings and encoding.
    func applied(toSaved saved: [UInt8]) -> [UInt8] {
        let text = saved.asUTF8
        var normalizedOffset = 0
        var savedOffset = 0
        func offset(_ wanted: Int) -> Int {
            while normalizedOffset < wanted {
                // A surrogate pair that JSON writes as two escapes is one escape in the normalised text.
                let isSurrogatePair =
                    before[normalizedOffset] != text[savedOffset] && before[normalizedOffset] != Self.lineFeed
                normalizedOffset += isSurrogatePair ? 9 : 1
                savedOffset +=
                    isSurrogatePair
                    ? 11 : text[savedOffset...].starts(with: [Self.carriageReturn, Self.lineFeed]) ? 2 : 1
            }
            return savedOffset
        }
        let converted = splices.map { splice in
            let range = offset(splice.range.lowerBound)..<offset(splice.range.upperBound)
            let lineEnd = Self.lineEnd(in: text[range.lowerBound...]) ?? Self.lineEnd(in: text[...]) ?? [Self.lineFeed]
            return Splice(range: range, text: splice.text.flatMap { $0 == Self.lineFeed ? lineEnd : [$0] })
        }
        return Self.applying(converted, to: text).encoded(like: saved)
    }

    private static func lineEnd(in text: ArraySlice<UInt8>) -> [UInt8]? {
        text.firstIndex { $0 == lineFeed || $0 == carriageReturn }.map {
            text[$0...].starts(with: [carriageReturn, lineFeed]) ? [carriageReturn, lineFeed] : [text[$0]]
        }
    }
}

extension [FileEdit.Splice] {
    /// True if each splice ends at or before the start of the next.
    var areDisjoint: Bool { zip(self, dropFirst()).allSatisfy { $0.range.upperBound <= $1.range.lowerBound } }
}
