import LaminaGraphics
import LaminaSystem

/// Gathers changes to a scene's values. Each touches as few bytes as it can, in the style of what is around it.
struct Scribe {
    private static let space: UInt8 = UInt8(ascii: " ")
    private static let lineFeed: UInt8 = UInt8(ascii: "\n")

    let text: SceneText
    private var changes: [(file: SourceFile, splice: FileEdit.Splice)] = []

    init(_ text: SceneText) { self.text = text }

    func finish() throws(Refusal) -> SceneEdit {
        var edits: [FileEdit] = []
        for file in changes.map(\.file) where !edits.contains(where: { $0.path == file.path }) {
            guard !file.isBuiltIn else { throw Refusal("this is built in, so there is no file to change it in") }
            let splices = changes.filter { $0.file === file }.map(\.splice).sorted {
                $0.range.lowerBound < $1.range.lowerBound
            }
            guard splices.areApart else { throw Refusal("one value stands for two of these numbers") }
            edits.append(FileEdit(path: file.path, before: file.bytes, splices: splices))
        }
        return SceneEdit(files: edits)
    }

    private mutating func put(_ new: String, in range: Range<Int>, of piece: Outline.Piece) {
        let file = piece.start.file
        guard !file.bytes[range].elementsEqual(new.utf8) else { return }
        changes.append((file, FileEdit.Splice(range: range, text: new.utf8 + piece.commentsToKeep(in: range))))
    }

    func piece(at location: Location) throws(Refusal) -> Outline.Piece {
        guard let piece = text.piece(at: location) else { throw Refusal("this is not written out in any file") }
        return piece
    }

    // MARK: Values

    /// A word keeps the quotes of the one that it replaces.
    mutating func replace(_ piece: Outline.Piece, with phrase: Phrase) {
        let range = piece.contentRange
        var new = phrase.flowText(isJSON: piece.isJSON)
        if case .word(let word) = phrase, case .scalar(_, false) = piece.kind, let quote = piece.bytes[range].first,
            "\"'".utf8.contains(quote), !word.utf8.contains(quote)
        {
            new = String(Unicode.Scalar(quote)) + word + String(Unicode.Scalar(quote))
        }
        put(range.isEmpty ? " " + new : new, in: range, of: piece)
    }

    // MARK: Keys

    /// In a block they go below the last key that takes one line, and so above any list of children.
    mutating func add(_ entries: [Phrase.Entry], to mapping: Outline.Piece) {
        guard !entries.isEmpty else { return }
        guard mapping.kind == .mapping else { return replace(mapping, with: .mapping(entries)) }
        let whole = mapping.contentRange
        let spelled = spell(entries, in: mapping)
        guard let first = mapping.children.first?.key, let last = mapping.children.last else {
            return put(spelled, in: whole.upperBound - 1..<whole.upperBound - 1, of: mapping)
        }
        let separator = mapping.separator
        if mapping.isFlow {
            // In a list, one key and its value need no braces.
            let isBare = first.start == mapping.start
            if isBare { put("{", in: whole.lowerBound..<whole.lowerBound, of: mapping) }
            put(separator + spelled + (isBare ? "}" : ""), in: last.end.offset..<last.end.offset, of: mapping)
        } else if let short = mapping.children.last(where: { $0.key?.start.line == $0.end.line }) {
            let end = mapping.start.file.bytes(ofLine: short.end.line).endIndex
            put(separator + spelled, in: end..<end, of: mapping)
        } else {
            put(spelled + separator, in: first.start.offset..<first.start.offset, of: mapping)
        }
    }

    private func spell(_ entries: [Phrase.Entry], in mapping: Outline.Piece) -> String {
        let isJSON = mapping.isJSON
        let inner = text.outline(of: mapping.start.file).root?.children.first { $0.kind == .mapping && !$0.isFlow }
        let step = String(repeating: " ", count: max((inner?.children.first?.key?.start.column ?? 3) - 1, 1))
        return entries.map { key, value in
            let rest =
                mapping.isFlow
                ? " " + value.flowText(isJSON: isJSON) : value.blockText(indent: mapping.indent, step: step)
            return Phrase.key(key, isJSON: isJSON) + ":" + rest
        }.joined(separator: mapping.separator)
    }

    /// Puts other keys in the place of this value and its key.
    mutating func replaceEntry(_ value: Outline.Piece, with entries: [Phrase.Entry]) {
        guard let key = value.key, let mapping = value.parent else { return }
        let isBare = mapping.isFlow && key.start == mapping.start
        let new = spell(entries, in: mapping)
        put(isBare ? "{\(new)}" : new, in: key.start.offset..<value.headEnd, of: value)
        if value.isBlock { for child in value.children { remove(child) } }
    }

    /// With its key or its dash. Comments stay.
    mutating func remove(_ value: Outline.Piece) {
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
            return put("", in: start..<end, of: value)
        }
        if value.key == nil { start = bytes[..<start].lastIndex(of: UInt8(ascii: "-")) ?? start }
        end = bytes[end...].prefix { $0 == Self.space }.endIndex
        let before = bytes[..<start].lastIndex { $0 != Self.space }
        if let before, bytes[before] == Self.lineFeed, end == bytes.count || bytes[end] == Self.lineFeed {
            start = before
        }
        put("", in: start..<end, of: value)
    }
}

extension Outline.Piece {
    fileprivate var bytes: [UInt8] { start.file.bytes }
    fileprivate var isBlock: Bool { !isFlow && (kind == .mapping || kind == .sequence) }

    /// Without its anchor and its tag.
    fileprivate var contentRange: Range<Int> {
        var rest = bytes[start.offset..<end.offset]
        while let first = rest.first, "&!".utf8.contains(first) { rest = rest.drop { $0 > 32 }.drop { $0 <= 32 } }
        return rest.indices
    }

    /// Where it ends, or for a block where the colon before it does.
    fileprivate var headEnd: Int {
        guard isBlock, let key else { return end.offset }
        return (bytes[key.end.offset...].firstIndex(of: UInt8(ascii: ":")) ?? key.end.offset) + 1
    }

    /// Whether the keys around it are quoted as JSON's are.
    var isJSON: Bool {
        guard let top = lineage.reversed().first, top.isFlow, let key = top.children.first?.key else { return false }
        return bytes[key.start.offset] == UInt8(ascii: "\"")
    }

    /// What stands before the keys of a mapping that has them on lines of their own.
    fileprivate var indent: String {
        guard let key = children.last?.key else { return "" }
        let before = start.file.bytes(ofLine: key.start.line).prefix(key.start.column - 1)
        return String(before.map { $0 == UInt8(ascii: "\t") ? "\t" : " " })
    }

    /// What goes between two keys of a mapping.
    var separator: String {
        guard isFlow else { return "\n" + indent }
        let lines = [start.line] + children.map(\.start.line)
        let isTall = lines.count > 1 && zip(lines, lines.dropFirst()).allSatisfy(<)
        return isTall ? ",\n" + indent : ", "
    }
}
