/// What a scene was read from, for changing it there. Once the scene is loaded, only one thread uses it.
package final class SceneText: @unchecked Sendable {
    /// The scene's own last.
    let documents: [YAMLNode]
    /// In the order in which they were read.
    var timings: [TimingSource] = []
    /// The keys of each template.
    var layers: [ObjectIdentifier: [ScopedEntry]] = [:]

    var knownUsers: [String: [Location]] = [:]
    private var outlines: [ObjectIdentifier: Outline] = [:]
    private var tokenFiles: [ObjectIdentifier: [Location: YAMLNode]] = [:]

    init(documents: [YAMLNode]) { self.documents = documents }

    /// Those of the files that the user has written.
    var ownOutlines: [Outline] { documents.map(\.location.file).filter { !$0.isBuiltIn }.map(outline) }

    func outline(of file: SourceFile) -> Outline {
        let outline = outlines[ObjectIdentifier(file)] ?? Outline(of: file)
        outlines[ObjectIdentifier(file)] = outline
        return outline
    }

    func piece(at location: Location) -> Outline.Piece? { outline(of: location.file).piece(at: location) }

    /// What stands behind a key of a file of design tokens, before it was converted.
    func importedNode(ofKeyAt location: Location) -> YAMLNode? {
        if let known = tokenFiles[ObjectIdentifier(location.file)] { return known[location] }
        var values: [Location: YAMLNode] = [:]
        func gather(_ node: YAMLNode) {
            for entry in node.entries ?? [] where values.updateValue(entry.value, forKey: entry.location) == nil {
                gather(entry.value)
            }
        }
        var warnings: [Diagnostic] = []
        if let document = try? YAMLComposer.read(location.file, warnings: &warnings) { gather(document) }
        tokenFiles[ObjectIdentifier(location.file)] = values
        return values[location]
    }
}
