import LaminaModel

/// The source that a scene was read from, kept for editing. Once the scene is loaded, only one thread uses it.
package final class SceneText: RetainedSource, @unchecked Sendable {
    /// The imported documents, followed by the scene's own.
    package let documents: [YAMLNode]
    /// The sources of all timings, in the order in which they were read.
    package var timings: [TimingDeclaration] = []
    /// The entries of each layer, keyed by the identity of its template.
    package var layers: [ObjectIdentifier: [ScopedEntry]] = [:]

    /// The variants of each layer that has any, keyed in the same way. Of two that are on, the later wins.
    package var variants: [ObjectIdentifier: [VariantDeclaration]] = [:]
    /// The memoized locations that use a shared value, keyed by `ValueUsages.title`.
    package var usageCache: [String: [Location]] = [:]
    /// The mapping of each keyframe animation and of each step of a sequence, with its scope.
    package var animations: [ObjectIdentifier: (mapping: YAMLNode, scope: Scope)] = [:]
    package var steps: [ObjectIdentifier: [(mapping: YAMLNode, scope: Scope)]] = [:]
    /// The numbers that a drag is changing, whose text in the files is out of date.
    package var liveNumbers: LiveNumbers?
    var heldVariant: HeldVariant?
    private var syntaxTrees: [ObjectIdentifier: SyntaxTree] = [:]
    private var tokenFiles: [ObjectIdentifier: [Location: YAMLNode]] = [:]

    init(documents: [YAMLNode]) { self.documents = documents }

    /// The syntax trees of all files that are not built in.
    package var userSyntaxTrees: [SyntaxTree] {
        documents.map(\.location.file).filter { !$0.isBuiltIn }.map(syntaxTree)
    }

    package func syntaxTree(of file: SourceFile) -> SyntaxTree {
        let tree = syntaxTrees[ObjectIdentifier(file)] ?? SyntaxTree(of: file)
        syntaxTrees[ObjectIdentifier(file)] = tree
        return tree
    }

    package func syntaxNode(at location: Location) -> SyntaxTree.Node? {
        syntaxTree(of: location.file).node(at: location)
    }

    /// Returns the unconverted value of the key at a location in a design-token file.
    package func importedNode(ofKeyAt location: Location) -> YAMLNode? {
        if let cached = tokenFiles[ObjectIdentifier(location.file)] { return cached[location] }
        var values: [Location: YAMLNode] = [:]
        func collect(_ node: YAMLNode) {
            for entry in node.entries ?? [] where values.updateValue(entry.value, forKey: entry.location) == nil {
                collect(entry.value)
            }
        }
        var warnings: [Diagnostic] = []
        if let document = try? YAMLComposer.read(location.file, warnings: &warnings) { collect(document) }
        tokenFiles[ObjectIdentifier(location.file)] = values
        return values[location]
    }
}

extension Scene {
    /// The scene's source files, if it was loaded for editing.
    package var text: SceneText? { retainedSource as? SceneText }
}
