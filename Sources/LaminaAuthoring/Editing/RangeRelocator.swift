import LaminaLoader
import LaminaModel

/// Finds where a byte range of a file lies in another version of it. Two layers may have identical lines, so it first
/// follows the syntax tree down to the value that contains the range, and diffs lines only inside that value.
struct RangeRelocator {
    /// Two values that differ in more lines than this are not compared.
    private static let maxDiffLines: Int = 5000

    private let old: SyntaxTree
    private let new: SyntaxTree

    init(from old: SourceFile, to new: SourceFile) {
        self.old = SyntaxTree(of: old)
        self.new = SyntaxTree(of: new)
    }

    /// Returns the range in the new version, or nil if its value is gone, is ambiguous, or has changed on the range's
    /// lines.
    func relocate(_ range: Range<Int>) -> Range<Int>? {
        let lines = old.file.location(ofByte: range.lowerBound).line...old.file.location(ofByte: range.upperBound).line
        guard let scope = scope(around: lines) else { return nil }
        let oldLines = scope.old.map(old.file.bytes(ofLine:))
        let newLines = scope.new.map(new.file.bytes(ofLine:))
        let lineMapping = Self.lineMapping(of: oldLines, in: newLines)
        let first = lines.lowerBound - scope.old.lowerBound
        guard let newIndex = lineMapping[first],
            (0..<lines.count).allSatisfy({ lineMapping[first + $0] == newIndex + $0 })
        else { return nil }
        let start = range.lowerBound + newLines[newIndex].startIndex - oldLines[first].startIndex
        return start..<start + range.count
    }

    /// Returns the lines, in both versions, of the innermost value that alone contains the given lines of the old
    /// version.
    private func scope(around lines: ClosedRange<Int>) -> (old: ClosedRange<Int>, new: ClosedRange<Int>)? {
        var scope = (old: 1...old.file.lineCount, new: 1...new.file.lineCount)
        guard var outer = old.root, var counterpart = new.root else { return nil }
        while scope.old != lines {
            let containers = outer.children.filter { lines.clamped(to: $0.lines) == lines }
            guard containers.count == 1 else { break }
            guard let match = SyntaxNodeMatcher.match(containers[0], in: counterpart) else { return nil }
            (outer, counterpart) = (containers[0], match)
            scope = (outer.lines, counterpart.lines)
        }
        return scope
    }

    /// Maps the old index of each unchanged line to its new index.
    private static func lineMapping(of old: [ArraySlice<UInt8>], in new: [ArraySlice<UInt8>]) -> [Int: Int] {
        let head = zip(old, new).prefix(while: ==).count
        let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix(while: ==).count
        var removed = Set(head..<old.count - tail)
        var inserted = Set(head..<new.count - tail)
        if removed.count + inserted.count <= maxDiffLines {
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

extension SyntaxTree.Node {
    /// The lines from the node's key to the node's end.
    fileprivate var lines: ClosedRange<Int> {
        let first = (key ?? self).start.line
        return first...max(min(end.line, start.file.lineCount), first)
    }
}
