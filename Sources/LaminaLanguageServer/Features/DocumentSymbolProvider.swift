import LaminaGraphics
import LaminaLoader

/// Lists a document's declarations and layers as a tree, for the editor's outline view.
enum DocumentSymbolProvider {
    /// The Language Server Protocol's `SymbolKind` values.
    private enum Kind: Int {
        case screen = 2, section = 3, component = 5, script = 12, state = 13, token = 14, layer = 19, transition = 24
    }

    private static let kinds: [String: Kind] = [
        "tokens": .token, "state": .state, "props": .state, "let": .state, "components": .component, "screens": .screen,
        "transitions": .transition, "sequences": .transition, "scripts": .script,
    ]
    /// The nesting limit. Editors reject JSON that nests much deeper.
    private static let maxDepth: Int = 24

    static func symbols(of document: Document) -> [JSON] {
        document.recoveredTree.root.map { contents(of: $0, depth: 0) } ?? []
    }

    private static func contents(of parent: SyntaxTree.Node, depth: Int) -> [JSON] {
        guard depth < maxDepth else { return [] }
        return parent.children.flatMap { node -> [JSON] in
            guard let name = node.name else { return [] }
            if name == "layers" { return node.children.filter { $0.kind == .mapping }.map { layer($0, depth: depth) } }
            guard let kind = kinds[name] else { return [] }
            return [symbol(name, .section, node, children: members(of: node, kind, depth: depth + 1))]
        }
    }

    private static func members(of group: SyntaxTree.Node, _ kind: Kind, depth: Int) -> [JSON] {
        guard depth < maxDepth else { return [] }
        return group.children.compactMap { node in
            let inner =
                kind == .token ? members(of: node, kind, depth: depth + 1) : contents(of: node, depth: depth + 1)
            return node.name.map { symbol($0, kind, node, detail: node.text, children: kind == .state ? [] : inner) }
        }
    }

    private static func layer(_ node: SyntaxTree.Node, depth: Int) -> JSON {
        let names = ["id", "use", "text", "icon", "image", "layout"].compactMap { node[$0]?.text }
        return symbol(
            names.first ?? "layer", .layer, node, detail: names.dropFirst().first,
            children: contents(of: node, depth: depth + 1))
    }

    private static func symbol(
        _ name: String, _ kind: Kind, _ node: SyntaxTree.Node, detail: String? = nil, children: [JSON]
    ) -> JSON {
        let start = node.key?.start ?? node.start
        // A blank name is an error to some editors.
        let displayName = name.allSatisfy(\.isWhitespace) ? name.quoted : String(name.prefix(60))
        return JSON([
            ("name", .text(displayName)), ("detail", .text(String(detail?.prefix(60) ?? ""))),
            ("kind", JSON(kind.rawValue)),
            ("range", .range(from: start, to: node.end)),
            ("selectionRange", .range(from: start, to: node.key?.end ?? start)),
            ("children", .list(children)),
        ])
    }
}
