import LaminaScene
import LaminaSystem

/// A document's declarations and layers, as a tree.
enum DocumentOutline {
    /// The protocol's numbers.
    private enum Kind: Int {
        case screen = 2, section = 3, component = 5, script = 12, state = 13, token = 14, layer = 19, transition = 24
    }

    private static let kinds: [String: Kind] = [
        "tokens": .token, "state": .state, "props": .state, "let": .state, "components": .component, "screens": .screen,
        "transitions": .transition, "sequences": .transition, "scripts": .script,
    ]
    /// Editors refuse JSON that nests much deeper.
    private static let deepest: Int = 24

    static func symbols(of document: Document) -> [JSON] {
        document.whole.root.map { contents(of: $0, depth: 0) } ?? []
    }

    private static func contents(of holder: Outline.Piece, depth: Int) -> [JSON] {
        guard depth < deepest else { return [] }
        return holder.children.flatMap { piece -> [JSON] in
            guard let name = piece.name else { return [] }
            if name == "layers" { return piece.children.filter { $0.kind == .mapping }.map { layer($0, depth: depth) } }
            guard let kind = kinds[name] else { return [] }
            return [symbol(name, .section, piece, children: members(of: piece, kind, depth: depth + 1))]
        }
    }

    private static func members(of group: Outline.Piece, _ kind: Kind, depth: Int) -> [JSON] {
        guard depth < deepest else { return [] }
        return group.children.compactMap { piece in
            let inner =
                kind == .token ? members(of: piece, kind, depth: depth + 1) : contents(of: piece, depth: depth + 1)
            return piece.name.map { symbol($0, kind, piece, detail: piece.text, children: kind == .state ? [] : inner) }
        }
    }

    private static func layer(_ piece: Outline.Piece, depth: Int) -> JSON {
        let names = ["id", "use", "text", "icon", "image", "layout"].compactMap { piece[$0]?.text }
        return symbol(
            names.first ?? "layer", .layer, piece, detail: names.dropFirst().first,
            children: contents(of: piece, depth: depth + 1))
    }

    private static func symbol(
        _ name: String, _ kind: Kind, _ piece: Outline.Piece, detail: String? = nil, children: [JSON]
    ) -> JSON {
        let start = piece.key?.start ?? piece.start
        // A blank name is an error to some editors.
        let shown = name.allSatisfy(\.isWhitespace) ? name.quoted : String(name.prefix(60))
        return JSON([
            ("name", .text(shown)), ("detail", .text(String(detail?.prefix(60) ?? ""))), ("kind", JSON(kind.rawValue)),
            ("range", .range(from: start, to: piece.end)),
            ("selectionRange", .range(from: start, to: piece.key?.end ?? start)),
            ("children", .list(children)),
        ])
    }
}
