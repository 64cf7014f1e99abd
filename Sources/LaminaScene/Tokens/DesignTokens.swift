import LaminaGraphics
import LaminaSystem

/// Reads files of design tokens: the Community Group's format, its drafts, and what Tokens Studio and Style Dictionary
/// write. This finds the tokens; `TokenConverter` maps their values.
final class DesignTokens {
    enum Side: String, CaseIterable {
        case light, dark

        var other: Side { self == .light ? .dark : .light }
    }

    final class Token {
        /// Without the name of its set.
        let path: [String]
        let node: YAMLNode
        let location: Location
        let groupType: String?
        let file: Int
        /// The Tokens Studio set that it is in.
        let set: String?
        var resolved: [Side: Result<Resolved, TokenFailure>] = [:]

        init(path: [String], entry: YAMLNode.Entry, groupType: String?, file: Int, set: String?) {
            self.path = path
            node = entry.value
            location = entry.location
            self.groupType = groupType
            self.file = file
            self.set = set
        }

        var name: String { path.joined(separator: ".") }

        /// A set with `light` or `dark` among the words of its name holds that appearance's values.
        func counts(for side: Side) -> Bool {
            let words = (set ?? "").lowercased().split { !$0.isLetter }
            return !words.contains(side.other.rawValue[...])
        }
    }

    /// A value with no reference left in it.
    typealias Resolved = (value: YAMLNode, type: String?)

    private(set) var warnings: [Diagnostic] = []
    private let documents: [YAMLNode]
    private var tokens: [Token] = []
    private(set) var byName: [Side: [String: Token]] = [:]
    /// An older export has sets without saying so, and its references leave their names out.
    private(set) var byShortName: [String: [Token]] = [:]
    var pending: [Token] = []
    private var visits: Int = 0
    private var warned: Set<String> = []

    /// Whether an imported file holds design tokens, and is no scene file.
    static func recognizes(_ document: YAMLNode) -> Bool {
        guard document.weight <= Limits.expansion,
            !["lamina", "layers", "screens"].contains(where: { document[$0]?.text != nil || document[$0]?.items != nil }
            )
        else { return false }
        let isForeign =
            document.entries?.contains { !Section.scene.names.contains($0.key) && !$0.key.hasPrefix("x-") } == true
        let isJSON = ["json", "tokens"].contains(Files.pathExtension(of: document.location.file.path))
        return document.holds(key: "$value") || document.holds(key: "$ref")
            || (isForeign && isJSON && document.holds(key: "value"))
    }

    init(_ documents: [YAMLNode]) throws(Diagnostic) {
        self.documents = documents
        for (file, document) in documents.enumerated() {
            let isModern = document.holds(key: "$value") || document.holds(key: "$ref")
            guard document["$metadata"]?["tokenSetOrder"] != nil || document["$themes"] != nil else {
                try gather(document, path: [], type: nil, file: file, set: nil, isModern: isModern)
                continue
            }
            let order = document["$metadata"]?["tokenSetOrder"]?.items?.compactMap(\.text) ?? []
            let sets = (document.entries ?? []).filter { !$0.key.hasPrefix("$") }
            for set in sets.sorted(by: { order.firstIndex(of: $0.key) ?? -1 < order.firstIndex(of: $1.key) ?? -1 }) {
                try gather(set.value, path: [], type: nil, file: file, set: set.key, isModern: isModern)
            }
        }
        byShortName = Dictionary(grouping: tokens.filter { $0.set == nil }) {
            $0.path.dropFirst().joined(separator: ".")
        }
        for side in Side.allCases {
            // Those that count come last, and so win.
            for token in tokens.filter({ !$0.counts(for: side) }) + tokens.filter({ $0.counts(for: side) }) {
                byName[side, default: [:]][token.name] = token
            }
        }
    }

    private func warn(_ failure: TokenFailure, name: String, at location: Location) {
        let warning = failure.warning(for: name, at: location)
        if warned.insert(warning.message).inserted { warnings.append(warning) }
    }

    // MARK: Finding tokens

    private func isToken(_ node: YAMLNode, isModern: Bool) -> Bool {
        guard isModern else {
            return node["value"].map { $0["value"] == nil || $0["unit"] != nil || node["type"]?.text != nil } ?? false
        }
        guard let reference = node["$ref"]?.text, node["$value"] == nil else { return node["$value"] != nil }
        let path = Self.path(of: reference)
        return path.contains("$value") || group(at: path).map { $0["$value"] != nil || $0["$ref"] != nil } ?? true
    }

    /// Of `{a.b}` or `#/a/b`.
    static func path(of reference: String) -> [String] {
        guard reference.hasPrefix("#/") else {
            return reference.dropFirst().dropLast().split(separator: ".").map(String.init)
        }
        return reference.dropFirst(2).split(separator: "/").map {
            String($0).replacing("%20", by: " ").replacing("~1", by: "/").replacing("~0", by: "~")
        }
    }

