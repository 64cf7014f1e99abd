import LaminaModel

extension KeyName {
    /// Reads a key's name in lower case. Throws if there is no such key.
    static func validated(_ node: YAMLNode) throws(Diagnostic) -> String {
        let name = try node.name(of: "a key").lowercased()
        guard case let key = parts(of: name).key, key.count == 1 || words.contains(key) else {
            var error = node.error("there is no key '\(name)'", hint: Suggestion.hint(for: name, among: words))
            ForeignSyntax.addModifierFixIt(of: node, in: &error)
            throw error
        }
        return name
    }
}
