import LaminaScene
import LaminaSystem

/// The file that an `import`, an `image` or a `lottie` names, for going to its definition.
enum FileLink {
    static let keys: [String] = ["import", "image", "lottie"]

    /// Returns nil where the place is not on the name of a file that exists.
    static func location(at place: Location, of document: Document, in workspace: Workspace) -> JSON? {
        guard let (piece, isOnKey) = document.whole.piece(around: place), !isOnKey, let name = piece.text,
            keys.contains(Vocabulary(at: piece).key?.name ?? "")
        else { return nil }
        let path = Files.path(name, besideFile: document.path)
        let file =
            NameIndex.kitFile(named: name) ?? (Files.isPlainFile(path) ? SourceFile(path: path, contents: []) : nil)
        guard let file, let uri = workspace.uri(of: file) else { return nil }
        let top = Location(file: file)
        return JSON([("uri", .text(uri)), ("range", .range(from: top, to: top))])
    }
}
