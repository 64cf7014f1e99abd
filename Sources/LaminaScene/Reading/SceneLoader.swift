import LaminaGraphics
import LaminaSystem

/// Reads a scene file and all that it imports.
package struct SceneLoader {
    package struct Outcome: Sendable {
        /// Nil if there is an error among the diagnostics.
        package var scene: Scene?
        package var diagnostics: [Diagnostic] = []
        /// The scene files that were read, or were looked for.
        package var files: [String] = []
    }

    /// A slip in one of these keys would make errors of all that uses what it holds.
    private static let foundations: [String] = ["import", "tokens", "state", "components", "transitions", "screens"]

    private let files: any FileSource
    private var outcome: Outcome = Outcome()
    private var libraries: [YAMLNode] = []
    private var visited: Set<String> = []
    /// The files of design tokens, each with its place among the libraries. They may refer to one another.
    private var tokenFiles: [(sources: [TokenSource], place: Int)] = []
    private var errors: [Diagnostic] = []

    private init(files: any FileSource) { self.files = files }

    package static func load(
        _ path: String, from files: any FileSource = SavedFiles(), options: LoadOptions = LoadOptions(),
        media: any MediaLibrary
    ) throws(LoadOptions.Mistake) -> Outcome {
        var loader = SceneLoader(files: files)
        defer { options.index?.paths = loader.outcome.files }
        let document: YAMLNode
        let recording: YAMLNode.Entry?
        do throws(Diagnostic) {
            loader.libraries.append(BuiltInFiles.transitions)
            loader.visited.insert(files.identity(of: path) ?? path)
            document = try loader.versioned(loader.file(at: path, namedBy: nil))
            try loader.followImports(of: document, depth: 0)
            try loader.convertTokenFiles()
            guard !document.isBlank else {
                throw document.error(
                    "the file is empty", mend: "A scene can be as short as: layers: [{fill: systemBlue}]")
            }
            recording = try options.script.flatMap { name throws(Diagnostic) in
                document["scripts"]?[name] == nil && SceneFiles.isNamedLikeOne(name)
                    ? try loader.recording(at: name) : nil
            }
        } catch {
            loader.outcome.diagnostics += loader.errors + [error] + error.others
            if !error.location.file.isBuiltIn { loader.outcome.files.append(error.location.file.path) }
            return loader.outcome
        }
        let reader = SceneReader(media: media)
        for error in loader.errors { reader.report(error) }
        let text = options.keepsText ? SceneText(documents: loader.libraries + [document]) : nil
        reader.globals.text = text
        reader.globals.index = options.index
        options.index?.globals = reader.globals
        loader.outcome.scene = try reader.read(
            document, libraries: loader.libraries, recording: recording, options: options)
        loader.outcome.scene?.text = text
        // An error says all that a warning of how the same place was typed would.
        let explained = Set(reader.diagnostics.filter(\.isAboutTyping).map(\.location))
        let warnings = loader.outcome.diagnostics.filter { !explained.contains($0.location) }
        // They come in the order of the lines, whatever order they were found in.
        loader.outcome.diagnostics = (warnings + reader.diagnostics).sorted { $0.location.precedes($1.location) }
        return loader.outcome
    }

    private mutating func file(at path: String, namedBy node: YAMLNode?) throws(Diagnostic) -> SourceFile {
        outcome.files.append(path)
        do { return SourceFile(path: path, contents: try files.bytes(ofFile: path)) } catch {
            throw node?.error("the file '\(node?.text ?? path)' \(error.reason)")
                ?? Diagnostic("the file \(error.reason)", at: Location(file: SourceFile(path: path, contents: [])))
        }
    }

    /// The first script of a file, which may also be a bare list of steps.
    private mutating func recording(at path: String) throws(Diagnostic) -> YAMLNode.Entry {
        let document = try versioned(file(at: path, namedBy: nil))
        if document.items == nil { try document.allow(["lamina", "scripts"], in: "a recording") }
        guard let steps = document.items != nil ? document : try document["scripts"]?.mapping("scripts").first?.value
        else { throw document.error("this file holds no script") }
        return YAMLNode.Entry(key: path, location: document.location, value: steps)
    }

    private mutating func versioned(_ file: SourceFile) throws(Diagnostic) -> YAMLNode {
        let document = try YAMLComposer.read(file, warnings: &outcome.diagnostics)
        // A newer format may have keys that this program has never heard of, so the version goes first.
        if let node = document["lamina"] {
            guard let version = node.text.flatMap({ Double($0) }), version >= 1 else {
                throw node.error("expected a format version, such as 1")
            }
            guard version <= Double(Scene.formatVersion) else {
                throw node.error(
                    "this file has format version \(version.formatted), newer than the \(Scene.formatVersion) that this program reads",
                    mend: "Update Lamina.")
            }
        }
        return document
    }

    private mutating func convertTokenFiles() throws(Diagnostic) {
        AppearancePair.join(&libraries)
        guard !tokenFiles.isEmpty else { return }
        let importer = try DesignTokens(tokenFiles.map(\.sources))
        for (index, file) in tokenFiles.enumerated() {
            libraries[file.place] = importer.library(index, at: libraries[file.place].location).document
        }
        outcome.diagnostics += importer.warnings
    }

    private mutating func followImports(of document: YAMLNode, depth: Int) throws(Diagnostic) {
        let file = document.location.file
        do { try document.allow(.scene) } catch {
            let unknown = document.entries?.map(\.key).filter { !Section.scene.names.contains($0) }
            guard unknown?.allSatisfy({ Suggestion.nearest(to: $0, in: Self.foundations) == nil }) == true else {
                throw error
            }
            errors.append(error)
        }
        for node in document["import"]?.oneOrMany ?? [] { try follow(import: node, in: file, depth: depth) }
    }

    private mutating func follow(import node: YAMLNode, in file: SourceFile, depth: Int) throws(Diagnostic) {
        let name = try node.name(of: "a file")
        guard depth < Limits.nesting else { throw node.error("imports are nested more than \(Limits.nesting) deep") }
        if BuiltInFiles.kitNames.contains(name) {
            if visited.insert(name).inserted { libraries += BuiltInFiles.kitDocuments }
            return
        }
        let path = file.path(of: name)
        let identity = files.identity(of: path)
        guard visited.insert(identity ?? path).inserted else { return }
        if name.hasPrefix("lamina/"), identity == nil, Files.pathExtension(of: name).isEmpty {
            let mend = Suggestion.mend(for: name, among: BuiltInFiles.kitNames)
            throw node.error("there is no built-in kit '\(name)'", mend: mend)
        }
        guard Files.pathExtension(of: path) == "xcassets" else {
            return try add(fileOrFolderAt: path, namedBy: node, depth: depth)
        }
        outcome.files.append(path)
        let catalog = try AssetCatalog(path, namedBy: node, from: files)
        libraries.append(catalog.library.document)
        outcome.files += catalog.files
        outcome.diagnostics += catalog.warnings
    }

    private mutating func add(fileOrFolderAt path: String, namedBy node: YAMLNode, depth: Int) throws(Diagnostic) {
        var reader = TokenFiles(files)
        defer { outcome.files += reader.paths }
        guard files.contents(ofFolder: path) == nil else {
            tokenFiles.append((try reader.sources(inFolder: path, namedBy: node), libraries.count))
            return libraries.append(node)
        }
        let file = try file(at: path, namedBy: node)
        let document = if let json = try TokenFiles.json(file) { json } else { try versioned(file) }
        guard TokenSource.recognizes(document) else { return try add(library: document, depth: depth) }
        tokenFiles.append((try reader.sources(in: document, named: node.text ?? path), libraries.count))
        libraries.append(YAMLNode([], at: document.location))
    }

    private mutating func add(library: YAMLNode, depth: Int) throws(Diagnostic) {
        try followImports(of: library, depth: depth + 1)
        libraries.append(library)
    }
}
