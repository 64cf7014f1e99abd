import LaminaGraphics

/// What each name stood for when a scene was read, for an editor. It is filled even if the scene has errors. Only one
/// thread uses it.
package final class NameIndex: @unchecked Sendable {
    private struct Note {
        let symbol: Symbol
        let sighting: Sighting
        let isDeclaration: Bool
    }

    private struct Place: Hashable {
        let location: Location
        let offset: Int
        let symbol: Symbol?
    }

    package static var kitNames: [String] { BuiltInFiles.kitNames }

    package static func kitFile(named name: String) -> SourceFile? {
        kitNames.contains(name) ? BuiltInFiles.kitDocuments[0].location.file : nil
    }

    /// Whether imported components that the scene does not use are read too.
    package let readsAllComponents: Bool
    /// Of the scene and all that it imports.
    package internal(set) var paths: [String] = []
    /// If set, only the layers that hold this line are read. The scene and its errors are then of no use.
    let focus: (path: String, line: Int)?
    var globals: Globals?
    private var notes: [Note] = []
    private var swatches: [(sighting: Sighting, color: Color)] = []
    private var timings: [(holder: YAMLNode, timing: Timing)] = []
    /// A component's text is read once for each instance.
    private var seen: Set<Place> = []
    private lazy var tokens: [String: ListedToken.Content] = Dictionary(
        (globals?.tokens.listed(of: BuiltInFiles.transitions.location.file) ?? []).map { ($0.name, $0.content) }
    ) { first, _ in first }

    package init(readsAllComponents: Bool, focus: (path: String, line: Int)? = nil) {
        self.readsAllComponents = readsAllComponents
        self.focus = focus
    }

    /// Says whether a layer lies away from the focus, so that it need not be read. Only what it declares is then noted.
    func skims(_ layer: YAMLNode, noting animationNames: inout Set<String>) -> Bool {
        guard let focus, layer.weight <= 10_000 else { return false }
        let last = sequence(first: layer) { $0.items?.last ?? $0.entries?.last?.value }.map {
            ($0.end ?? $0.location).line
        }
        let lines = layer.location.line...max(last.max() ?? 0, layer.location.line)
        guard layer.location.file.path != focus.path || !lines.contains(focus.line) else { return false }
        func skim(_ node: YAMLNode) {
            if let id = node["id"], let name = id.text { declare(Symbol(.layer, name), as: name, at: id.location) }
            for entry in node.entries ?? [] where entry.key == "animations" || entry.key == "emitter" {
                for given in entry.value.oneOrMany.compactMap({ $0["name"] }) {
                    guard let name = given.text else { continue }
                    declare(Symbol(.animation, name), as: name, at: given.location)
                    animationNames.insert(name)
                }
            }
            node["layers"]?.items?.forEach(skim)
        }
        skim(layer)
        return true
    }

    // MARK: Noting

    private func isNew(_ sighting: Sighting, _ symbol: Symbol?) -> Bool {
        seen.insert(Place(location: sighting.from, offset: sighting.holder?.offset ?? -1, symbol: symbol)).inserted
    }

    private func note(_ symbol: Symbol?, _ sighting: Sighting, isDeclaration: Bool = false) {
        guard let symbol, isDeclaration || !sighting.from.file.isBuiltIn, isNew(sighting, symbol) else { return }
        notes.append(Note(symbol: symbol, sighting: sighting, isDeclaration: isDeclaration))
    }

    func declare(_ symbol: Symbol?, as spelling: String, at location: Location) {
        note(symbol, Sighting(spelling: spelling, from: location), isDeclaration: true)
    }

    /// For a name that is given as a value, and so may be a formula.
    func declare(_ kind: Symbol.Kind, named name: Expression?) {
        for outcome in name?.outcomes ?? [] {
            if let text = outcome.constantText { declare(Symbol(kind, text), as: text, at: outcome.location) }
        }
    }

    func declare(_ kind: Symbol.Kind, keysOf node: YAMLNode?) {
        for entry in node?.entries ?? [] { declare(Symbol(kind, entry.key), as: entry.key, at: entry.location) }
    }

    func use(_ symbol: Symbol?, at location: Location) {
        note(symbol, Sighting(spelling: symbol?.name ?? "", from: location))
    }

    func use(_ symbol: Symbol?, as spelling: String, in node: YAMLNode, at offset: Int) {
        note(symbol, Sighting(spelling: spelling, from: node.location, holder: (node, offset)))
    }

    func use(_ kind: Symbol.Kind, named name: Expression) {
        for outcome in name.outcomes {
            if let text = outcome.constantText { use(Symbol(kind, text), at: outcome.location) }
        }
    }

    /// The keys of a `with`.
    func use(_ props: [Prop], in given: YAMLNode?) {
        for entry in given?.entries ?? [] { use(props.first { $0.name == entry.key }?.symbol, at: entry.location) }
    }

    /// Each screen and each layer in an address such as `home/row[${n}].title`.
    func use(address: Expression, in node: YAMLNode) {
        guard let globals else { return }
        // A prop may have brought it from elsewhere.
        let isBrought = address.location != node.location && address.constantText != nil
        let holder = isBrought ? YAMLNode(.scalar(address.constantText ?? ""), at: address.location) : node
        let text = Array((holder.text ?? "").utf8)
        var depth = 0
        let outside = text.map { byte -> UInt8 in
            if "[{".utf8.contains(byte) { depth += 1 }
            defer { if "]}".utf8.contains(byte) { depth -= 1 } }
            return depth > 0 || "/.".utf8.contains(byte) ? 0 : byte
        }
        for part in outside.split(separator: 0) {
            let name = String(decoding: part, as: UTF8.self)
            let leadsOn = text[part.endIndex...].first == UInt8(ascii: "/")
            let isScreen = globals.screenNames.contains(name) && (leadsOn || !globals.ids.contains(name))
            let followsLayer = text[..<part.startIndex].last == UInt8(ascii: ".")
            Probe.offer(for: name, globals.ids.sorted() + (followsLayer ? [] : globals.screenNames.sorted()))
            use(Symbol(isScreen ? .screen : .layer, name), as: name, in: holder, at: part.startIndex)
        }
    }

    func note(color value: Value, as spelling: String, in node: YAMLNode, at offset: Int = 0) {
        let sighting = Sighting(spelling: spelling, from: node.location, holder: (node, offset))
        guard case .color(let color) = value.plain(isDark: false), !node.location.file.isBuiltIn, isNew(sighting, nil)
        else { return }
        swatches.append((sighting, color))
    }

    func note(_ template: TimingTemplate, in holder: YAMLNode) {
        if case .fixed(let timing) = template.easing, !holder.location.file.isBuiltIn {
            timings.append((holder, timing))
        }
    }

    // MARK: Asking

    private func mentions(_ isWanted: (Note) -> Bool) -> [Mention] {
        notes.filter(isWanted).compactMap { note in
            note.sighting.range.map {
                Mention(symbol: note.symbol, start: $0, end: $1, isDeclaration: note.isDeclaration)
            }
        }
    }

    package func mentions(where isWanted: (Symbol) -> Bool) -> [Mention] {
        mentions { (note: Note) in isWanted(note.symbol) }
    }

    package func declarations(where isWanted: (Symbol) -> Bool) -> [Mention] {
        mentions { (note: Note) in note.isDeclaration && isWanted(note.symbol) }
    }

    package func mentions(onLine line: Int, of isFile: (SourceFile) -> Bool) -> [Mention] {
        mentions { (note: Note) in note.sighting.lines.contains(line) && isFile(note.sighting.from.file) }
    }

    package func colors(of isFile: (SourceFile) -> Bool) -> [(start: Location, end: Location, color: Color)] {
        swatches.filter { isFile($0.sighting.from.file) }.compactMap { swatch in
            swatch.sighting.range.map { ($0, $1, swatch.color) }
        }
    }

    /// The timing that a key helps to make, unless that changes while the scene runs.
    package func timing(ofKeyAt place: Location, of isFile: (SourceFile) -> Bool) -> Timing? {
        timings.first { holder, _ in
            (holder.entries ?? []).contains {
                ($0.location.line, $0.location.column) == (place.line, place.column)
                    && TimingReader.keys.contains($0.key)
                    && isFile($0.location.file)
            }
        }?.timing
    }

    package func token(named name: String) -> ListedToken.Content? { tokens[name] }
    package var outerTokenNames: [String] { globals?.tokens.root.order ?? [] }

    /// Which mentions speak of the same thing, whatever they call it. A new name that hides another changes this.
    package var pattern: [Int] {
        var numbers: [Symbol: Int] = [:]
        return notes.map { note in
            let number = numbers[note.symbol] ?? numbers.count
            numbers[note.symbol] = number
            return number
        }
    }
}

extension ExpressionParser {
    /// Of the word that has just been read.
    func note(_ symbol: @autoclosure () -> Symbol?, as spelling: String) {
        scope.globals.index?.use(symbol(), as: spelling, in: node, at: lexer.previousStart)
    }

    func note(color: Value, as spelling: String) {
        scope.globals.index?.note(color: color, as: spelling, in: node, at: lexer.previousStart)
    }
}
