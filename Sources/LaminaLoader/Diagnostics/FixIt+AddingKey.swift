import LaminaModel

extension FixIt {
    /// Adds a key after the last one of a mapping, in that mapping's style.
    init?(adding key: String, _ value: String, toMappingAt location: Location) {
        let tree = SyntaxTree(of: location.file)
        defer { withExtendedLifetime(tree) {} }
        let mappings = tree.nodes.lazy.filter { $0.kind == .mapping }
        guard let mapping = mappings.first(where: { $0.start == location }), let last = mapping.children.last else {
            return nil
        }
        let end = mapping.isFlow ? last.end.offset : location.file.bytes(ofLine: last.end.line).endIndex
        let entry = YAMLLiteral.key(key, isJSON: mapping.isJSON) + ": " + value
        self.init(title: "Add '\(entry)'", file: location.file, bytes: end..<end, text: mapping.separator + entry)
    }
}
