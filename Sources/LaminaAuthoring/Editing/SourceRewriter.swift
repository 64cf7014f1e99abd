import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// Accumulates changes to a scene's source. Each touches as few bytes as it can, and follows the style of the
/// surrounding text.
struct SourceRewriter {
    private static let space: UInt8 = UInt8(ascii: " ")
    private static let lineFeed: UInt8 = UInt8(ascii: "\n")

    let sceneText: SceneText
    private var changes: [(file: SourceFile, splice: FileEdit.Splice)] = []

    /// The entries for each mapping that `finish` adds together.
    private var additions: [(mapping: SyntaxTree.Node, entries: [YAMLLiteral.Entry])] = []

    init(_ sceneText: SceneText) { self.sceneText = sceneText }

    mutating func finish() throws(EditError) -> SceneEdit {
        for (mapping, entries) in additions { add(entries, to: mapping) }
        additions = []
        var edits: [FileEdit] = []
        for file in changes.map(\.file) where !edits.contains(where: { $0.path == file.path }) {
            guard !file.isBuiltIn else { throw EditError("this is built in, so there is no file to change it in") }
            let splices = changes.filter { $0.file === file }.map(\.splice).sorted {
                ($0.range.lowerBound, $0.range.upperBound) < ($1.range.lowerBound, $1.range.upperBound)
            }
            guard splices.areDisjoint else { throw EditError("one value stands for two of these numbers") }
            edits.append(FileEdit(path: file.path, before: file.bytes, splices: splices))
        }
        return SceneEdit(files: edits)
    }

    mutating func splice(_ new: String, in range: Range<Int>, of node: SyntaxTree.Node) {
        let file = node.start.file
        guard !file.bytes[range].elementsEqual(new.utf8) else { return }
        changes.append((file, FileEdit.Splice(range: range, text: new.utf8 + node.commentsToKeep(in: range))))
    }

    /// Replaces bytes without keeping the comments among them.
    mutating func spliceVerbatim(_ new: [UInt8], in range: Range<Int>, of node: SyntaxTree.Node) {
        guard !node.start.file.bytes[range].elementsEqual(new) else { return }
        changes.append((node.start.file, FileEdit.Splice(range: range, text: new)))
    }

    func syntaxNode(at location: Location) throws(EditError) -> SyntaxTree.Node {
        guard let node = sceneText.syntaxNode(at: location) else {
            throw EditError("this is not written out in any file")
        }
        return node
    }

    // MARK: Values

    /// Replaces a value. A scalar keeps the quotes of the one that it replaces.
    mutating func replace(_ node: SyntaxTree.Node, with literal: YAMLLiteral) {
        let range = node.contentRange
        var new = literal.flowText(isJSON: node.isJSON)
        if case .scalar(let word) = literal, case .scalar(_, false) = node.kind, let quote = node.bytes[range].first,
            "\"'".utf8.contains(quote),
            !word.utf8.contains(where: { $0 == quote || $0 == UInt8(ascii: "\\") || $0 < 32 })
        {
            new = String(Unicode.Scalar(quote)) + word + String(Unicode.Scalar(quote))
        }
        splice(range.isEmpty ? " " + new : new, in: range, of: node)
    }

    // MARK: Keys

    /// Adds entries to a mapping. In block style they go below the last entry that fits on one line, and so above any
    /// list of children.
    mutating func add(_ entries: [YAMLLiteral.Entry], to mapping: SyntaxTree.Node) {
        guard !entries.isEmpty else { return }
        guard mapping.kind == .mapping else { return replace(mapping, with: .mapping(entries)) }
        let range = mapping.contentRange
        let serialized = serialize(entries, in: mapping)
        guard let first = mapping.children.first?.key, let last = mapping.children.last else {
            return splice(serialized, in: range.upperBound - 1..<range.upperBound - 1, of: mapping)
        }
        let separator = mapping.separator
        if mapping.isFlow {
            // In a flow list, a mapping with one entry may have no braces.
            let isBare = first.start == mapping.start
            if isBare { splice("{", in: range.lowerBound..<range.lowerBound, of: mapping) }
            splice(separator + serialized + (isBare ? "}" : ""), in: last.end.offset..<last.end.offset, of: mapping)
        } else if let lastOneLiner = mapping.children.last(where: { $0.key?.start.line == $0.end.line }) {
            let end = mapping.start.file.bytes(ofLine: lastOneLiner.end.line).endIndex
            splice(separator + serialized, in: end..<end, of: mapping)
        } else {
            splice(serialized + separator, in: first.start.offset..<first.start.offset, of: mapping)
        }
    }

