import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// Imports design tokens: the W3C Community Group's format, its drafts, and the output of Tokens Studio and Style
/// Dictionary. This class finds the tokens and resolves references; `TokenConverter` converts their values.
final class DesignTokenImporter {
    typealias TokenAppearance = TokenSource.TokenAppearance

    final class Token {
        /// The token's groups and name, without the name of its set.
        let path: [String]
        let node: YAMLNode
        let location: Location
        var groupType: String?
        /// The index of the token's import among the imports of design tokens.
        let importIndex: Int
        let source: TokenSource
        var resolved: [TokenAppearance: Result<Resolved, TokenError>] = [:]

        init(path: [String], entry: YAMLNode.Entry, groupType: String?, importIndex: Int, source: TokenSource) {
            self.path = path
            node = entry.value
            location = entry.location
            self.groupType = groupType
            self.importIndex = importIndex
            self.source = source
        }

        var name: String { path.joined(separator: ".") }
        var set: String? { source.set }

        func applies(for appearance: TokenAppearance) -> Bool { source.appearances.contains(appearance) }
    }

    /// A value with no reference left in it.
    typealias Resolved = (value: YAMLNode, type: String?)

    private(set) var warnings: [Diagnostic] = []
    private let documents: [YAMLNode]
    /// The document whose tokens are being collected. References are looked up in it first.
    private var currentDocument: YAMLNode?
    private var lookupCount: Int = 0
    private var tokens: [Token] = []
    private(set) var byName: [TokenAppearance: [String: Token]] = [:]
    /// The tokens keyed by their names without the first group. Older exports have undeclared sets, whose names their
    /// references leave out.
    private(set) var byShortName: [String: [Token]] = [:]
    /// The tokens that are being resolved, for detecting cycles.
    var resolutionStack: [Token] = []
    private var visitCount: Int = 0
    private var warned: Set<String> = []

    /// Collects the tokens of all imports. Each import is a list of sources, of which the later ones win.
    init(_ imports: [[TokenSource]]) throws(Diagnostic) {
        documents = imports.joined().map(\.document)
        for (importIndex, sources) in imports.enumerated() {
            for source in sources {
                let isModern =
                    source.document.containsNested(key: "$value") || source.document.containsNested(key: "$ref")
                currentDocument = source.document
                try collect(
                    source.document, path: [], type: nil, importIndex: importIndex, source: source, isModern: isModern)
            }
        }
        // A token that overrides another inherits its type.
        var types: [String: String] = [:]
        for token in tokens {
            token.groupType = token.groupType ?? types[token.name]
            types[token.name] = token.node["$type"]?.text ?? token.groupType
        }
        byShortName = Dictionary(grouping: tokens.filter { $0.set == nil }) {
            $0.path.dropFirst().joined(separator: ".")
        }
        for appearance in TokenAppearance.allCases {
            // The tokens that apply to this appearance come last, and so win.
            let others = tokens.filter { !$0.applies(for: appearance) }
            for token in others.filter(\.source.appearances.isEmpty) + others.filter({ !$0.source.appearances.isEmpty })
                + tokens.filter({ $0.applies(for: appearance) })
            {
                byName[appearance, default: [:]][token.name] = token
            }
        }
    }

    private func warn(_ failure: TokenError, name: String, at location: Location) {
        let warning = failure.warning(for: name, at: location)
        if warned.insert(warning.message).inserted { warnings.append(warning) }
    }

    // MARK: Finding tokens

    /// The keys under which one token can have several values, as in Adobe's Spectrum. The appearance's own key is
    /// tried first, then these in order.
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

    /// Splits a reference of the form `{a.b}`, `#/a/b` or `file.json#/a/b` into its path components.
    static func path(of reference: String) -> [String] {
        guard !reference.hasPrefix("{") else {
            return reference.dropFirst().dropLast().split(separator: ".").map(String.init)
        }
        return String(reference.drop { $0 != "#" }.dropFirst()).percentDecoded.split(separator: "/").map {
            String($0).replacing("~1", by: "/").replacing("~0", by: "~")
        }
    }

    /// Returns the node at a path. The path may lead through members that a group only inherits with `$extends`.
    private func group(at path: [String], extending: [YAMLNode] = []) -> YAMLNode? {
        func member(_ name: String, of group: YAMLNode?) -> YAMLNode? {
            guard let group, group["$extends"] != nil, !extending.contains(where: { $0 === group }),
                lookupCount < Limits.layers
            else { return group?[name] }
            lookupCount += 1
            return (try? entries(of: group, extending: extending))?.first { $0.key == name }?.value ?? group[name]
        }
        guard !path.isEmpty else { return nil }
        return (documents + [currentDocument].compactMap(\.self)).reversed().lazy.compactMap { document in
            path.reduce(Optional(document)) { member($1, of: $0) }
        }.first
    }

