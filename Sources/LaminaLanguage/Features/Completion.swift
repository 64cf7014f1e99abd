import LaminaGraphics
import LaminaScene
import LaminaSystem

/// What may be written at a place. A word that no scene knows is put there, and the loader tells what it would have
/// taken. So whatever it checks is completed, in just the scope that it has.
struct Completion {
    /// The protocol's numbers.
    private enum Kind: Int {
        case function = 3, variable = 6, component = 7, screen = 9, key = 10, value = 12, word = 14, color = 16
        case file = 17, layer = 18, token = 21, event = 23
    }

    private static let kinds: [Symbol.Kind: Kind] = [
        .token: .token, .component: .component, .screen: .screen, .layer: .layer, .event: .event, .transition: .value,
        .animation: .value,
    ]

    private let document: Document
    private let workspace: Workspace
    /// Of the word that is being typed, as far as the cursor.
    private let word: Range<Int>
    /// All that stands before it without a space, such as `art/my-` or `100-color.`.
    private let prefix: String
    /// The part of that after the last hyphen, which in an expression is a minus.
    private let lead: String
    private let line: Int

    init(at place: Location, of document: Document, in workspace: Workspace) {
        let before = document.file.bytes[..<place.offset]
        self.document = document
        self.workspace = workspace
        word = place.offset - before.reversed().prefix(while: \.isInName).count..<place.offset
        let leading = before[..<word.lowerBound].reversed().prefix { $0.isInName || "./-@".utf8.contains($0) }
        prefix = String(decoding: leading.reversed(), as: UTF8.self)
        lead = String(prefix.split(separator: "-", omittingEmptySubsequences: false).last ?? "")
        line = place.line
    }

    var items: [JSON] {
        let bytes = document.file.bytes
        // A number is not the beginning of a name, though it may be that of a file's.
        let isNumber = (48...57).contains(Array(lead.utf8).first ?? Array(bytes[word]).first ?? 0)
        guard !isNumber || prefix.contains("/") else { return [] }
        let whole = word.lowerBound..<bytes[word.upperBound...].prefix(while: \.isInName).endIndex
        var marked = SourceFile(
            path: document.path, contents: document.file.bytes(with: Probe.word.utf8, inPlaceOf: whole))
        // A line may well go on in the next, but a lone word there would join the value above it.
        if marked.bytes(ofLine: line).allSatisfy({ !"[{\"',".utf8.contains($0) }),
            let finished = Mender.finished(marked.bytes(ofLine: line))
        {
            marked = marked.replacing(line: line, with: finished)
        }
        let outline = Mender.outline(of: marked, keeping: line)
        let onLine = outline.pieces.filter { ($0.key?.start.line ?? $0.start.line) <= line && line <= $0.end.line }
        let keyed = onLine.last { $0.name?.contains(Probe.word) == true }
        guard let piece = keyed ?? onLine.last(where: { $0.text?.contains(Probe.word) == true }) else { return [] }
        if piece.name == "icon", piece.text == prefix + Probe.word, let icons = try? workspace.media.icons().characters
        {
            let names = Array(icons.keys) + SymbolNames.icons.keys.filter { icons[$0] == nil }
            return names.filter { $0.hasPrefix(prefix) }.map { item($0, .value, replacing: prefix) }
        }
        let (analysis, offered) = Probe.listen { workspace.load(for: document, as: outline.file.bytes, near: line) }
        // A screen's or a layer's name may have hyphens in it.
        let hyphenated = prefix.hasSuffix("-") ? offered.unique.filter { $0.hasPrefix(prefix) } : []
        guard hyphenated.isEmpty else { return hyphenated.map { item($0, .value, replacing: prefix) } }
        return keyed == nil ? values(offered, at: piece, analysis) : keys(offered, beside: piece, analysis)
    }

    private func keys(_ offered: [String], beside piece: Outline.Piece, _ analysis: Analysis) -> [JSON] {
        let sections = Vocabulary(at: piece.parent).sections
        let rows = sections.flatMap(\.keys)
        let own = sections.filter { $0 == .screen || $0 == .component }.flatMap(\.ownKeys)
        let listed = (offered.isEmpty ? rows : own).map(\.name).filter { $0.hasPrefix(lead) }.map {
            String($0.dropFirst(lead.count))
        }
        let taken = Set(piece.parent?.children.compactMap(\.name) ?? [])
        let hasColon = document.file.bytes[word.upperBound...].drop(while: \.isInName).first == UInt8(ascii: ":")
        let symbols = Symbols(in: analysis, among: offered, lead: lead)
        return (offered + listed).unique.filter { !taken.contains(lead + $0) }.map { name in
            let row = rows.first { $0.name == lead + name }
            let symbol = row == nil ? symbols[name] : nil
            return item(
                name, row == nil ? symbol.flatMap { Self.kinds[$0.symbol.kind] } ?? .variable : .key,
                detail: symbol.map { Hover.brief(of: $0, in: analysis) }, explanation: row?.explanation,
                writing: hasColon ? name : name + ": ")
        }
    }

