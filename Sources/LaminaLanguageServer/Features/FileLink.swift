import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// Implements go-to-definition for the file that an `import`, an `image` or a `lottie` names.
enum FileLink {
    static let keys: [String] = ["import", "image", "lottie"]

    /// Returns the location of the named file, or nil if the position is not on the name of an existing file.
    static func location(at position: Location, of document: Document, in workspace: Workspace) -> JSON? {
        guard let (node, isOnKey) = document.recoveredTree.node(around: position), !isOnKey, let name = node.text,
            keys.contains(SchemaLookup(at: node).key?.name ?? "")
        else { return nil }
        let path = Files.path(name, besideFile: document.path)
        let file =
            NameIndex.kitFile(named: name) ?? (Files.isRegularFile(path) ? SourceFile(path: path, contents: []) : nil)
        guard let file, let uri = workspace.uri(of: file) else { return nil }
        let top = Location(file: file)
        return JSON([("uri", .text(uri)), ("range", .range(from: top, to: top))])
    }
}
