import LaminaGraphics
import LaminaScene
import LaminaSystem

/// What one load of a scene has found.
final class Analysis {
    let path: String
    let scene: Scene?
    let diagnostics: [Diagnostic]
    let index: NameIndex
    private var identities: [ObjectIdentifier: String] = [:]

    /// With `isThorough`, the imported components that the scene does not use are read too. With `focus`, only the layers
    /// that hold that line are.
    init(of path: String, texts: [String: [UInt8]], isThorough: Bool, focus: Int?, media: any MediaLibrary) {
        var options = LoadOptions()
        index = NameIndex(readsAllComponents: isThorough, focus: focus.map { (path, $0) })
        options.index = index
        options.listsTokens = true
        let outcome = try? SceneLoader.load(path, from: EditedFiles(texts), options: options, media: media)
        self.path = path
        scene = outcome?.scene
        diagnostics = outcome?.diagnostics ?? []
    }

    var errors: [Diagnostic] { diagnostics.filter { $0.severity == .error } }

    /// The same for one file in any load.
    func identity(of file: SourceFile) -> String {
        let known =
            identities[ObjectIdentifier(file)] ?? (file.isBuiltIn ? nil : Files.resolved(file.path)) ?? file.path
        identities[ObjectIdentifier(file)] = known
        return known
    }

    /// The same for one symbol in any load.
    func identity(of symbol: Symbol) -> String {
        let origin = symbol.origin.map { " \($0.line):\($0.column) \(identity(of: $0.file))" } ?? ""
        return "\(symbol.kind) \(symbol.name)\(origin)"
    }

    func mention(at place: Location) -> Mention? {
        index.mentions(onLine: place.line) { identity(of: $0) == place.file.path }.first {
            place.isBetween($0.start, and: $0.end)
        }
    }

    /// `symbol` may be of another load.
    func mentions(of symbol: Symbol, from other: Analysis) -> [Mention] {
        let wanted = other.identity(of: symbol)
        return index.mentions { $0.kind == symbol.kind && $0.name == symbol.name && identity(of: $0) == wanted }
    }
}

/// The editor's texts, and otherwise plain files alone, as a pipe or a terminal could keep the server waiting.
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
        guard Files.isPlainFile(path) || saved.identity(of: path) == nil else {
            throw FileFailure("is not a plain file")
        }
        return try saved.bytes(ofFile: path)
    }

    func contents(ofFolder path: String) -> [String]? { saved.contents(ofFolder: path) }
    func identity(of path: String) -> String? { texts[path] == nil ? saved.identity(of: path) : path }
}
