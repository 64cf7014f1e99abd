import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// A tree of tokens, and the appearances that it gives values for.
struct TokenSource {
    enum TokenAppearance: String, CaseIterable {
        case light, dark

        /// Finds the appearance among the words of a name such as `themeDark` or `Light mode`. Fails if the name has
        /// neither word, or both.
        init?(named name: String) {
            let words = name.words
            let named = Self.allCases.filter { words.contains($0.rawValue) }
            guard named.count == 1 else { return nil }
            self = named[0]
        }

        /// Returns the index of the mode name that stands for this appearance: of those that contain its word, the one
        /// with the fewest words.
        func bestMatch(among names: [String]) -> Int? {
            names.indices.filter { TokenAppearance(named: names[$0]) == self }.min {
                names[$0].words.count < names[$1].words.count
            }
        }
    }

    let document: YAMLNode
    /// The appearances that the tokens apply to. If this is empty, they are used only where no other source defines
    /// their names.
    var appearances: Set<TokenAppearance> = Set(TokenAppearance.allCases)
    /// The name of the Tokens Studio set, if any. The tokens are also available with this name as a prefix.
    var set: String?

    /// Returns the source restricted to the appearance that a name indicates, if it indicates one. High-contrast and
    /// dimmed variants apply to none.
    func narrowed(byName name: String?) -> TokenSource {
        guard appearances.count > 1, let name, let appearance = TokenAppearance(named: name) else { return self }
        return TokenSource(
            document: document,
            appearances: name.words.contains { ["contrast", "hc", "dimmed"].contains($0) } ? [] : [appearance],
            set: set)
    }

    /// Returns true if an imported document contains design tokens and is not a scene file.
    static func recognizes(_ document: YAMLNode) -> Bool {
        guard document.nodeCount <= Limits.expansion,
            !["lamina", "layers", "screens"].contains(where: { document[$0]?.text != nil || document[$0]?.items != nil }
            )
        else { return false }
        if document.containsNested(key: "$value") || document.containsNested(key: "$ref")
            || TokenDialects.sources(in: document) != nil
        {
            return true
        }
        if document["resolutionOrder"]?.items != nil { return true }
        // `value` is also a key in a scene's state and props, so it counts only where a scene would have no such
        // mapping.
        let isJSON =
            Files.pathExtension(of: document.location.file.path).hasPrefix("json")
            || document.location.file.path.hasSuffix(".tokens")
        return (document.entries ?? []).contains { entry in
            guard !entry.key.hasPrefix("x-"), entry.value.containsNested(key: "value") else { return false }
            if entry.value.containsTypedValue { return true }
            let declaringKeys = ImportedDeclarations.broughtKeys.filter { $0 != "data" } + ["scripts"]
            if SchemaSection.scene.names.contains(entry.key) { return !declaringKeys.contains(entry.key) }
            return isJSON || Suggestion.nearest(to: entry.key, in: declaringKeys) == nil
        }
    }
}

extension String {
    /// The string's words in lower case, split at non-letters and at camel-case boundaries.
    fileprivate var words: [String] {
        let spaced = zip(" " + self, self).map { $0.isLowercase && $1.isUppercase ? " \($1)" : "\($1)" }.joined()
        return spaced.lowercased().split { !$0.isLetter }.map(String.init)
    }
}

extension YAMLNode {
    convenience init(_ pairs: [(String, YAMLNode)], at location: Location) {
        self.init(.mapping(pairs.map { Entry(key: $0, location: $1.location, value: $1) }), at: location)
    }

    /// Returns true if this mapping, or any mapping nested in it, has the key.
    func containsNested(key: String) -> Bool {
        entries?.contains { $0.key == key || $0.value.containsNested(key: key) } == true
    }

    fileprivate var containsTypedValue: Bool {
        let types = [
            "color", "dimension", "spacing", "sizing", "duration", "typography", "shadow", "boxShadow", "borderRadius",
            "opacity",
        ]
        return self["value"] != nil && types.contains(self["type"]?.text ?? "")
            || entries?.contains(where: \.value.containsTypedValue) == true
    }
}
