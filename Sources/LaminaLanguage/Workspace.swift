import LaminaGraphics
import LaminaMedia
import LaminaScene
import LaminaSystem

/// The documents that are open, and the loads of them that still hold.
final class Workspace {
    let media: SystemMedia = SystemMedia()
    var imports: ImportGraph = ImportGraph()
    /// By their URIs.
    private(set) var documents: [String: Document] = [:]
    private var analyses: [String: (analysis: Analysis, stamps: [String: FileStamp?])] = [:]

    func set(_ document: Document?, for uri: String) {
        if document == nil || documents[uri] == nil { imports.forget() }
        documents[uri] = document
        analyses = [:]
    }

    func forgetSavedFiles() {
        imports.forget()
        analyses = [:]
    }

    /// The editor's own spelling, if it has the file open. A built-in file is given as a copy.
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

    /// The scenes that import a file, by whatever way.
    func importers(of path: String) -> [String] { imports.scenes(importing: path, open: Array(documents.values)) }

    /// A file that is there to be imported is read as part of a scene that does, whose names it may use.
    func scenePath(for document: Document) -> String {
        document.isScene ? document.path : importers(of: document.path).first ?? document.path
    }

    /// With `isMended`, what is half typed in the document is finished first. What is so in others always is.
    /// For a question about one line, a whole load is used if there is one, but none is made.
    func analysis(of document: Document, isMended: Bool = true, near line: Int? = nil) -> Analysis {
        let key = "\(isMended && document.outline.failure != nil) \(document.uri)"
        if let known = analyses[key], known.stamps.allSatisfy({ FileStamp($0) == $1 }) { return known.analysis }
        if focus(on: line, of: document) != nil {
            return load(for: document, as: document.whole.file.bytes, near: line)
        }
        let analysis = load(for: document, as: isMended ? document.whole.file.bytes : document.text)
        let paths = analysis.index.paths + media.files
        analyses[key] = (analysis, Dictionary(paths.map { ($0, FileStamp($0)) }) { first, _ in first })
        return analysis
    }

    /// Nil where a part would not do: what an anchor means depends on the layers that use it.
    private func focus(on line: Int?, of document: Document) -> Int? {
        guard let line, document.isScene else { return nil }
        let above = (1...max(line, 1)).reversed().lazy.map(document.file.bytes(ofLine:))
        return above.first { $0.first?.isInName == true }?.starts(with: "x-".utf8) == true ? nil : line
    }

    func load(for document: Document, as text: [UInt8], near line: Int? = nil) -> Analysis {
        load(
            scenePath(for: document), changing: [document.path: text], isThorough: !document.isScene,
            focus: focus(on: line, of: document))
    }

    func load(_ path: String, changing changed: [String: [UInt8]] = [:], isThorough: Bool, focus: Int? = nil)
        -> Analysis
    {
        let open = documents.values.filter { changed[$0.path] == nil }.map { ($0.path, $0.whole.file.bytes) }
        media.beginLoad()
        return Analysis(
            of: path, texts: changed.merging(open) { own, _ in own }, isThorough: isThorough, focus: focus, media: media
        )
    }
}
