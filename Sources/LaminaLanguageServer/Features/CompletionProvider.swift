import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// Computes completions. It inserts a sentinel word at the cursor, loads the scene, and collects the candidates that
/// the loader would have accepted there. Whatever the loader checks is therefore completed, in exactly the right scope.
struct CompletionProvider {
    /// The Language Server Protocol's `CompletionItemKind` values.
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
    /// The byte range of the word being typed, up to the cursor.
    private let wordRange: Range<Int>
    /// The text directly before the word, such as `art/my-` or `100-color.`.
    private let prefix: String
    /// The part of `prefix` after its last hyphen, which in an expression is a minus.
    private let qualifier: String
    private let line: Int

    init(at position: Location, of document: Document, in workspace: Workspace) {
        let before = document.file.bytes[..<position.offset]
        self.document = document
        self.workspace = workspace
        wordRange = position.offset - before.reversed().prefix(while: \.isIdentifierByte).count..<position.offset
        let leading = before[..<wordRange.lowerBound].reversed().prefix {
            $0.isIdentifierByte || "./-@".utf8.contains($0)
        }
        prefix = String(decoding: leading.reversed(), as: UTF8.self)
        qualifier = String(prefix.split(separator: "-", omittingEmptySubsequences: false).last ?? "")
        line = position.line
    }

    var items: [JSON] {
        let bytes = document.file.bytes
        // A name cannot begin with a digit, but a file name can.
        let isNumber = (48...57).contains(Array(qualifier.utf8).first ?? Array(bytes[wordRange]).first ?? 0)
        guard !isNumber || prefix.contains("/") else { return [] }
        let fullWordRange =
            wordRange.lowerBound..<bytes[wordRange.upperBound...].prefix(while: \.isIdentifierByte).endIndex
        var marked = SourceFile(
            path: document.path,
            contents: document.file.bytes(with: CompletionCollector.sentinel.utf8, inPlaceOf: fullWordRange))
        // A line with brackets or quotes may continue on the next. A lone word needs a colon, or it would join the
        // value above it.
        if marked.bytes(ofLine: line).allSatisfy({ !"[{\"',".utf8.contains($0) }),
            let completed = ErrorRecovery.completed(marked.bytes(ofLine: line))
        {
            marked = marked.replacing(line: line, with: completed)
        }
        let tree = ErrorRecovery.syntaxTree(of: marked, keeping: line)
        let onLine = tree.nodes.filter { ($0.key?.start.line ?? $0.start.line) <= line && line <= $0.end.line }
        let keyNode = onLine.last { $0.name?.contains(CompletionCollector.sentinel) == true }
        guard let node = keyNode ?? onLine.last(where: { $0.text?.contains(CompletionCollector.sentinel) == true })
        else { return [] }
        if node.name == "icon", node.text == prefix + CompletionCollector.sentinel,
            let icons = try? workspace.media.icons().characters
        {
            let names = Array(icons.keys) + SFSymbolMap.icons.keys.filter { icons[$0] == nil }
            return names.filter { $0.hasPrefix(prefix) }.map { item($0, .value, replacing: prefix) }
        }
        let (analysis, offered) = CompletionCollector.collect {
            workspace.load(for: document, as: tree.file.bytes, near: line)
        }
        // A screen's or a layer's name may have hyphens in it.
        let hyphenated = prefix.hasSuffix("-") ? offered.unique.filter { $0.hasPrefix(prefix) } : []
        guard hyphenated.isEmpty else { return hyphenated.map { item($0, .value, replacing: prefix) } }
        return keyNode == nil ? values(offered, at: node, analysis) : keys(offered, beside: node, analysis)
    }

    private func keys(_ offered: [String], beside node: SyntaxTree.Node, _ analysis: SceneAnalysis) -> [JSON] {
        let sections = SchemaLookup(at: node.parent).sections
        let schemaKeys = sections.flatMap(\.keys)
        let own = sections.filter { $0 == .screen || $0 == .component }.flatMap(\.ownKeys)
        let listed = (offered.isEmpty ? schemaKeys : own).map(\.name).filter { $0.hasPrefix(qualifier) }.map {
            String($0.dropFirst(qualifier.count))
        }
        let taken = Set(node.parent?.children.compactMap(\.name) ?? [])
        let hasColon =
            document.file.bytes[wordRange.upperBound...].drop(while: \.isIdentifierByte).first == UInt8(ascii: ":")
        let symbols = DeclarationLookup(in: analysis, among: offered, qualifier: qualifier)
        return (offered + listed).unique.filter { !taken.contains(qualifier + $0) }.map { name in
            let schemaKey = schemaKeys.first { $0.name == qualifier + name }
            let symbol = schemaKey == nil ? symbols[name] : nil
            return item(
                name, schemaKey == nil ? symbol.flatMap { Self.kinds[$0.symbol.kind] } ?? .variable : .key,
                detail: symbol.map { HoverProvider.brief(of: $0, in: analysis) }, explanation: schemaKey?.explanation,
                writing: hasColon ? name : name + ": ")
        }
    }

