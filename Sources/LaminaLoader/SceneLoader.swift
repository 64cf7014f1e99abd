import LaminaGraphics
import LaminaModel
import LaminaSystem

/// Reads a scene file and all that it imports.
package struct SceneLoader {
    package struct Outcome: Sendable {
        /// The scene, or nil if there is an error among the diagnostics.
        package var scene: Scene?
        package var diagnostics: [Diagnostic] = []
        /// The scene files that were read, or were looked for.
        package var files: [String] = []
        package var matrix: [MatrixAxis] = []
    }

    /// A misspelling of one of these keys stops the load, since every use of what it declares would be an error too.
    private static let essentialKeys: [String] = [
        "import", "tokens", "data", "state", "components", "transitions", "screens",
    ]

    private let files: any FileSource
    private var outcome: Outcome = Outcome()
    /// The imported documents, in order of increasing precedence.
    private var libraries: [YAMLNode] = []
    private var data: [DataFile] = []
    private var visited: Set<String> = []
    private var importLimit: ImportLimit = ImportLimit()
    private var importer: any TokenImporter
    private var errors: [Diagnostic] = []

    private init(files: any FileSource, importer: any TokenImporter) {
        self.files = files
        self.importer = importer
    }

    package static func load(
        _ path: String, from files: any FileSource, options: LoadOptions, media: any MediaLibrary,
        importer: any TokenImporter
    ) throws(LoadOptions.InvalidOption) -> Outcome {
        var loader = SceneLoader(files: files, importer: importer)
        defer { options.index?.paths = loader.outcome.files }
        let document: YAMLNode
        let recording: YAMLNode.Entry?
        do throws(Diagnostic) {
            loader.libraries.append(BuiltInFiles.transitions)
            loader.visited.insert(files.identity(of: path) ?? path)
            document = try loader.parseCheckingVersion(loader.file(at: path, namedBy: nil))
            try loader.followImports(of: document, depth: 0)
            try loader.importer.convert(&loader.libraries, into: &loader.outcome)
            guard !document.isBlank else {
                throw document.error(
                    "the file is empty", hint: "A scene can be as short as: layers: [{fill: systemBlue}]")
            }
            recording = try options.script.flatMap { name throws(Diagnostic) in
                document["scripts"]?[name] == nil && SceneFiles.hasSceneExtension(name)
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
        reader.loadContext.sceneText = text
        reader.loadContext.liveNumbers = options.liveNumbers
        text?.liveNumbers = options.liveNumbers
        text?.heldVariant = options.heldVariant
        reader.loadContext.index = options.index
        options.index?.loadContext = reader.loadContext
        loader.outcome.scene = try reader.read(
            document, libraries: loader.libraries, data: loader.data, recording: recording, options: options)
        loader.outcome.scene?.retainedSource = text
        loader.outcome.matrix = reader.matrix
        // An error about how a value was typed makes a YAML warning at the same location redundant.
        let explained = Set(reader.diagnostics.filter(\.isAboutSmartPunctuation).map(\.location))
        let warnings = loader.outcome.diagnostics.filter { !explained.contains($0.location) }
        // Diagnostics are sorted by location, whatever order they were found in.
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

    /// Reads a recording: the first script of a file, which may also be a bare list of steps.
    private mutating func recording(at path: String) throws(Diagnostic) -> YAMLNode.Entry {
        let document = try parseCheckingVersion(file(at: path, namedBy: nil))
        if document.items == nil { try document.allow(["lamina", "scripts"], in: "a recording") }
        guard let steps = document.items != nil ? document : try document["scripts"]?.mapping("scripts").first?.value
        else { throw document.error("this file holds no script") }
        return YAMLNode.Entry(key: path, location: document.location, value: steps)
    }

    private mutating func parseCheckingVersion(_ file: SourceFile) throws(Diagnostic) -> YAMLNode {
        let document = try YAMLComposer.read(file, warnings: &outcome.diagnostics)
        // A newer format may have unknown keys, so the version is checked first.
        if let node = document["lamina"] {
            guard let version = node.text.flatMap({ Double($0) }), version >= 1 else {
                throw node.error("expected a format version, such as 1")
            }
            guard version <= Double(Scene.formatVersion) else {
                throw node.error(
                    "this file has format version \(version.formatted), newer than the \(Scene.formatVersion) that this program reads",
                    hint: "Update Lamina.")
            }
        }
        return document
    }

    private mutating func followImports(of document: YAMLNode, depth: Int) throws(Diagnostic) {
        let file = document.location.file
        do { try document.allow(.scene) } catch {
            let unknown = document.entries?.map(\.key).filter { !SchemaSection.scene.names.contains($0) }
            guard unknown?.allSatisfy({ Suggestion.nearest(to: $0, in: Self.essentialKeys) == nil }) == true else {
                throw error
            }
            errors.append(error)
        }
        for node in document["import"]?.oneOrMany ?? [] { try follow(import: node, in: file, depth: depth) }
        for entry in try document["data"]?.mapping("data") ?? [] {
            let source = try self.file(at: file.path(of: entry.value.name(of: "a file")), namedBy: entry.value)
            // Warnings about how a value was typed are for a scene's author, who may not own the data.
            var warnings: [Diagnostic] = []
            let content =
                if let json = try importer.parse(source) { json } else {
                    try YAMLComposer.read(source, warnings: &warnings)
                }
            try importLimit.add(content, of: source, namedBy: entry.value)
            data.append(try DataFile(entry, content: content))
        }
    }

    private mutating func follow(import node: YAMLNode, in file: SourceFile, depth: Int) throws(Diagnostic) {
        let name = try node.name(of: "a file")
        guard depth < Limits.nesting else { throw node.error("imports are nested more than \(Limits.nesting) deep") }
        if let documents = BuiltInFiles.documents(ofKit: name) {
            if visited.insert(name).inserted { libraries += documents }
            return
        }
        let path = file.path(of: name)
        let identity = files.identity(of: path)
        guard visited.insert(identity ?? path).inserted else { return }
        if name.hasPrefix("lamina/"), identity == nil, Files.pathExtension(of: name).isEmpty {
            let hint = Suggestion.hint(for: name, among: BuiltInFiles.kitNames)
            throw node.error("there is no built-in kit '\(name)'", hint: hint)
        }
        guard Files.pathExtension(of: path) == "xcassets" else {
            return try add(fileOrFolderAt: path, namedBy: node, depth: depth)
        }
        outcome.files.append(path)
        libraries.append(try importer.readAssetCatalog(at: path, namedBy: node, into: &outcome))
    }

    private mutating func add(fileOrFolderAt path: String, namedBy node: YAMLNode, depth: Int) throws(Diagnostic) {
        guard files.contents(ofFolder: path) == nil else {
            try importer.addFolder(at: path, namedBy: node, libraryIndex: libraries.count, into: &outcome)
            return libraries.append(node)
        }
        let file = try file(at: path, namedBy: node)
        let document = if let json = try importer.parse(file) { json } else { try parseCheckingVersion(file) }
        try importLimit.add(document, of: file, namedBy: node)
        guard importer.recognizes(document) else { return try add(library: document, namedBy: node, depth: depth) }
        try importer.add(document, named: node.text ?? path, libraryIndex: libraries.count, into: &outcome)
        libraries.append(YAMLNode(.mapping([]), at: document.location))
    }

    private mutating func add(library: YAMLNode, namedBy node: YAMLNode, depth: Int) throws(Diagnostic) {
        try followImports(of: library, depth: depth + 1)
        if let warning = ImportedDeclarations.warning(about: library, importedBy: node), errors.isEmpty {
            outcome.diagnostics.append(warning)
        }
        libraries.append(library)
    }
}
