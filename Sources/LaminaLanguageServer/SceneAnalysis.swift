import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem
import LaminaTokens

/// The result of loading a scene once: its diagnostics and its index of names.
final class SceneAnalysis {
    let path: String
    let scene: Scene?
    let diagnostics: [Diagnostic]
    let index: NameIndex
    private var identities: [ObjectIdentifier: String] = [:]

    /// Loads a scene. With `readsAllComponents`, imported components that the scene does not use are read too. With
    /// `focus`, only the layers that contain that line are read.
    init(of path: String, texts: [String: [UInt8]], readsAllComponents: Bool, focus: Int?, media: any MediaLibrary) {
        var options = LoadOptions()
        index = NameIndex(readsAllComponents: readsAllComponents, focus: focus.map { (path, $0) })
        options.index = index
        options.listsTokens = true
        let outcome = try? SceneLoader.load(path, from: EditedFiles(texts), options: options, media: media)
        self.path = path
        scene = outcome?.scene
        diagnostics = outcome?.diagnostics ?? []
    }

    var errors: [Diagnostic] { diagnostics.filter { $0.severity == .error } }

    /// Returns an identifier for a file that is the same in every load.
    func identity(of file: SourceFile) -> String {
        let identifier =
            identities[ObjectIdentifier(file)] ?? (file.isBuiltIn ? nil : Files.resolved(file.path)) ?? file.path
        identities[ObjectIdentifier(file)] = identifier
        return identifier
    }

    /// Returns an identifier for a symbol that is the same in every load.
    func identity(of symbol: Symbol) -> String {
        let origin = symbol.origin.map { " \($0.line):\($0.column) \(identity(of: $0.file))" } ?? ""
        return "\(symbol.kind) \(symbol.name)\(origin)"
    }

    func reference(at position: Location) -> SymbolReference? {
        index.references(onLine: position.line) { identity(of: $0) == position.file.path }.first {
            position.isBetween($0.start, and: $0.end)
        }
    }

    /// Returns this load's declarations and uses of a symbol, which comes from the load `other`.
    func references(of symbol: Symbol, from other: SceneAnalysis) -> [SymbolReference] {
        let wanted = other.identity(of: symbol)
        return index.references { $0.kind == symbol.kind && $0.name == symbol.name && identity(of: $0) == wanted }
    }
}

/// Serves the editor's texts, and otherwise only regular files, since reading a pipe or a terminal could block the
/// server.
private struct EditedFiles: FileSource {
    private let texts: [String: [UInt8]]
    private let saved: SavedFiles = SavedFiles()

    init(_ texts: [String: [UInt8]]) { self.texts = texts }

    func bytes(ofFile path: String) throws(FileFailure) -> [UInt8] {
        if let text = texts[saved.identity(of: path) ?? path] {
            guard text.count <= Limits.fileSize else {
                throw FileFailure("is over the limit of \(Limits.fileSize >> 20) MB")
            }
            return text
        }
        guard Files.isRegularFile(path) || saved.identity(of: path) == nil else {
            throw FileFailure("is not a plain file")
        }
        return try saved.bytes(ofFile: path)
    }

    func contents(ofFolder path: String) -> [String]? { saved.contents(ofFolder: path) }
    func identity(of path: String) -> String? { texts[path] == nil ? saved.identity(of: path) : path }
}
