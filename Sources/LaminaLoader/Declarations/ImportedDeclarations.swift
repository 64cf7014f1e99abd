import LaminaModel

/// Joins the screens, state, formulas and sequences of a scene's imports with its own.
package enum ImportedDeclarations {
    private static let joinedKeys: [String] = ["state", "let", "sequences", "screens"]
    /// The keys that an import brings, or that say how to read it.
    package static let broughtKeys: [String] =
        joinedKeys + ["lamina", "import", "tokens", "data", "components", "transitions"]

    /// Returns the scene's document with the imports' declarations in it. Of two with one name, the later wins.
    static func join(_ libraries: [YAMLNode], into document: YAMLNode) throws(Diagnostic) -> YAMLNode {
        // The scene's own names hide imported ones of any kind, although state would otherwise hide a token.
        let ownNames = Set(["tokens", "data", "state", "let"].flatMap { document[$0]?.entries ?? [] }.map(\.key))
        var result = document
        for key in joinedKeys {
            var imported: [YAMLNode.Entry] = []
            for library in libraries { imported += try library[key]?.mapping(key) ?? [] }
            guard !imported.isEmpty else { continue }
            let own = try document[key]?.mapping(key) ?? []
            if key == "state" || key == "let" {
                let hidden = ownNames.subtracting(own.map(\.key))
                imported.removeAll { hidden.contains($0.key) }
            }
            // A declaration that is replaced keeps its place, since those after it may read it.
            var entries: [YAMLNode.Entry] = []
            var positions: [String: Int] = [:]
            for entry in imported + own {
                if let position = positions[entry.key] {
                    entries[position] = entry
                } else {
                    positions[entry.key] = entries.count
                    entries.append(entry)
                }
            }
            result = result.replacing(key, by: YAMLNode(.mapping(entries), at: (document[key] ?? document).location))
        }
        return result
    }

    /// Returns the warning about the keys of an imported file that are not brought, if it has any.
    static func warning(about library: YAMLNode, importedBy node: YAMLNode) -> Diagnostic? {
        let left = (library.entries ?? []).map(\.key).filter { !broughtKeys.contains($0) && !$0.hasPrefix("x-") }
        guard !left.isEmpty else { return nil }
        return Diagnostic(
            "this import does not bring the file's \(left.map { "'\($0)'" }.joined(separator: ", "))",
            at: node.location,
            hint: "Move what both scenes use to a file of its own.", severity: .warning)
    }
}
