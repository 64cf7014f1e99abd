import LaminaGraphics
import LaminaSystem

/// A tree of tokens, and the appearances that it gives values for.
struct TokenSource {
    enum Side: String, CaseIterable {
        case light, dark

        /// The one that is among the words of a name such as `themeDark` or `Light mode`, unless both are.
        init?(named name: String) {
            let words = name.words
            let named = Self.allCases.filter { words.contains($0.rawValue) }
            guard named.count == 1 else { return nil }
            self = named[0]
        }

        /// The place of this side's name among those of some modes: the plainest one that has its word.
        func choice(among names: [String]) -> Int? {
            names.indices.filter { Side(named: names[$0]) == self }.min {
                names[$0].words.count < names[$1].words.count
            }
        }
    }

    let document: YAMLNode
    /// Without any, its tokens are only there where no other has their names.
    var sides: Set<Side> = Set(Side.allCases)
    /// The name of a Tokens Studio set, behind which its tokens are too.
    var set: String?

    /// Narrowed to the appearance that a name speaks of, if it does.
    func narrowed(byName name: String?) -> TokenSource {
        guard sides.count > 1, let name, let side = Side(named: name) else { return self }
        return TokenSource(
            document: document, sides: name.words.contains { ["contrast", "hc", "dimmed"].contains($0) } ? [] : [side],
            set: set)
    }

    /// Whether an imported file holds design tokens, and is no scene file.
    static func recognizes(_ document: YAMLNode) -> Bool {
        guard document.weight <= Limits.expansion,
            !["lamina", "layers", "screens"].contains(where: { document[$0]?.text != nil || document[$0]?.items != nil }
            )
        else { return false }
        if document.holds(key: "$value") || document.holds(key: "$ref") || TokenDialects.sources(in: document) != nil {
            return true
        }
        if document["resolutionOrder"]?.items != nil { return true }
        // `value` is also a key of a scene's state and props. It has to stand where a scene would have no mapping.
        let isJSON =
            Files.pathExtension(of: document.location.file.path).hasPrefix("json")
            || document.location.file.path.hasSuffix(".tokens")
        return (document.entries ?? []).contains { entry in
            guard !entry.key.hasPrefix("x-"), entry.value.holds(key: "value") else { return false }
            if entry.value.holdsTypedValue
                || ["size", "scale", "background", "transition", "start", "layers"].contains(entry.key)
            {
                return true
            }
            return !Section.scene.names.contains(entry.key)
                && (isJSON || Suggestion.nearest(to: entry.key, in: Section.scene.names) == nil)
        }
    }
}

extension String {
    /// Its runs of letters in lower case, parted at each capital too.
    fileprivate var words: [String] {
        let spaced = zip(" " + self, self).map { $0.isLowercase && $1.isUppercase ? " \($1)" : "\($1)" }.joined()
        return spaced.lowercased().split { !$0.isLetter }.map(String.init)
    }
}

extension YAMLNode {
    convenience init(_ pairs: [(String, YAMLNode)], at location: Location) {
        self.init(.mapping(pairs.map { Entry(key: $0, location: $1.location, value: $1) }), at: location)
    }

    func holds(key: String) -> Bool { entries?.contains { $0.key == key || $0.value.holds(key: key) } == true }

    fileprivate var holdsTypedValue: Bool {
        let types = [
            "color", "dimension", "spacing", "sizing", "duration", "typography", "shadow", "boxShadow", "borderRadius",
            "opacity",
        ]
        return self["value"] != nil && types.contains(self["type"]?.text ?? "")
            || entries?.contains(where: \.value.holdsTypedValue) == true
    }
}
