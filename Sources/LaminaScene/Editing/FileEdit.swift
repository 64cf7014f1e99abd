import LaminaGraphics
import LaminaSystem

/// Changes to a few bytes of a file's text, which is UTF-8 with plain line ends.
package struct FileEdit: Equatable, Sendable {
    struct Splice: Equatable, Sendable {
        var range: Range<Int>
        var text: [UInt8]
    }

    /// Two texts that differ in more lines than this are not compared.
    private static let mostLines: Int = 5000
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

    /// The same changes to another version of the text. Nil if that has other lines where they go.
    func moved(onto text: [UInt8]) -> FileEdit? {
        guard text != before else { return self }
        let old = before.split(separator: Self.lineFeed, omittingEmptySubsequences: false)
        let new = text.split(separator: Self.lineFeed, omittingEmptySubsequences: false)
        let partners = Self.partners(of: old, in: new)
        var moved: [Splice] = []
        for splice in splices {
            let first = old.partitionIndex { $0.endIndex >= splice.range.lowerBound }
            guard let partner = partners[first] else { return nil }
            let last = old.partitionIndex { $0.endIndex >= splice.range.upperBound }
            guard (first...last).allSatisfy({ partners[$0] == partner + $0 - first }) else { return nil }
            let start = splice.range.lowerBound + new[partner].startIndex - old[first].startIndex
            moved.append(Splice(range: start..<start + splice.range.count, text: splice.text))
        }
        return FileEdit(path: path, before: text, splices: moved)
    }

    /// For each line that has stayed as it was, its new place.
    private static func partners(of old: [ArraySlice<UInt8>], in new: [ArraySlice<UInt8>]) -> [Int: Int] {
        let head = zip(old, new).prefix(while: ==).count
        let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix(while: ==).count
        var removed = Set(head..<old.count - tail)
        var inserted = Set(head..<new.count - tail)
        if removed.count + inserted.count <= mostLines {
            (removed, inserted) = ([], [])
            for change in new[head..<new.count - tail].difference(from: old[head..<old.count - tail]) {
                switch change {
                case .remove(let offset, _, _): removed.insert(head + offset)
                case .insert(let offset, _, _): inserted.insert(head + offset)
                }
            }
        }
        let pairs = zip(old.indices.filter { !removed.contains($0) }, new.indices.filter { !inserted.contains($0) })
        return Dictionary(uniqueKeysWithValues: pairs)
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
