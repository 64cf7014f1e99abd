import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// The position of an editor's cursor. The language server writes it to a file, which each playground watches.
package struct EditorCursor: Equatable, Sendable {
    /// The path of the edited file, with all symbolic links resolved.
    package let path: String
    /// The keys that lead to the value under the cursor. Unlike a line number, they are not shifted by unsaved edits.
    package let keys: [String]

    package init(path: String, keys: [String]) {
        self.path = path
        self.keys = keys
    }

    package static var file: String? { SessionFolder.file(named: "cursor") }

    /// Writes the cursor to the shared file. Nil clears it.
    package static func publish(_ cursor: EditorCursor?) {
        let words = cursor.map { [$0.path] + $0.keys } ?? []
        if let file { try? OutputFile.write(Array(JSON.list(words.map(JSON.text)).serialized().utf8), to: file) }
    }

    package static var current: EditorCursor? {
        let words = file.flatMap { try? Files.read($0, limit: 1 << 20) }.flatMap(JSON.init(parsing:))?.items.compactMap(
            \.text)
        return words?.first.map { EditorCursor(path: $0, keys: Array(words?.dropFirst() ?? [])) }
    }

    /// Returns predicates that match the layers around the cursor, innermost first. A component's definition matches
    /// all its instances.
    package func layers(in text: SceneText) -> [(LayerTemplate) -> Bool] {
        guard var node = text.userSyntaxTrees.first(where: { Files.resolved($0.file.path) == path })?.root else {
            return []
        }
        for key in keys {
            let item = Int(key).flatMap { node.children.dropFirst(max($0, 0)).first }
            guard let inner = node.kind == .mapping ? node[key] : item else { break }
            node = inner
        }
        return node.lineage.dropLast().filter { $0.kind == .mapping }.map { node in
            let component = node.path.count == 2 && node.parent?.name == "components" ? node.name : nil
            return { $0.location == node.start || (component != nil && $0.componentName == component) }
        }
    }
}
