import LaminaModel

/// A key of the scene format. Validation, the JSON schema, `lamina help` and the reference are all derived from these.
package struct SchemaKey: Sendable {
    /// The form of a key's value. An expression, such as a token's name, may replace any list or mapping.
    package indirect enum Shape: Sendable {
        case value
        case words([String])
        case anything
        case list(Shape)
        /// A mapping whose keys the scene chooses.
        case names(Shape)
        /// A mapping with the keys of a section.
        case keys(SchemaSection)
        case either([Shape])

        package static func oneOrMany(_ shape: Shape) -> Shape { .either([shape, .list(shape)]) }
        static var values: Shape { .list(.value) }
        static var color: Shape { .either([.value, .keys(.appearances)]) }
        static var actions: Shape { .oneOrMany(.keys(.action)) }

        /// The keywords that the value may be.
        package var words: [String] {
            switch self {
            case .words(let words): words
            case .either(let shapes): shapes.flatMap(\.words)
            default: []
            }
        }

        /// The kinds of mapping that the value may be or contain.
        package var sections: [SchemaSection] {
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
    /// The default value, as a scene would write it.
    package var defaultValue: String?

    init(_ name: String, _ shape: Shape = .value, _ summary: String, defaultValue: String? = nil) {
        self.name = name
        self.shape = shape
        self.summary = summary
        self.defaultValue = defaultValue
    }
}

/// A kind of mapping in the scene format, with its own set of keys.
package enum SchemaSection: Hashable, Sendable {
    case scene, layer, screen, component, variant, span, gradient, appearances
    /// The parts of `shadow`, `font` and the like.
    case group(String)
    case paging, columns, shared, snap
    case motion, spring, animation, transition, direction, side
    case sequence, sequenceStep, piece
    case handlers, action, step, drag, pinch, snapshot
    case stage, sceneBox

    package static var all: [SchemaSection] {
        [.scene, .layer, .screen, .component, .variant, .span, .gradient, .appearances]
            + Property.groups.keys.sorted().map(SchemaSection.group)
            + [
                .paging, .columns, .shared, .snap, .motion, .spring, .animation, .transition, .direction, .side,
                .sequence,
                .sequenceStep, .piece,
            ]
            + [.handlers, .action, .step, .drag, .pinch, .snapshot, .stage, .sceneBox]
    }

    package var name: String { if case .group(let name) = self { name } else { "\(self)" } }

    /// The section's name in a message, as in "unknown key in a layer".
    package var title: String {
        switch self {
        case .group(let name): "'\(name)'"
        case .appearances: "a value for light and dark"
        case .direction: "a transition's 'push', 'pop' or 'gesture'"
        case .side: "a transition's 'incoming' or 'outgoing'"
        case .handlers: "'on'"
        case .paging, .columns, .shared, .snap: "'\(name)'"
        case .action, .animation: "an \(name)"
        case .step: "a script's step"
        case .sequenceStep: "a sequence's step"
        case .sceneBox: "a stage's 'scene'"
        case .piece: "'letters' or 'words'"
        default: "a \(name)"
        }
    }

    package var keys: [SchemaKey] { ownKeys + sharedKeys }

    package var names: [String] { keys.map(\.name) }
}

extension YAMLNode {
    /// Throws if the mapping has a key that the section does not define.
    func allow(_ section: SchemaSection) throws(Diagnostic) { try allow(section.names, in: section.title) }
}
