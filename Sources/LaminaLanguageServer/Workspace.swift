import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaSystem

/// The open documents, and a cache of their analyses.
final class Workspace {
    let media: SystemMedia = SystemMedia()
    var imports: ImportGraph = ImportGraph()
    /// The open documents, keyed by URI.
    private(set) var documents: [String: Document] = [:]
    private var analyses: [String: (analysis: SceneAnalysis, stamps: [String: FileStamp?])] = [:]

    func set(_ document: Document?, for uri: String) {
        if document == nil || documents[uri] == nil { imports.invalidateListings() }
        documents[uri] = document
        analyses = [:]
    }

    func invalidateCaches() {
        imports.invalidateListings()
        analyses = [:]
    }

    /// Returns a file's URI, in the editor's own form if the file is open. A built-in file is written to a temporary
    /// copy, whose URI is returned.
    func uri(of file: SourceFile) -> String? {
        guard !file.isBuiltIn else {
            guard let copy = SessionFolder.file(named: Files.name(of: file.path) + ".yaml"),
                (try? OutputFile.write(file.bytes, to: copy)) != nil
            else { return nil }
            return Files.uri(ofPath: copy)
        }
        let path = Files.resolved(file.path) ?? file.path
        return documents.values.first { $0.path == path }?.uri ?? Files.uri(ofPath: path)
    }

    /// Returns the scenes that import a file, directly or indirectly.
    func importers(of path: String) -> [String] { imports.scenes(importing: path, open: Array(documents.values)) }

    /// Returns the scene to load for a document. A library file is analysed as part of a scene that imports it, whose
    /// names it may use.
    func scenePath(for document: Document) -> String {
        document.isScene ? document.path : importers(of: document.path).first ?? document.path
    }

    /// Returns a document's analysis. With `recoversErrors`, its half-typed lines are repaired first; those of other
    /// documents always are. With `line`, a cached full analysis is used if there is one, and otherwise only the layers
    /// around that line are loaded.
    func analysis(of document: Document, recoversErrors: Bool = true, near line: Int? = nil) -> SceneAnalysis {
        let key = "\(recoversErrors && document.syntaxTree.failure != nil) \(document.uri)"
        if let cached = analyses[key], cached.stamps.allSatisfy({ FileStamp($0) == $1 }) { return cached.analysis }
        if focus(on: line, of: document) != nil {
            return load(for: document, as: document.recoveredTree.file.bytes, near: line)
        }
        let analysis = load(for: document, as: recoversErrors ? document.recoveredTree.file.bytes : document.text)
        let paths = analysis.index.paths + media.files
        analyses[key] = (analysis, Dictionary(paths.map { ($0, FileStamp($0)) }) { first, _ in first })
        return analysis
    }

    /// Returns the line to restrict a load to, or nil if a partial load would not do: what an anchor under an `x-` key
    /// means depends on the layers that use it.
    private func focus(on line: Int?, of document: Document) -> Int? {
        guard let line, document.isScene else { return nil }
        let above = (1...max(line, 1)).reversed().lazy.map(document.file.bytes(ofLine:))
        return above.first { $0.first?.isIdentifierByte == true }?.starts(with: "x-".utf8) == true ? nil : line
    }

    func load(for document: Document, as text: [UInt8], near line: Int? = nil) -> SceneAnalysis {
        load(
            scenePath(for: document), changing: [document.path: text], readsAllComponents: !document.isScene,
            focus: focus(on: line, of: document))
    }

    func load(_ path: String, changing changed: [String: [UInt8]] = [:], readsAllComponents: Bool, focus: Int? = nil)
        -> SceneAnalysis
    {
        let open = documents.values.filter { changed[$0.path] == nil }.map { ($0.path, $0.recoveredTree.file.bytes) }
        media.beginLoad()
        return SceneAnalysis(
            of: path, texts: changed.merging(open) { own, _ in own }, readsAllComponents: readsAllComponents,
            focus: focus, media: media
        )
    }
}
