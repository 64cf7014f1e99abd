// These say how a mapping is written, so that an added key can follow it.
extension SyntaxTree.Node {
    /// True if the document is written as JSON, judging by the quotes of its first key.
    package var isJSON: Bool {
        guard let top = lineage.reversed().first, top.isFlow, let key = top.children.first?.key else { return false }
        return start.file.bytes[key.start.offset] == UInt8(ascii: "\"")
    }

    /// The indentation of the keys of a mapping that has each key on its own line.
    package var indent: String {
        guard let key = children.last?.key else { return "" }
        let before = start.file.bytes(ofLine: key.start.line).prefix(key.start.column - 1)
        return String(before.map { $0 == UInt8(ascii: "\t") ? "\t" : " " })
    }

    /// The text that separates two entries of this mapping.
    package var separator: String {
        guard isFlow else { return "\n" + indent }
        let lines = [start.line] + children.map(\.start.line)
        let isMultiline = lines.count > 1 && zip(lines, lines.dropFirst()).allSatisfy(<)
        return isMultiline ? ",\n" + indent : ", "
    }
}
