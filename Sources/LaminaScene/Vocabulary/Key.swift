/// A key that a scene may have. Checking, the schema, `lamina help` and the reference all go by these.
package struct Key: Sendable {
    /// What may stand after it. An expression, such as a token's name, may stand for any list or mapping.
    package indirect enum Shape: Sendable {
        case value
        case words([String])
        case anything
        case list(Shape)
        /// A mapping whose keys the scene chooses.
        case names(Shape)
        case keys(Section)
        case either([Shape])

        package static func oneOrMany(_ shape: Shape) -> Shape { .either([shape, .list(shape)]) }
        static var values: Shape { .list(.value) }
        static var color: Shape { .either([.value, .keys(.appearances)]) }
        static var actions: Shape { .oneOrMany(.keys(.action)) }

        package var words: [String] {
            switch self {
            case .words(let words): words
            case .either(let shapes): shapes.flatMap(\.words)
            default: []
            }
        }

        /// The kinds of mapping that it may be or hold.
        package var sections: [Section] {
            switch self {
            case .keys(let section): [section]
            case .list(let shape), .names(let shape): shape.sections
            case .either(let shapes): shapes.flatMap(\.sections)
            default: []
            }
        }
    }

    package let name: String
    package let shape: Shape
    package let summary: String
    /// What it is unless given, as a scene would write it.
    package var standard: String?

    init(_ name: String, _ shape: Shape = .value, _ summary: String, standard: String? = nil) {
        self.name = name
        self.shape = shape
        self.summary = summary
        self.standard = standard
    }
}

/// A kind of mapping.
package enum Section: Hashable, Sendable {
    case scene, layer, screen, component, span, gradient, appearances
    /// The parts of `shadow`, `font` and the like.
    case group(String)
    case paging, columns
    case motion, spring, animation, transition, direction, side
    case sequence, sequenceStep, piece
    case handlers, action, step, drag, pinch

    package static var all: [Section] {
        [.scene, .layer, .screen, .component, .span, .gradient, .appearances]
            + Property.groups.keys.sorted().map(Section.group)
            + [
                .paging, .columns, .motion, .spring, .animation, .transition, .direction, .side, .sequence,
                .sequenceStep, .piece,
            ]
            + [.handlers, .action, .step, .drag, .pinch]
    }

    package var name: String { if case .group(let name) = self { name } else { "\(self)" } }

    /// For a message, as in "unknown key in a layer".
    package var title: String {
        switch self {
        case .group(let name): "'\(name)'"
        case .appearances: "a value for light and dark"
        case .direction: "a transition's 'push' or 'pop'"
        case .side: "a transition's 'incoming' or 'outgoing'"
        case .handlers: "'on'"
        case .paging, .columns: "'\(name)'"
        case .action, .animation: "an \(name)"
        case .step: "a script's step"
        case .sequenceStep: "a sequence's step"
        case .piece: "'letters' or 'words'"
        default: "a \(name)"
        }
    }

    package var keys: [Key] { ownKeys + borrowedKeys }

    var names: [String] { keys.map(\.name) }
}

extension YAMLNode {
    func allow(_ section: Section) throws(Diagnostic) { try allow(section.names, in: section.title) }
}