    /// Returns a group's entries, including those that it inherits. Groups are merged; a token is replaced as a whole.
    private func entries(of node: YAMLNode, extending: [YAMLNode] = []) throws(TokenError) -> [YAMLNode.Entry] {
        guard let reference = (node["$extends"] ?? node["$ref"])?.text else { return node.entries ?? [] }
        guard let base = group(at: Self.path(of: reference), extending: extending + [node]), base["$value"] == nil
        else {
            throw TokenError("extends '\(reference)', which is no group")
        }
        guard !extending.contains(where: { $0 === base }), extending.count < 50 else {
            throw TokenError("extends itself, in a cycle")
        }
        return Self.merge(
            try entries(of: base, extending: extending + [node]),
            with: (node.entries ?? []).filter { $0.key != "$extends" && $0.key != "$ref" })
    }

    private static func merge(_ base: [YAMLNode.Entry], with overrides: [YAMLNode.Entry]) -> [YAMLNode.Entry] {
        let inherited = Dictionary(base.map { ($0.key, $0.value) }) { first, _ in first }
        let replaced = Set(overrides.map(\.key))
        return base.filter { !replaced.contains($0.key) }
            + overrides.map { entry in
                guard let old = inherited[entry.key], let below = old.entries, let above = entry.value.entries,
                    [old, entry.value].allSatisfy({ $0["$value"] == nil && $0["$ref"] == nil })
                else { return entry }
                return YAMLNode.Entry(
                    key: entry.key, location: entry.location,
                    value: YAMLNode(.mapping(merge(below, with: above)), at: entry.value.location))
            }
    }

    private func collect(
        _ node: YAMLNode, path: [String], type: String?, importIndex: Int, source: TokenSource, isModern: Bool
    )
        throws(Diagnostic)
    {
        var members = node.entries ?? []
        do { members = try entries(of: node) } catch {
            warn(error, name: path.joined(separator: "."), at: node.location)
        }
        visitCount += members.count + 1
        let maxDepth = Limits.nesting / 2
        guard visitCount <= Limits.layers, path.count < maxDepth else {
            let limit = path.count < maxDepth ? "\(Limits.layers.grouped) tokens and groups" : "\(maxDepth) levels"
            throw node.error(
                "these tokens are too many, or too deep, once groups are extended: the limit is \(limit)",
                hint: "Does a group extend one that it lies in?")
        }
        let type = members.first { $0.key == "$type" || $0.key == "type" }?.value.text ?? type
        for entry in members where entry.value.entries != nil && (!entry.key.hasPrefix("$") || entry.key == "$root") {
            if isToken(entry.value, isModern: isModern) {
                tokens.append(
                    Token(
                        path: path + [entry.key], entry: entry, groupType: type, importIndex: importIndex,
                        source: source))
            } else {
                try collect(
                    entry.value, path: path + [entry.key], type: type, importIndex: importIndex, source: source,
                    isModern: isModern)
            }
        }
    }

    // MARK: Values

    private func value(of token: Token, appearance: TokenAppearance) -> Value? {
        let name = ([token.set].compactMap(\.self) + token.path).joined(separator: ".")
        var converter = TokenConverter()
        do {
            let (node, type) = try resolve(token, appearance: appearance)
            let value = try converter.value(of: node, type: type)
            for loss in converter.droppedFeatures { warn(TokenError("loses \(loss)"), name: name, at: token.location) }
            return value
        } catch {
            warn(TokenError(error.reason + ", and is left out"), name: name, at: token.location)
            return nil
        }
    }

    /// Converts the tokens of one import. A token in a set is available both under its own name and prefixed with the
    /// set's name.
    func library(_ importIndex: Int, at location: Location) -> TokenLibrary {
        let library = TokenLibrary(at: location)
        let importedTokens = tokens.filter { $0.importIndex == importIndex }
        func add(_ values: [Value?], at path: [String], _ location: Location) {
            let present = values.compactMap(\.self)
            guard let light = present.first, let dark = present.last else { return }
            library.add(Expression(token: light.adapting(to: dark), at: location), at: path[...])
        }
        for token in importedTokens {
            guard let set = token.set else { continue }
            let values = TokenAppearance.allCases.map {
                token.applies(for: $0) || token.source.appearances.isEmpty ? value(of: token, appearance: $0) : nil
            }
            add(values, at: set.split(separator: "/").map(String.init) + token.path, token.location)
        }
        for token in importedTokens {
            add(
                TokenAppearance.allCases.map { value(of: byName[$0]?[token.name] ?? token, appearance: $0) },
                at: token.path, token.location)
        }
        return library
    }
}

extension Value {
    /// Combines a light and a dark value. Records and lists of the same shape are combined element by element, so that
    /// a shadow or a font stays a mapping.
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