    private func values(_ offered: [String], at piece: Outline.Piece, _ analysis: Analysis) -> [JSON] {
        let vocabulary = Vocabulary(at: piece)
        if FileLink.keys.contains(vocabulary.key?.name ?? ""), piece.text?.contains("${") == false {
            return files(forImport: vocabulary.key?.name == "import")
        }
        let words = lead.isEmpty && piece.text == Probe.word ? vocabulary.words : []
        // A token may stand for any word or mapping, and for another token.
        let takesToken =
            !words.isEmpty || (offered.isEmpty && !vocabulary.sections.isEmpty) || piece.path.first == "tokens"
        let names = (words + offered + (takesToken && lead.isEmpty ? analysis.index.outerTokenNames : [])).unique
        let symbols = Symbols(in: analysis, among: names, lead: lead)

        return names.compactMap { name in
            if words.contains(name) { return item(name, .value) }
            if let mention = symbols[name] {
                let kind = Self.kinds[mention.symbol.kind] ?? .variable
                return item(name, kind, detail: Hover.brief(of: mention, in: analysis))
            }
            if lead.isEmpty, let function = Function(rawValue: name) {
                return item(name, .function, explanation: Hover.explanation(of: function))
            }
            guard lead.isEmpty, let color = Color(spelled: name, isDark: false) else { return item(name, .word) }
            return vocabulary.refusesColors ? nil : item(name, .color, detail: color.hex)
        }
    }

    private func files(forImport isImport: Bool) -> [JSON] {
        let folder = String(prefix.reversed().drop { $0 != "/" }.reversed())
        let endings =
            isImport
            ? ["yaml", "yml", "json", "tokens", "xcassets"]
            : ["png", "jpg", "jpeg", "webp", "svg", "json", "lottie", "tgs"]
        let entries = Files.contents(ofFolder: Files.path(folder.isEmpty ? "." : folder, besideFile: document.path))
            .prefix(500)
        let names = entries.compactMap { path in
            endings.contains(Files.pathExtension(of: path))
                ? folder + Files.name(of: path) : Files.isFolder(path) ? folder + Files.name(of: path) + "/" : nil
        }
        return ((isImport ? NameIndex.kitNames : []) + names).filter {
            $0.hasPrefix(prefix) && $0 != Files.name(of: document.path)
        }
        .map { item(String($0.dropFirst(folder.count)), .file, replacing: String(prefix.dropFirst(folder.count))) }
    }

    /// The scene's own names come first, and colours last. The item replaces the word, and `start` before it.
    private func item(
        _ name: String, _ kind: Kind, detail: String? = nil, explanation: String? = nil, writing text: String? = nil,
        replacing start: String = ""
    )
        -> JSON
    {
        let rank = kind == .color ? 3 : kind == .function || kind == .word ? 2 : kind == .token ? 1 : 0
        let range = document.file.range(ofBytes: word.lowerBound - start.utf8.count..<word.upperBound)
        let optional = [("detail", detail.map(JSON.text)), ("documentation", explanation.map(JSON.markdown))]
        return JSON(
            [("label", .text(name)), ("kind", JSON(kind.rawValue)), ("textEdit", .edit(range, to: text ?? name))]
                + (rank > 0 ? [("sortText", .text("~\(rank)\(name)"))] : [])
                + optional.compactMap { name, value in value.map { (name, $0) } })
    }
}

/// Tells what each of some names is. Of two things with one name, the kind that more of them have is meant.
private struct Symbols {
    private var declarations: [String: Mention] = [:]

    init(in analysis: Analysis, among names: [String], lead: String) {
        let wanted = Set(names)
        func name(of symbol: Symbol) -> String? {
            guard symbol.kind == .token else { return symbol.name }
            return symbol.name.hasPrefix(lead) ? String(symbol.name.dropFirst(lead.count)) : nil
        }
        let found = analysis.index.declarations {
            name(of: $0).map(wanted.contains) == true && (lead.last != "." || $0.kind == .token || $0.kind == .layer)
        }
        let counts = Dictionary(grouping: found, by: \.symbol.kind).mapValues { Set($0.map(\.symbol.name)).count }
        // A kind of which some are missing is not what was asked for. The kit's own props seldom are.
        for mention in found.sorted(by: { counts[$0.symbol.kind, default: 0] < counts[$1.symbol.kind, default: 0] }) {
            guard let name = name(of: mention.symbol) else { continue }
            let isKit = mention.start.file.isBuiltIn && declarations[name]?.start.file.isBuiltIn == false
            if !isKit { declarations[name] = mention }
        }
    }

    subscript(name: String) -> Mention? { declarations[name] }
}

extension [String] {
    fileprivate var unique: [String] {
        var seen: Set<String> = []
        return filter { !$0.contains(Probe.word) && seen.insert($0).inserted }
    }
}
