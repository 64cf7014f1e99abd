import LaminaModel

/// Converts other tools' design tokens into documents that a scene can import. One importer serves one load.
///
/// Each method adds the files that it reads, and its warnings, to the outcome.
package protocol TokenImporter {
    typealias Outcome = SceneLoader.Outcome

    /// Returns the document of a token file in some dialect of JSON, or nil to leave the file to the YAML parser.
    func parse(_ file: SourceFile) throws(Diagnostic) -> YAMLNode?
    /// Returns true if the document holds design tokens, and not a scene's keys.
    func recognizes(_ document: YAMLNode) -> Bool
    func readAssetCatalog(at path: String, namedBy node: YAMLNode, into outcome: inout Outcome) throws(Diagnostic)
        -> YAMLNode

    /// Queues tokens for the library at an index. Imports may refer to one another, so all are converted at the end.
    mutating func add(_ document: YAMLNode, named name: String, libraryIndex: Int, into outcome: inout Outcome)
        throws(Diagnostic)
    mutating func addFolder(at path: String, namedBy node: YAMLNode, libraryIndex: Int, into outcome: inout Outcome)
        throws(Diagnostic)
    /// Replaces the libraries of all queued imports by their tokens.
    func convert(_ libraries: inout [YAMLNode], into outcome: inout Outcome) throws(Diagnostic)
}
