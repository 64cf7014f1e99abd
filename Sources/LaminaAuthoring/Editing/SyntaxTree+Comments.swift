import LaminaLoader

extension SyntaxTree.Node {
    /// Returns the comments in a range of this value, laid out to follow the text that replaces the range.
    func commentsToKeep(in range: Range<Int>) -> [UInt8] {
        let comments = comments(in: range)
        guard !comments.isEmpty else { return [] }
        let lineBreak = Array(("\n" + String(repeating: " ", count: (key ?? self).start.column - 1)).utf8)
        let endsLine = start.file.bytes[range.upperBound...].prefix { $0 != 10 }.allSatisfy { $0 <= 32 }
        return [32] + Array(comments.joined(separator: lineBreak)) + (endsLine ? [] : lineBreak)
    }

    private func comments(in range: Range<Int>) -> [ArraySlice<UInt8>] {
        guard !range.isEmpty else { return [] }
        let scalarEnds = Dictionary(scalars.map { ($0.start.offset, $0.end.offset) }, uniquingKeysWith: max)
        var comments: [ArraySlice<UInt8>] = []
        var rest = start.file.bytes[range]
        while !rest.isEmpty {
            if let end = scalarEnds[rest.startIndex], end > rest.startIndex {
                rest = rest.dropFirst(end - rest.startIndex)
            } else if let length = commentLength(atStartOf: rest) {
                comments.append(rest.prefix(length))
                rest = rest.dropFirst(length)
            } else {
                rest = rest.dropFirst()
            }
        }
        return comments
    }

    private func commentLength(atStartOf text: ArraySlice<UInt8>) -> Int? {
        if start.file.isJSON, let length = JSONComments.length(atStartOf: text) { return length }
        let followsSpace = text.startIndex == 0 || start.file.bytes[text.startIndex - 1] <= 32
        return text.first == UInt8(ascii: "#") && followsSpace ? text.prefix { $0 != 10 }.count : nil
    }

    /// The keys and scalars within this node, inside which a `#` does not start a comment.
    private var scalars: [SyntaxTree.Node] {
        [key].compactMap(\.self) + (text == nil ? children.flatMap(\.scalars) : [self])
    }
}