    mutating func addLater(_ entry: YAMLLiteral.Entry, to mapping: SyntaxTree.Node) {
        if let index = additions.firstIndex(where: { $0.mapping === mapping }) {
            additions[index].entries.append(entry)
        } else {
            additions.append((mapping, [entry]))
        }
    }

    private func serialize(_ entries: [YAMLLiteral.Entry], in mapping: SyntaxTree.Node) -> String {
        let isJSON = mapping.isJSON
        let inner = sceneText.syntaxTree(of: mapping.start.file).root?.children.first {
            $0.kind == .mapping && !$0.isFlow
        }
        let step = String(repeating: " ", count: max((inner?.children.first?.key?.start.column ?? 3) - 1, 1))
        return entries.map { key, value in
            let rest =
                mapping.isFlow
                ? " " + value.flowText(isJSON: isJSON) : value.blockText(indent: mapping.indent, step: step)
            return YAMLLiteral.key(key, isJSON: isJSON) + ":" + rest
        }.joined(separator: mapping.separator)
    }

    /// Replaces a value and its key with other entries.
    mutating func replaceEntry(_ value: SyntaxTree.Node, with entries: [YAMLLiteral.Entry]) {
        guard let key = value.key, let mapping = value.parent else { return }
        let isBare = mapping.isFlow && key.start == mapping.start
        let new = serialize(entries, in: mapping)
        splice(isBare ? "{\(new)}" : new, in: key.start.offset..<value.headEnd, of: value)
        if value.isBlock { for child in value.children { remove(child) } }
    }

    /// Removes a value together with its key or its dash. Comments are kept.
    mutating func remove(_ value: SyntaxTree.Node) {
        guard let parent = value.parent else { return }
        let bytes = value.bytes
        var start = (value.key ?? value).start.offset
        var end = value.headEnd
        if value.isBlock { for child in value.children { remove(child) } }
        if parent.isFlow {
            let previous = parent.children.prefix { $0 !== value }.last?.end.offset
            if let previous, !bytes[previous..<start].contains(where: "#/".utf8.contains) {
                start = previous
            } else {
                end = bytes[end...].prefix { $0 == Self.space || $0 == UInt8(ascii: ",") }.endIndex
            }
            return splice("", in: start..<end, of: value)
        }
        if value.key == nil { start = bytes[..<start].lastIndex(of: UInt8(ascii: "-")) ?? start }
        end = bytes[end...].prefix { $0 == Self.space }.endIndex
        let before = bytes[..<start].lastIndex { $0 != Self.space }
        if let before, bytes[before] == Self.lineFeed, end == bytes.count || bytes[end] == Self.lineFeed {
            start = before
        }
        splice("", in: start..<end, of: value)
    }
}

extension SyntaxTree.Node {
    fileprivate var bytes: [UInt8] { start.file.bytes }
    fileprivate var isBlock: Bool { !isFlow && (kind == .mapping || kind == .sequence) }

    /// The node's byte range, without its anchor and its tag.
    var contentRange: Range<Int> {
        var rest = bytes[start.offset..<end.offset]
        while let first = rest.first, "&!".utf8.contains(first) { rest = rest.drop { $0 > 32 }.drop { $0 <= 32 } }
        return rest.indices
    }

    /// The byte offset of the node's end or, for a block collection under a key, of the end of that key's colon.
    fileprivate var headEnd: Int {
        guard isBlock, let key else { return end.offset }
        return (bytes[key.end.offset...].firstIndex(of: UInt8(ascii: ":")) ?? key.end.offset) + 1
    }

}
