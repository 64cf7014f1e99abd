import LaminaSystem

/// Where an editor's cursor is. The language server leaves it in a file, which each playground watches.
package struct EditorCursor: Equatable, Sendable {
    /// With all links followed.
    package let path: String
    /// Those that lead to the value, so that lines which are not yet saved do not shift it.
    package let keys: [String]

    package init(path: String, keys: [String]) {
        self.path = path
        self.keys = keys
    }

    package static var file: String? { SessionFolder.file(named: "cursor") }

    package static func tell(_ cursor: EditorCursor?) {
        let words = cursor.map { [$0.path] + $0.keys } ?? []
        if let file { try? OutputFile.write(Array(JSON.list(words.map(JSON.text)).spelled().utf8), to: file) }
    }

    package static var current: EditorCursor? {
        let words = file.flatMap { try? Files.read($0, limit: 1 << 20) }.flatMap(JSON.init(parsing:))?.items.compactMap(
            \.text)
        return words?.first.map { EditorCursor(path: $0, keys: Array(words?.dropFirst() ?? [])) }
    }

    /// Tests for the layers that it is in, innermost first. A component's own keys stand for all its instances.
    package func layers(in text: SceneText) -> [(LayerTemplate) -> Bool] {
        guard var piece = text.ownOutlines.first(where: { Files.resolved($0.file.path) == path })?.root else {
            return []
        }
        for key in keys {
            let item = Int(key).flatMap { piece.children.dropFirst(max($0, 0)).first }
            guard let inner = piece.kind == .mapping ? piece[key] : item else { break }
            piece = inner
        }
        return piece.lineage.dropLast().filter { $0.kind == .mapping }.map { piece in
            let component = piece.path.count == 2 && piece.parent?.name == "components" ? piece.name : nil
            return { $0.location == piece.start || (component != nil && $0.componentName == component) }
        }
    }
}
