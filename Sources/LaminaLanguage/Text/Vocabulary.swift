import LaminaScene

/// What the tables of keys say of a place in a file.
struct Vocabulary {
    /// The row of the nearest key that leads to it.
    private(set) var key: Key?
    /// What may stand there.
    private(set) var shapes: [Key.Shape] = [.keys(.scene)]

    init(at piece: Outline.Piece?) {
        for step in piece.map({ Array($0.lineage.dropLast().reversed()) }) ?? [] { enter(step.name) }
    }

    var sections: [Section] { shapes.compactMap { if case .keys(let section) = $0 { section } else { nil } } }
    var words: [String] { shapes.flatMap(\.words) }

    /// Whether a colour is sure to be wrong there.
    var refusesColors: Bool {
        !shapes.isEmpty && !sections.contains(.appearances) && !["light", "dark"].contains(key?.name)
            && !shapes.contains { if case .anything = $0 { true } else { false } }
    }

    /// With no name, an item of a list.
    private mutating func enter(_ name: String?) {
        let rows = name.map { name in sections.flatMap(\.keys).filter { $0.name == name } } ?? []
        if name != nil { key = rows.first }
        let inner = shapes.compactMap { shape -> Key.Shape? in
            switch shape {
            case .list(let item) where name == nil: item
            case .names(let value) where name != nil: value
            case .anything: shape
            // A component's events are handlers too.
            case .keys(.handlers) where rows.isEmpty: .oneOrMany(.keys(.action))
            default: nil
            }
        }
        // Steps borrow the keys of actions, so without a bound the choices would double at each level.
        shapes = Array((rows.map(\.shape) + inner).flatMap(Self.choices).prefix(8))
    }

    private static func choices(of shape: Key.Shape) -> [Key.Shape] {
        if case .either(let shapes) = shape { shapes.flatMap(choices) } else { [shape] }
    }
}

extension Key {
    /// Its line of the reference.
    var explanation: String {
        let words =
            shape.words.count > 1 ? " One of " + shape.words.map { "`\($0)`" }.joined(separator: ", ") + "." : ""
        return summary + words + (standard.map { " Default: `\($0)`." } ?? "")
    }
}
