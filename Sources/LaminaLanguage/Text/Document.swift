import LaminaGraphics
import LaminaScene
import LaminaSystem

/// A file as an editor has it.
final class Document {
    let uri: String
    /// With all links followed. For a text that has no file, a name in the working folder.
    let path: String
    let text: [UInt8]
    let version: JSON
    let file: SourceFile

    private(set) lazy var outline: Outline = Outline(of: file)
    /// The same with the lines that are half typed finished or left out, so that the rest can be read.
    private(set) lazy var whole: Outline = outline.failure == nil ? outline : Mender.outline(of: file)

    init(uri: String, text: [UInt8], version: JSON = .null) {
        let path = Files.path(ofURI: uri) ?? "untitled-\(uri.utf8.reduce(0) { $0 &* 31 &+ Int($1) }.magnitude).yaml"
        self.uri = uri
        self.path = Files.resolved(path) ?? path
        self.text = text
        self.version = version
        file = SourceFile(path: self.path, contents: text)
    }

    /// Whether it has layers of its own, and is not only there to be imported.
    var isScene: Bool { has(["layers", "screens"]) }

    /// Editors send any YAML, and other programs have `components` and `layers` too. Most keys of ours are a scene's.
    var isOurs: Bool {
        guard has(["layers", "screens", "components", "tokens", "transitions"]),
            !has(["openapi", "swagger", "asyncapi", "$schema", "apiVersion"])
        else { return false }
        guard let root = whole.root else { return true }
        let keys = root.children.compactMap(\.name).filter { !$0.hasPrefix("x-") }
        let known = Set(Section.scene.keys.map(\.name))
        let listsComponents = root["components"]?.kind == .sequence && !isScene
        return !listsComponents && 2 * keys.count(where: known.contains) >= keys.count
    }

    /// By its lines, as the text may not be YAML at the moment.
    private func has(_ keys: [String]) -> Bool {
        let isInBlock = (1...file.lineCount).contains { number in
            keys.contains { file.bytes(ofLine: number).starts(with: ($0 + ":").utf8) }
        }
        let isInBrackets = file.bytes.contains(UInt8(ascii: "{")) && !isInBlock && !startsInBlock
        return isInBlock || (isInBrackets && keys.contains { whole.root?[$0] != nil })
    }

    private var startsInBlock: Bool {
        let lines = (1...file.lineCount).lazy.map(file.bytes(ofLine:))
        let first: UInt8 = lines.compactMap(\.first).first { !"#-%".utf8.contains($0) } ?? 0
        return first.isInName
    }

    /// With one change of the protocol's made.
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
