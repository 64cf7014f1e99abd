/// A change to a file that mends what a diagnostic reports.
package struct Fix: Sendable {
    package let title: String
    package let file: SourceFile
    package let bytes: Range<Int>
    package let text: String
}

extension Fix {
    /// Adds a key after the last one of a mapping, in that mapping's style.
    init?(adding key: String, _ value: String, toMappingAt location: Location) {
        let outline = Outline(of: location.file)
        defer { withExtendedLifetime(outline) {} }
        let mappings = outline.pieces.lazy.filter { $0.kind == .mapping }
        guard let mapping = mappings.first(where: { $0.start == location }), let last = mapping.children.last else {
            return nil
        }
        let end = mapping.isFlow ? last.end.offset : location.file.bytes(ofLine: last.end.line).endIndex
        let entry = Phrase.key(key, isJSON: mapping.isJSON) + ": " + value
        self.init(title: "Add '\(entry)'", file: location.file, bytes: end..<end, text: mapping.separator + entry)
    }
}