    private func group(at path: [String]) -> YAMLNode? {
        documents.reversed().lazy.compactMap { document in path.reduce(Optional(document)) { $0?[$1] } }.first
    }

    /// A group's entries with those that it extends. Groups merge; a token is replaced whole.
    private func entries(of node: YAMLNode, extending: [YAMLNode] = []) throws(TokenFailure) -> [YAMLNode.Entry] {
        guard let reference = (node["$extends"] ?? node["$ref"])?.text else { return node.entries ?? [] }
        guard let base = group(at: Self.path(of: reference)), base["$value"] == nil else {
            throw TokenFailure("extends '\(reference)', which is no group")
        }
        guard !extending.contains(where: { $0 === base }), extending.count < 50 else {
            throw TokenFailure("extends itself, in a cycle")
        }
        return Self.merge(
            try entries(of: base, extending: extending + [node]),
            with: (node.entries ?? []).filter { $0.key != "$extends" && $0.key != "$ref" })
    }

    private static func merge(_ base: [YAMLNode.Entry], with own: [YAMLNode.Entry]) -> [YAMLNode.Entry] {
        let inherited = Dictionary(base.map { ($0.key, $0.value) }) { first, _ in first }
        let replaced = Set(own.map(\.key))
        return base.filter { !replaced.contains($0.key) }
            + own.map { entry in
                guard let old = inherited[entry.key], let below = old.entries, let above = entry.value.entries,
                    [old, entry.value].allSatisfy({ $0["$value"] == nil && $0["$ref"] == nil })
                else { return entry }
                return YAMLNode.Entry(
                    key: entry.key, location: entry.location,
                    value: YAMLNode(.mapping(merge(below, with: above)), at: entry.value.location))
            }
    }

    private func gather(_ node: YAMLNode, path: [String], type: String?, file: Int, set: String?, isModern: Bool)
        throws(Diagnostic)
    {
        var members = node.entries ?? []
        do { members = try entries(of: node) } catch {
            warn(error, name: path.joined(separator: "."), at: node.location)
        }
        visits += members.count + 1
        guard visits <= Limits.layers, path.count < Limits.nesting / 2 else {
            throw node.error(
                "these tokens are too many, or too deep, once groups are extended",
                mend: "Does a group extend one that it lies in?")
        }
        let type = members.first { $0.key == "$type" || $0.key == "type" }?.value.text ?? type
        for entry in members where entry.value.entries != nil && (!entry.key.hasPrefix("$") || entry.key == "$root") {
            if isToken(entry.value, isModern: isModern) {
                tokens.append(Token(path: path + [entry.key], entry: entry, groupType: type, file: file, set: set))
            } else {
                try gather(entry.value, path: path + [entry.key], type: type, file: file, set: set, isModern: isModern)
            }
        }
    }

    // MARK: Values

    private func value(of token: Token, side: Side) -> Value? {
        let name = ([token.set].compactMap(\.self) + token.path).joined(separator: ".")
        var converter = TokenConverter()
        do {
            let (node, type) = try resolve(token, side: side)
            let value = try converter.value(of: node, type: type)
            for loss in converter.losses { warn(TokenFailure("loses \(loss)"), name: name, at: token.location) }
            return value
        } catch {
            warn(TokenFailure(error.reason + ", and is left out"), name: name, at: token.location)
            return nil
        }
    }

    /// The tokens of one file. One that is in a set goes by its own name, and also behind that of the set.
    func library(_ file: Int) -> TokenLibrary {
        let library = TokenLibrary(at: documents[file].location)
        let own = tokens.filter { $0.file == file }
        func add(_ sides: [Value?], at path: [String], _ location: Location) {
            let known = sides.compactMap(\.self)
            guard let light = known.first, let dark = known.last else { return }
            library.add(Expression(token: light.adapting(to: dark), at: location), at: path[...])
        }
        for token in own {
            guard let set = token.set else { continue }
            let sides = Side.allCases.map { token.counts(for: $0) ? value(of: token, side: $0) : nil }
            add(sides, at: set.split(separator: "/").map(String.init) + token.path, token.location)
        }
        for token in own {
            add(
                Side.allCases.map { value(of: token.set == nil ? token : byName[$0]?[token.name] ?? token, side: $0) },
                at: token.path, token.location)
        }
        return library
    }
}

extension YAMLNode {
    fileprivate func holds(key: String) -> Bool {
        entries?.contains { $0.key == key || $0.value.holds(key: key) } == true
    }
}

extension Value {
    /// Part by part where both have the same parts, so that a shadow or a font stays a mapping.
    fileprivate func adapting(to dark: Value) -> Value {
        switch (self, dark) {
        case _ where self == dark: return self
        case (.record(let light), .record(let dark)) where light.map(\.name) == dark.map(\.name):
            return .record(zip(light, dark).map { Field(name: $0.name, value: $0.value.adapting(to: $1.value)) })
        case (.list(let light), .list(let dark)) where light.count == dark.count:
            return .list(zip(light, dark).map { $0.adapting(to: $1) })
        default: return .adaptive(light: self, dark: dark)
        }
    }
}
