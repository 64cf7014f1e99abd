import LaminaGraphics

/// A value that is to be written into a file.
enum Phrase: Sendable {
    /// A number or a name, which is quoted only where it has to be.
    case word(String)
    case list([Phrase])
    case mapping([(key: String, value: Phrase)])

    typealias Entry = (key: String, value: Phrase)

    init(_ number: Double, unit: String = "") { self = .word(((number * 10_000).rounded() / 10_000).formatted + unit) }

    /// With aliases expanded.
    init(_ node: YAMLNode) {
        if let items = node.items {
            self = .list(items.map(Phrase.init))
        } else if let entries = node.entries {
            self = .mapping(entries.map { ($0.key, Phrase($0.value)) })
        } else {
            self = .word(node.text ?? "")
        }
    }

    static func key(_ name: String, isJSON: Bool) -> String { isJSON ? name.quoted : YAMLText.scalar(name) }

    func flowText(isJSON: Bool) -> String {
        switch self {
        case .word(let word):
            let isBare =
                word == "true" || word == "false" || (Lexer.wholeNumber(word).map { !isJSON || $0.1 == nil } ?? false)
            return isBare ? word : isJSON ? word.quoted : YAMLText.scalar(word)
        case .list(let items):
            return "[" + items.map { $0.flowText(isJSON: isJSON) }.joined(separator: ", ") + "]"
        case .mapping(let entries):
            let parts = entries.map { Self.key($0.key, isJSON: isJSON) + ": " + $0.value.flowText(isJSON: isJSON) }
            return "{" + parts.joined(separator: ", ") + "}"
        }
    }

    /// What follows a key's colon in a block. A mapping that holds mappings gets a line for each key.
    func blockText(indent: String, step: String) -> String {
        guard case .mapping(let entries) = self, entries.contains(where: \.value.holdsMapping) else {
            return " " + flowText(isJSON: false)
        }
        let inner = indent + step
        return entries.map {
            "\n" + inner + Self.key($0.key, isJSON: false) + ":" + $0.value.blockText(indent: inner, step: step)
        }.joined()
    }

    private var holdsMapping: Bool {
        switch self {
        case .word: false
        case .list(let items): items.contains(where: \.holdsMapping)
        case .mapping: true
        }
    }
}