    private func values(_ offered: [String], at node: SyntaxTree.Node, _ analysis: SceneAnalysis) -> [JSON] {
        let schema = SchemaLookup(at: node)
        if FileLink.keys.contains(schema.key?.name ?? ""), node.text?.contains("${") == false {
            return files(forImport: schema.key?.name == "import")
        }
        let words = qualifier.isEmpty && node.text == CompletionCollector.sentinel ? schema.words : []
        // A token may stand for any word or mapping, and for another token.
        let takesToken =
            !words.isEmpty || (offered.isEmpty && !schema.sections.isEmpty) || node.path.first == "tokens"
        let names = (words + offered + (takesToken && qualifier.isEmpty ? analysis.index.topLevelTokenNames : []))
            .unique
        let symbols = DeclarationLookup(in: analysis, among: names, qualifier: qualifier)

        return names.compactMap { name in
            if words.contains(name) { return item(name, .value) }
            if let reference = symbols[name] {
                let kind = Self.kinds[reference.symbol.kind] ?? .variable
                return item(name, kind, detail: HoverProvider.brief(of: reference, in: analysis))
            }
            if qualifier.isEmpty, let function = Function(rawValue: name) {
                return item(name, .function, explanation: HoverProvider.explanation(of: function))
            }
            guard qualifier.isEmpty, let color = Color(spelled: name, isDark: false) else { return item(name, .word) }
            return schema.rejectsColors ? nil : item(name, .color, detail: color.hex)
        }
    }

    private func files(forImport isImport: Bool) -> [JSON] {
        let folder = String(prefix.reversed().drop { $0 != "/" }.reversed())
        let extensions =
            isImport
            ? ["yaml", "yml", "json", "tokens", "xcassets"]
            : ["png", "jpg", "jpeg", "webp", "svg", "json", "lottie", "tgs"]
        let entries = Files.contents(ofFolder: Files.path(folder.isEmpty ? "." : folder, besideFile: document.path))
            .prefix(500)
        let names = entries.compactMap { path in
            extensions.contains(Files.pathExtension(of: path))
                ? folder + Files.name(of: path) : Files.isFolder(path) ? folder + Files.name(of: path) + "/" : nil
        }
        return ((isImport ? NameIndex.kitNames : []) + names).filter {
            $0.hasPrefix(prefix) && $0 != Files.name(of: document.path)
        }
        .map { item(String($0.dropFirst(folder.count)), .file, replacing: String(prefix.dropFirst(folder.count))) }
    }

    /// Makes a completion item that replaces the word and `start` before it. The scene's own names sort first, and
    /// colours last.
    private func item(
        _ name: String, _ kind: Kind, detail: String? = nil, explanation: String? = nil, writing text: String? = nil,
        replacing start: String = ""
    )
        -> JSON
    {
        let rank = kind == .color ? 3 : kind == .function || kind == .word ? 2 : kind == .token ? 1 : 0
        let range = document.file.range(ofBytes: wordRange.lowerBound - start.utf8.count..<wordRange.upperBound)
        let optional = [("detail", detail.map(JSON.text)), ("documentation", explanation.map(JSON.markdown))]
        return JSON(
            [("label", .text(name)), ("kind", JSON(kind.rawValue)), ("textEdit", .edit(range, to: text ?? name))]
                + (rank > 0 ? [("sortText", .text("~\(rank)\(name)"))] : [])
                + optional.compactMap { name, value in value.map { (name, $0) } })
    }
}

/// Finds the declaration of each of some names. If two symbols have the same name, the kind that matches more of the
/// names wins.
private struct DeclarationLookup {
    private var declarations: [String: SymbolReference] = [:]

    init(in analysis: SceneAnalysis, among names: [String], qualifier: String) {
        let wanted = Set(names)
        func name(of symbol: Symbol) -> String? {
            guard symbol.kind == .token else { return symbol.name }
            return symbol.name.hasPrefix(qualifier) ? String(symbol.name.dropFirst(qualifier.count)) : nil
        }
        let found = analysis.index.declarations {
            name(of: $0).map(wanted.contains) == true
                && (qualifier.last != "." || $0.kind == .token || $0.kind == .layer)
        }
        let counts = Dictionary(grouping: found, by: \.symbol.kind).mapValues { Set($0.map(\.symbol.name)).count }
        // The kinds that match the most names come last, and so win. A built-in declaration never replaces the user's.
        for reference in found.sorted(by: { counts[$0.symbol.kind, default: 0] < counts[$1.symbol.kind, default: 0] }) {
            guard let name = name(of: reference.symbol) else { continue }
            let isKit = reference.start.file.isBuiltIn && declarations[name]?.start.file.isBuiltIn == false
            if !isKit { declarations[name] = reference }
        }
    }

    subscript(name: String) -> SymbolReference? { declarations[name] }
}

extension [String] {
    fileprivate var unique: [String] {
        var seen: Set<String> = []
        return filter { !$0.contains(CompletionCollector.sentinel) && seen.insert($0).inserted }
    }
}
