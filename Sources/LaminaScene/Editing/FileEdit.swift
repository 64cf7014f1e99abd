import LaminaGraphics
import LaminaSystem

/// Changes to a few bytes of a file's text, which is UTF-8 with plain line ends.
package struct FileEdit: Equatable, Sendable {
    struct Splice: Equatable, Sendable {
        var range: Range<Int>
        var text: [UInt8]
    }

    private static let lineFeed: UInt8 = 10
    private static let carriageReturn: UInt8 = 13

    package let path: String
    let before: [UInt8]
    /// In order, and apart.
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

    /// Returns the same changes to another version of the text, or nil if that has changed what they touch.
    func moved(onto text: [UInt8]) -> FileEdit? {
        guard text != before else { return self }
        let relocator = RangeRelocator(
            from: SourceFile(path: path, contents: before), to: SourceFile(path: path, contents: text))
        var moved: [Splice] = []
        for splice in splices {
            guard let range = relocator.relocate(splice.range) else { return nil }
            moved.append(Splice(range: range, text: splice.text))
        }
        moved.sort { $0.range.lowerBound < $1.range.lowerBound }
        return moved.areApart ? FileEdit(path: path, before: text, splices: moved) : nil
    }

    /// Makes the changes in the bytes that `before` was read from, with their line ends and in their encoding.
    func applied(toSaved saved: [UInt8]) -> [UInt8] {
        let text = saved.asUTF8
        var plain = 0
        var own = 0
        func offset(_ wanted: Int) -> Int {
            while plain < wanted {
                // An emoji that JSON spells as two escapes is read as one.
                let isJoined = before[plain] != text[own] && before[plain] != Self.lineFeed
                plain += isJoined ? 9 : 1
                own += isJoined ? 11 : text[own...].starts(with: [Self.carriageReturn, Self.lineFeed]) ? 2 : 1
            }
            return own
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
    /// Whether each splice ends before the next begins.
    var areApart: Bool { zip(self, dropFirst()).allSatisfy { $0.range.upperBound <= $1.range.lowerBound } }
}
