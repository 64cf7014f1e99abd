import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// One version of a file's text, as the editor holds it.
final class Document {
    let uri: String
    /// The file's path, with symbolic links resolved. An untitled document gets a made-up name in the working folder.
    let path: String
    let text: [UInt8]
    let version: JSON
    let file: SourceFile

    private(set) lazy var syntaxTree: SyntaxTree = SyntaxTree(of: file)
    /// The syntax tree after error recovery, which completes or drops half-typed lines so that the rest can be read.
    private(set) lazy var recoveredTree: SyntaxTree =
        syntaxTree.failure == nil ? syntaxTree : ErrorRecovery.syntaxTree(of: file)

    init(uri: String, text: [UInt8], version: JSON = .null) {
        let path = Files.path(ofURI: uri) ?? "untitled-\(uri.utf8.reduce(0) { $0 &* 31 &+ Int($1) }.magnitude).yaml"
        self.uri = uri
        self.path = Files.resolved(path) ?? path
        self.text = text
        self.version = version
        file = SourceFile(path: self.path, contents: text)
    }

    /// True if the document has its own layers or screens, and is not only meant to be imported.
    var isScene: Bool { hasTopLevelKey(["layers", "screens"]) }

    /// True if the document looks like a Lamina file. Editors send any YAML, and other programs use `components` and
    /// `layers` too, so at least half of the top-level keys must be scene keys.
    var isLaminaFile: Bool {
        guard hasTopLevelKey(["layers", "screens", "components", "tokens", "transitions"]),
            !hasTopLevelKey(["openapi", "swagger", "asyncapi", "$schema", "apiVersion"])
        else { return false }
        guard let root = recoveredTree.root else { return true }
        let keys = root.children.compactMap(\.name).filter { !$0.hasPrefix("x-") }
        let sceneKeys = Set(SchemaSection.scene.keys.map(\.name))
        let listsComponents = root["components"]?.kind == .sequence && !isScene
        return !listsComponents && 2 * keys.count(where: sceneKeys.contains) >= keys.count
    }

    /// Returns true if the document has any of these top-level keys. It scans lines first, as the text may not be valid
    /// YAML at the moment.
    private func hasTopLevelKey(_ keys: [String]) -> Bool {
        let isInBlock = (1...file.lineCount).contains { number in
            keys.contains { file.bytes(ofLine: number).starts(with: ($0 + ":").utf8) }
        }
        let isInBrackets = file.bytes.contains(UInt8(ascii: "{")) && !isInBlock && !startsInBlock
        return isInBlock || (isInBrackets && keys.contains { recoveredTree.root?[$0] != nil })
    }

    private var startsInBlock: Bool {
        let lines = (1...file.lineCount).lazy.map(file.bytes(ofLine:))
        let first: UInt8 = lines.compactMap(\.first).first { !"#-%".utf8.contains($0) } ?? 0
        return first.isIdentifierByte
    }

    /// Returns the document with one of the protocol's content changes applied, or nil if the change is malformed.
    func changed(by change: JSON, version: JSON) -> Document? {
        guard let new = change["text"]?.text else { return nil }
        guard let range = change["range"], range != .null else {
            return Document(uri: uri, text: Array(new.utf8), version: version)
        }
        guard let start = file.location(of: range["start"])?.offset, let end = file.location(of: range["end"])?.offset,
            start <= end
        else { return nil }
        return Document(uri: uri, text: file.bytes(with: new.utf8, inPlaceOf: start..<end), version: version)
    }
}
