import LaminaGraphics
import LaminaModel

extension YAMLNode {
    /// The node serialised on one line in flow style, with aliases expanded.
    package var flowText: String {
        switch content {
        case .scalar(let text):
            return isQuoted
                ? text.quoted
                : Lexer.numberLiteral(text) != nil || text.isEmpty || Bool(yaml: text) != nil
                    ? text : YAMLText.scalar(text)
        case .sequence(let items): return "[" + items.map(\.flowText).joined(separator: ", ") + "]"
        case .mapping(let entries):
            return "{" + entries.map { "\(YAMLText.scalar($0.key)): \($0.value.flowText)" }.joined(separator: ", ")
                + "}"
        case .computed(let expression): return expression.constantText?.quoted ?? ""
        }
    }
}
