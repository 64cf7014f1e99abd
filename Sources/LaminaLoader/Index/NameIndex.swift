import LaminaGraphics
import LaminaModel

/// Records what each name resolved to while a scene was loaded, for an editor. It is filled even if the scene has
/// errors. Only one thread uses it.
package final class NameIndex: @unchecked Sendable {
    /// One declaration or use of a symbol.
    private struct Record {
        let symbol: Symbol
        let sighting: SymbolOccurrence
        let isDeclaration: Bool
    }

    /// The key by which repeated occurrences are recognised.
    private struct OccurrenceKey: Hashable {
        let location: Location
        let offset: Int
        let symbol: Symbol?
    }

    package static var kitNames: [String] { BuiltInFiles.kitNames }

    package static func kitFile(named name: String) -> SourceFile? {
        BuiltInFiles.documents(ofKit: name)?.first?.location.file
    }

    /// True if imported components that the scene does not use are read too.
    package let readsAllComponents: Bool
    /// The paths of the scene's file and of all the files that it imports.
    package internal(set) var paths: [String] = []
    /// If set, only the layers that contain this line are read. The loaded scene and its errors are then meaningless.
    let focus: (path: String, line: Int)?
    var loadContext: LoadContext?
    private var records: [Record] = []
    private var swatches: [(occurrence: SymbolOccurrence, color: Color)] = []
    private var timings: [(holder: YAMLNode, timing: Timing)] = []
    /// The occurrences recorded so far. They repeat, because a component's text is read once for each instance.
    private var seen: Set<OccurrenceKey> = []
    private lazy var tokens: [String: ListedToken.Content] = Dictionary(
        (loadContext?.tokens.listed(of: BuiltInFiles.transitions.location.file) ?? []).map { ($0.name, $0.content) }
    ) { first, _ in first }

    package init(readsAllComponents: Bool, focus: (path: String, line: Int)? = nil) {
        self.readsAllComponents = readsAllComponents
        self.focus = focus
    }

    /// Returns true if a layer lies outside the focus, and so need not be read. In that case, only the ids and
    /// animation names that it declares are recorded.
    func skipIfUnfocused(_ layer: YAMLNode, noting animationNames: inout Set<String>) -> Bool {
        guard let focus, layer.nodeCount <= 10_000 else { return false }
        let last = sequence(first: layer) { $0.items?.last ?? $0.entries?.last?.value }.map {
            ($0.end ?? $0.location).line
        }
        let lines = layer.location.line...max(last.max() ?? 0, layer.location.line)
        guard layer.location.file.path != focus.path || !lines.contains(focus.line) else { return false }
        func recordDeclarations(_ node: YAMLNode) {
            if let id = node["id"], let name = id.text { declare(Symbol(.layer, name), as: name, at: id.location) }
            for entry in node.entries ?? [] where entry.key == "animations" || entry.key == "emitter" {
                for given in entry.value.oneOrMany.compactMap({ $0["name"] }) {
                    guard let name = given.text else { continue }
                    declare(Symbol(.animation, name), as: name, at: given.location)
                    animationNames.insert(name)
                }
            }
            node["layers"]?.items?.forEach(recordDeclarations)
        }
        recordDeclarations(layer)
        return true
    }

    // MARK: Recording

    private func isNew(_ sighting: SymbolOccurrence, _ symbol: Symbol?) -> Bool {
        seen.insert(
            OccurrenceKey(location: sighting.searchStart, offset: sighting.scalar?.offset ?? -1, symbol: symbol)
        ).inserted
    }

    private func note(_ symbol: Symbol?, _ sighting: SymbolOccurrence, isDeclaration: Bool = false) {
        guard let symbol, isDeclaration || !sighting.searchStart.file.isBuiltIn, isNew(sighting, symbol) else { return }
        records.append(Record(symbol: symbol, sighting: sighting, isDeclaration: isDeclaration))
    }

    func declare(_ symbol: Symbol?, as spelling: String, at location: Location) {
        note(symbol, SymbolOccurrence(spelling: spelling, searchStart: location), isDeclaration: true)
    }

    /// Records the declaration of a name that is given as a value, and so may be a formula with several results.
    func declare(_ kind: Symbol.Kind, named name: Expression?) {
        for outcome in name?.outcomes ?? [] {
            if let text = outcome.constantText { declare(Symbol(kind, text), as: text, at: outcome.location) }
        }
    }

    func declare(_ kind: Symbol.Kind, keysOf node: YAMLNode?) {
        for entry in node?.entries ?? [] { declare(Symbol(kind, entry.key), as: entry.key, at: entry.location) }
    }

    func use(_ symbol: Symbol?, at location: Location) {
        note(symbol, SymbolOccurrence(spelling: symbol?.name ?? "", searchStart: location))
    }

    func use(_ symbol: Symbol?, as spelling: String, in node: YAMLNode, at offset: Int) {
        note(symbol, SymbolOccurrence(spelling: spelling, searchStart: node.location, scalar: (node, offset)))
    }

    func use(_ kind: Symbol.Kind, named name: Expression) {
        for outcome in name.outcomes {
            if let text = outcome.constantText { use(Symbol(kind, text), at: outcome.location) }
        }
    }

    /// Records the keys of a `with` as uses of props.
    func use(_ props: [Prop], in given: YAMLNode?) {
        for entry in given?.entries ?? [] { use(props.first { $0.name == entry.key }?.symbol, at: entry.location) }
    }

    /// Records a use of each screen and each layer in an address such as `home/row[${n}].title`.
    func use(address: Expression, in node: YAMLNode) {
        guard let loadContext else { return }
        // The address may have been passed in through a prop, and so be written elsewhere.
        let isWrittenElsewhere = address.location != node.location && address.constantText != nil
        let sourceNode = isWrittenElsewhere ? YAMLNode(.scalar(address.constantText ?? ""), at: address.location) : node
        let text = Array((sourceNode.text ?? "").utf8)
        var depth = 0
        let outside = text.map { byte -> UInt8 in
            if "[{".utf8.contains(byte) { depth += 1 }
            defer { if "]}".utf8.contains(byte) { depth -= 1 } }
            return depth > 0 || "/.".utf8.contains(byte) ? 0 : byte
        }
        for part in outside.split(separator: 0) {
            let name = String(decoding: part, as: UTF8.self)
            let isFollowedBySlash = text[part.endIndex...].first == UInt8(ascii: "/")
            let isScreen =
                loadContext.screenNames.contains(name) && (isFollowedBySlash || !loadContext.ids.contains(name))
            let followsLayer = text[..<part.startIndex].last == UInt8(ascii: ".")
            CompletionCollector.offer(
                for: name, loadContext.ids.sorted() + (followsLayer ? [] : loadContext.screenNames.sorted()))
            use(Symbol(isScreen ? .screen : .layer, name), as: name, in: sourceNode, at: part.startIndex)
        }
    }

    func note(color value: Value, as spelling: String, in node: YAMLNode, at offset: Int = 0) {
        let sighting = SymbolOccurrence(spelling: spelling, searchStart: node.location, scalar: (node, offset))
        guard case .color(let color) = value.plain(isDark: false), !node.location.file.isBuiltIn, isNew(sighting, nil)
        else { return }
        swatches.append((sighting, color))
    }

    func note(_ template: TimingTemplate, in holder: YAMLNode) {
        if case .fixed(let timing) = template.easing, !holder.location.file.isBuiltIn {
            timings.append((holder, timing))
        }
    }

    // MARK: Queries

    private func references(_ isWanted: (Record) -> Bool) -> [SymbolReference] {
        records.filter(isWanted).compactMap { note in
            note.sighting.range.map {
                SymbolReference(symbol: note.symbol, start: $0, end: $1, isDeclaration: note.isDeclaration)
            }
        }
    }

    package func references(where isWanted: (Symbol) -> Bool) -> [SymbolReference] {
        references { (note: Record) in isWanted(note.symbol) }
    }

    package func declarations(where isWanted: (Symbol) -> Bool) -> [SymbolReference] {
        references { (note: Record) in note.isDeclaration && isWanted(note.symbol) }
    }

    package func references(onLine line: Int, of isFile: (SourceFile) -> Bool) -> [SymbolReference] {
        references { (note: Record) in note.sighting.lines.contains(line) && isFile(note.sighting.searchStart.file) }
    }

    package func colors(of isFile: (SourceFile) -> Bool) -> [(start: Location, end: Location, color: Color)] {
        swatches.filter { isFile($0.occurrence.searchStart.file) }.compactMap { swatch in
            swatch.occurrence.range.map { ($0, $1, swatch.color) }
        }
    }

    /// Returns the timing that the key at this location belongs to, or nil if the timing is not constant.
    package func timing(ofKeyAt location: Location, of isFile: (SourceFile) -> Bool) -> Timing? {
        timings.first { holder, _ in
            (holder.entries ?? []).contains {
                ($0.location.line, $0.location.column) == (location.line, location.column)
                    && TimingReader.keys.contains($0.key)
                    && isFile($0.location.file)
            }
        }?.timing
    }

    package func token(named name: String) -> ListedToken.Content? { tokens[name] }
    package var topLevelTokenNames: [String] { loadContext?.tokens.root.order ?? [] }

    /// A number for each record, equal for those that refer to the same symbol, whatever its name. A renaming that
    /// shadows another name changes this.
    package var resolutionSignature: [Int] {
        var numbers: [Symbol: Int] = [:]
        return records.map { note in
            let number = numbers[note.symbol] ?? numbers.count
            numbers[note.symbol] = number
            return number
        }
    }
}

extension ExpressionParser {
    /// Records the word that was just read as a use of `symbol`.
    func note(_ symbol: @autoclosure () -> Symbol?, as spelling: String) {
        scope.loadContext.index?.use(symbol(), as: spelling, in: node, at: lexer.previousStart)
    }

    func note(color: Value, as spelling: String) {
        scope.loadContext.index?.note(color: color, as: spelling, in: node, at: lexer.previousStart)
    }
}
