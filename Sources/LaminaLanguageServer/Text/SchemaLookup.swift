import LaminaLoader

/// Looks up what the schema allows at a node of a file.
struct SchemaLookup {
    /// The schema entry of the nearest key on the path to the node.
    private(set) var key: SchemaKey?
    /// The shapes of value that are allowed at the node.
    private(set) var shapes: [SchemaKey.Shape] = [.keys(.scene)]

    init(at node: SyntaxTree.Node?) {
        for step in node.map({ Array($0.lineage.dropLast().reversed()) }) ?? [] { descend(step.name) }
    }

    var sections: [SchemaSection] { shapes.compactMap { if case .keys(let section) = $0 { section } else { nil } } }
    var words: [String] { shapes.flatMap(\.words) }

    /// True if a colour is certainly wrong at the node.
    var rejectsColors: Bool {
        !shapes.isEmpty && !sections.contains(.appearances) && !["light", "dark"].contains(key?.name)
            && !shapes.contains { if case .anything = $0 { true } else { false } }
    }

    /// Steps into the value of a key or, if `name` is nil, into an item of a list.
    private mutating func descend(_ name: String?) {
        let matchingKeys = name.map { name in sections.flatMap(\.keys).filter { $0.name == name } } ?? []
        if name != nil { key = matchingKeys.first }
        let inner = shapes.compactMap { shape -> SchemaKey.Shape? in
            switch shape {
            case .list(let item) where name == nil: item
            case .names(let value) where name != nil: value
            case .anything: shape
            // A component's events are handlers too.
            case .keys(.handlers) where matchingKeys.isEmpty: .oneOrMany(.keys(.action))
            default: nil
            }
        }
        // Steps borrow the keys of actions, so without a bound the choices would double at each level.
        shapes = Array((matchingKeys.map(\.shape) + inner).flatMap(Self.choices).prefix(8))
    }

    private static func choices(of shape: SchemaKey.Shape) -> [SchemaKey.Shape] {
        if case .either(let shapes) = shape { shapes.flatMap(choices) } else { [shape] }
    }
}

extension SchemaKey {
    /// The key's line in the reference documentation, in Markdown.
    var explanation: String {
        let words =
            shape.words.count > 1 ? " One of " + shape.words.map { "`\($0)`" }.joined(separator: ", ") + "." : ""
        return summary + words + (defaultValue.map { " Default: `\($0)`." } ?? "")
    }
}
