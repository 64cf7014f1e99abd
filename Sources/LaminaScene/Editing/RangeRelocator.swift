/// Finds where a range of a file lies in another version of it.
///
/// Two layers may have the very same line. So it follows the document's structure down to the value that holds the
/// range, and compares lines only inside that value.
struct RangeRelocator {
    /// Two values that differ in more lines than this are not compared.
    private static let mostLines: Int = 5000

    private let old: Outline
    private let new: Outline

    init(from old: SourceFile, to new: SourceFile) {
        self.old = Outline(of: old)
        self.new = Outline(of: new)
    }

    /// Returns nil if the value is gone, cannot be told from others, or has changed in the lines of the range.
    func relocate(_ range: Range<Int>) -> Range<Int>? {
        let lines = old.file.location(ofByte: range.lowerBound).line...old.file.location(ofByte: range.upperBound).line
        guard let scope = scope(around: lines) else { return nil }
        let oldLines = scope.old.map(old.file.bytes(ofLine:))
        let newLines = scope.new.map(new.file.bytes(ofLine:))
        let partners = Self.partners(of: oldLines, in: newLines)
        let first = lines.lowerBound - scope.old.lowerBound
        guard let partner = partners[first], (0..<lines.count).allSatisfy({ partners[first + $0] == partner + $0 })
        else { return nil }
        let start = range.lowerBound + newLines[partner].startIndex - oldLines[first].startIndex
        return start..<start + range.count
    }

    /// Finds the lines, in both versions, of the innermost value that alone holds some lines of the old one.
    private func scope(around lines: ClosedRange<Int>) -> (old: ClosedRange<Int>, new: ClosedRange<Int>)? {
        var scope = (old: 1...old.file.lineCount, new: 1...new.file.lineCount)
        guard var outer = old.root, var counterpart = new.root else { return nil }
        while scope.old != lines {
            let holders = outer.children.filter { lines.clamped(to: $0.lines) == lines }
            guard holders.count == 1 else { break }
            guard let match = PieceMatcher.match(holders[0], in: counterpart) else { return nil }
            (outer, counterpart) = (holders[0], match)
            scope = (outer.lines, counterpart.lines)
        }
        return scope
    }

    /// Maps each line that has stayed as it was to its new index.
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
}

extension Outline.Piece {
    /// The lines from its key to its end.
    fileprivate var lines: ClosedRange<Int> {
        let first = (key ?? self).start.line
        return first...max(min(end.line, start.file.lineCount), first)
    }
}
