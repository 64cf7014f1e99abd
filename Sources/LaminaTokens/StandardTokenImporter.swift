import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// Imports every format of design tokens that Lamina knows.
struct StandardTokenImporter: TokenImporter {
    private let files: any FileSource
    private var imports: [(sources: [TokenSource], libraryIndex: Int)] = []

    init(files: any FileSource) { self.files = files }

    func parse(_ file: SourceFile) throws(Diagnostic) -> YAMLNode? { try TokenFileReader.json(file) }

    func recognizes(_ document: YAMLNode) -> Bool { TokenSource.recognizes(document) }

    func readAssetCatalog(at path: String, namedBy node: YAMLNode, into outcome: inout Outcome) throws(Diagnostic)
        -> YAMLNode
    {
        let catalog = try AssetCatalog(path, namedBy: node, from: files)
        outcome.files += catalog.files
        outcome.diagnostics += catalog.warnings
        return catalog.library.document
    }

    mutating func add(_ document: YAMLNode, named name: String, libraryIndex: Int, into outcome: inout Outcome)
        throws(Diagnostic)
    {
        var reader = TokenFileReader(files)
        defer { outcome.files += reader.paths }
        imports.append((try reader.sources(in: document, named: name), libraryIndex))
    }

    mutating func addFolder(at path: String, namedBy node: YAMLNode, libraryIndex: Int, into outcome: inout Outcome)
        throws(Diagnostic)
    {
        var reader = TokenFileReader(files)
        defer { outcome.files += reader.paths }
        imports.append((try reader.sources(inFolder: path, namedBy: node), libraryIndex))
    }

    func convert(_ libraries: inout [YAMLNode], into outcome: inout Outcome) throws(Diagnostic) {
        LightDarkMerger.merge(&libraries)
        guard !imports.isEmpty else { return }
        let converter = try DesignTokenImporter(imports.map(\.sources))
        for (index, libraryIndex) in imports.map(\.libraryIndex).enumerated() {
            libraries[libraryIndex] = converter.library(index, at: libraries[libraryIndex].location).document
        }
        outcome.diagnostics += converter.warnings
    }
}

extension SceneLoader {
    /// Loads a scene with all that it imports, design tokens included.
    package static func load(
        _ path: String, from files: any FileSource = SavedFiles(), options: LoadOptions = LoadOptions(),
        media: any MediaLibrary
    ) throws(LoadOptions.InvalidOption) -> Outcome {
        try load(path, from: files, options: options, media: media, importer: StandardTokenImporter(files: files))
    }
}
