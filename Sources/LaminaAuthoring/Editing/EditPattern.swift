import LaminaGraphics
import LaminaLoader

/// An edit with its numbers taken out. Two edits with the same pattern give scenes that differ only in those numbers.
package struct EditPattern {
    private struct Segment: Equatable {
        let path: String
        /// The bytes that are replaced.
        let range: Range<Int>
        /// The new text around the numbers.
        var texts: [ArraySlice<UInt8>]
    }

    /// The numbers, in the order of the files' text.
    package private(set) var values: [Double] = []
    /// Where the numbers stand once the edit is made.
    package private(set) var literals: [LiveNumbers.Literal] = []
    private var segments: [Segment] = []
    private var files: [FileEdit] = []

    /// Makes an edit's pattern. It also covers what `earlier` replaced, so that a number which passes through its
    /// original value stays in the pattern.
    package init(_ edit: SceneEdit, after earlier: EditPattern?) {
        let untouched = (earlier?.files ?? []).filter { old in !edit.files.contains { $0.path == old.path } }
        let all = edit.files + untouched.map { FileEdit(path: $0.path, before: $0.before, splices: []) }
        for file in all.sorted(by: { $0.path < $1.path }) {
            let kept = (earlier?.segments ?? []).filter { segment in
                segment.path == file.path && !segment.range.isEmpty && segment.range.upperBound <= file.before.count
                    && !file.splices.contains { $0.range.overlaps(segment.range) }
            }
            let unchanged = kept.map { FileEdit.Splice(range: $0.range, text: Array(file.before[$0.range])) }
            var shift = 0
            for splice in (unchanged + file.splices).sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
                add(splice, of: file.path, at: splice.range.lowerBound + shift)
                shift += splice.text.count - splice.range.count
            }
            files.append(file)
        }
    }

    package func matches(_ other: EditPattern) -> Bool { segments == other.segments }

    private mutating func add(_ splice: FileEdit.Splice, of path: String, at offset: Int) {
        var segment = Segment(path: path, range: splice.range, texts: [])
        var rest = splice.text[...]
        while let (range, value) = Self.firstNumber(in: rest) {
            segment.texts.append(rest[..<range.lowerBound])
            values.append(value)
            literals.append(
                LiveNumbers.Literal(path: path, range: offset + range.lowerBound..<offset + range.upperBound))
            rest = rest[range.upperBound...]
        }
        segment.texts.append(rest)
        segments.append(segment)
    }

    /// Finds the first number that is not a part of a name or of a colour.
    private static func firstNumber(in text: ArraySlice<UInt8>) -> (Range<Int>, Double)? {
        for start in text.indices where start == text.startIndex || " [(,\"'".utf8.contains(text[start - 1]) {
            let digits = text[(text[start] == UInt8(ascii: "-") ? start + 1 : start)...]
            let range = start..<digits.prefix { "0123456789.".utf8.contains($0) }.endIndex
            if let value = Double(String(decoding: text[range], as: UTF8.self)) { return (range, value) }
        }
        return nil
    }
}
