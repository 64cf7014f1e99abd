import LaminaGraphics
import LaminaModel

/// A value that is to be written into a file.
package enum YAMLLiteral: Sendable {
    /// A number or a name, which is quoted only where it has to be.
    case scalar(String)
    /// A formula, which goes without quotes even with spaces and operators in it, if YAML allows that anywhere.
    case formula(String)
    case list([YAMLLiteral])
    case mapping([(key: String, value: YAMLLiteral)])

    package typealias Entry = (key: String, value: YAMLLiteral)

    package init(_ number: Double, unit: String = "") {
        self = .scalar(((number * 10_000).rounded() / 10_000).formatted + unit)
    }

    /// Copies a parsed node, with aliases expanded.
    package init(_ node: YAMLNode) {
        if let items = node.items {
            self = .list(items.map(YAMLLiteral.init))
        } else if let entries = node.entries {
            self = .mapping(entries.map { ($0.key, YAMLLiteral($0.value)) })
        } else {
            self = .scalar(node.text ?? "")
        }
    }

    package static func key(_ name: String, isJSON: Bool) -> String { isJSON ? name.quoted : YAMLText.scalar(name) }

    /// Serialises the value in YAML's flow style, or as JSON.
    package func flowText(isJSON: Bool) -> String {
        switch self {
        case .scalar(let word):
            let isBare =
                word == "true" || word == "false" || (Lexer.numberLiteral(word).map { !isJSON || $0.1 == nil } ?? false)
            return isBare ? word : isJSON ? word.quoted : YAMLText.scalar(word)
        case .formula(let text):
            let isBare =
                !isJSON && text.first.map { $0.isLetter || $0.isNumber || $0 == "(" } == true && text.last != " "
                && text.allSatisfy { $0.isLetter || $0.isNumber || " _.%+-*/()=!<>'".contains($0) }
            return isBare ? text : YAMLLiteral.scalar(text).flowText(isJSON: isJSON)
        case .list(let items):
            return "[" + items.map { $0.flowText(isJSON: isJSON) }.joined(separator: ", ") + "]"
        case .mapping(let entries):
            let parts = entries.map { Self.key($0.key, isJSON: isJSON) + ": " + $0.value.flowText(isJSON: isJSON) }
            return "{" + parts.joined(separator: ", ") + "}"
        }
    }

    /// Serialises the value to follow a key's colon in block style. A mapping that contains mappings gets a line for
    /// each key.
    package func blockText(indent: String, step: String) -> String {
        guard case .mapping(let entries) = self, entries.contains(where: \.value.containsMapping) else {
            return " " + flowText(isJSON: false)
        }
        let inner = indent + step
        return entries.map {
            "\n" + inner + Self.key($0.key, isJSON: false) + ":" + $0.value.blockText(indent: inner, step: step)
        }.joined()
    }

    private var containsMapping: Bool {
        switch self {
        case .scalar, .formula: false
        case .list(let items): items.contains(where: \.containsMapping)
        case .mapping: true
        }
    }
}
