import LaminaGraphics
import LaminaSystem

/// Reads files of design tokens: the Community Group's format, its drafts, and what Tokens Studio and Style Dictionary
/// write. This finds the tokens; `TokenConverter` maps their values.
final class DesignTokens {
    typealias Side = TokenSource.Side

    final class Token {
        /// Without the name of its set.
        let path: [String]
        let node: YAMLNode
        let location: Location
        var groupType: String?
        /// The place of its import among those of tokens.
        let file: Int
        let source: TokenSource
        var resolved: [Side: Result<Resolved, TokenFailure>] = [:]

        init(path: [String], entry: YAMLNode.Entry, groupType: String?, file: Int, source: TokenSource) {
            self.path = path
            node = entry.value
            location = entry.location
            self.groupType = groupType
            self.file = file
            self.source = source
        }

        var name: String { path.joined(separator: ".") }
        var set: String? { source.set }

        func counts(for side: Side) -> Bool { source.sides.contains(side) }
    }

    /// A value with no reference left in it.
    typealias Resolved = (value: YAMLNode, type: String?)

    private(set) var warnings: [Diagnostic] = []
    private let documents: [YAMLNode]
    /// The one whose tokens are being gathered, which is looked in first.
    private var current: YAMLNode?
    private var lookups: Int = 0
    private var tokens: [Token] = []
    private(set) var byName: [Side: [String: Token]] = [:]
    /// An older export has sets without saying so, and its references leave their names out.
    private(set) var byShortName: [String: [Token]] = [:]
    var pending: [Token] = []
    private var visits: Int = 0
    private var warned: Set<String> = []

    /// Each import has its sources, of which the later win.
    init(_ imports: [[TokenSource]]) throws(Diagnostic) {
        documents = imports.joined().map(\.document)
        for (file, sources) in imports.enumerated() {
            for source in sources {
                let isModern = source.document.holds(key: "$value") || source.document.holds(key: "$ref")
                current = source.document
                try gather(source.document, path: [], type: nil, file: file, source: source, isModern: isModern)
            }
        }
        // One that overrides another need not say its type again.
        var types: [String: String] = [:]
        for token in tokens {
            token.groupType = token.groupType ?? types[token.name]
            types[token.name] = token.node["$type"]?.text ?? token.groupType
        }
        byShortName = Dictionary(grouping: tokens.filter { $0.set == nil }) {
            $0.path.dropFirst().joined(separator: ".")
        }
        for side in Side.allCases {
            // Those that count come last, and so win.
            let others = tokens.filter { !$0.counts(for: side) }
            for token in others.filter(\.source.sides.isEmpty) + others.filter({ !$0.source.sides.isEmpty })
                + tokens.filter({ $0.counts(for: side) })
            {
                byName[side, default: [:]][token.name] = token
            }
        }
    }

    private func warn(_ failure: TokenFailure, name: String, at location: Location) {
        let warning = failure.warning(for: name, at: location)
        if warned.insert(warning.message).inserted { warnings.append(warning) }
    }

    // MARK: Finding tokens

    /// Those by which one token has several values, as in Adobe's Spectrum. Besides light and dark, the earlier wins.
    static let setNames: [String] = [
        "mobile", "spectrum", "desktop", "light", "dark", "darkest", "express", "wireframe",
    ]

    private func isToken(_ node: YAMLNode, isModern: Bool) -> Bool {
        if let sets = node["sets"]?.entries, !sets.isEmpty, sets.allSatisfy({ Self.setNames.contains($0.key) }) {
            return true
        }
        guard isModern else {
            return node["value"].map { $0["value"] == nil || $0["unit"] != nil || node["type"]?.text != nil } ?? false
        }
        guard let reference = node["$ref"]?.text, node["$value"] == nil else { return node["$value"] != nil }
        let path = Self.path(of: reference)
        return path.contains("$value") || group(at: path).map { $0["$value"] != nil || $0["$ref"] != nil } ?? true
    }

    /// Of `{a.b}`, `#/a/b` or `file.json#/a/b`.
    static func path(of reference: String) -> [String] {
        guard !reference.hasPrefix("{") else {
            return reference.dropFirst().dropLast().split(separator: ".").map(String.init)
        }
        return String(reference.drop { $0 != "#" }.dropFirst()).percentDecoded.split(separator: "/").map {
            String($0).replacing("~1", by: "/").replacing("~0", by: "~")
        }
    }

    /// It may be one that a group on the way has only by extending another.
    private func group(at path: [String], extending: [YAMLNode] = []) -> YAMLNode? {
        func member(_ name: String, of group: YAMLNode?) -> YAMLNode? {
            guard let group, group["$extends"] != nil, !extending.contains(where: { $0 === group }),
                lookups < Limits.layers
            else { return group?[name] }
            lookups += 1
            return (try? entries(of: group, extending: extending))?.first { $0.key == name }?.value ?? group[name]
        }
        guard !path.isEmpty else { return nil }
        return (documents + [current].compactMap(\.self)).reversed().lazy.compactMap { document in
            path.reduce(Optional(document)) { member($1, of: $0) }
        }.first
    }

    /// A group's entries with those that it extends. Groups merge; a token is replaced whole.
    private func entries(of node: YAMLNode, extending: [YAMLNode] = []) throws(TokenFailure) -> [YAMLNode.Entry] {
        guard let reference = (node["$extends"] ?? node["$ref"])?.text else { return node.entries ?? [] }
        guard let base = group(at: Self.path(of: reference), extending: extending + [node]), base["$value"] == nil
        else {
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

    private func gather(_ node: YAMLNode, path: [String], type: String?, file: Int, source: TokenSource, isModern: Bool)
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
                tokens.append(
                    Token(path: path + [entry.key], entry: entry, groupType: type, file: file, source: source))
            } else {
                try gather(
                    entry.value, path: path + [entry.key], type: type, file: file, source: source, isModern: isModern)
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
    func library(_ file: Int, at location: Location) -> TokenLibrary {
        let library = TokenLibrary(at: location)
        let own = tokens.filter { $0.file == file }
        func add(_ sides: [Value?], at path: [String], _ location: Location) {
            let known = sides.compactMap(\.self)
            guard let light = known.first, let dark = known.last else { return }
            library.add(Expression(token: light.adapting(to: dark), at: location), at: path[...])
        }
        for token in own {
            guard let set = token.set else { continue }
            let sides = Side.allCases.map {
                token.counts(for: $0) || token.source.sides.isEmpty ? value(of: token, side: $0) : nil
            }
            add(sides, at: set.split(separator: "/").map(String.init) + token.path, token.location)
        }
        for token in own {
            add(
                Side.allCases.map { value(of: byName[$0]?[token.name] ?? token, side: $0) },
                at: token.path, token.location)
        }
        return library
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
