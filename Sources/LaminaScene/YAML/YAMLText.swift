import LaminaGraphics

/// Writes values so that they are read back as they were.
package enum YAMLText {
    /// Bare if it is a plain word, and else in quotes.
    package static func scalar(_ text: String) -> String {
        let isPlain =
            text.first?.isLetter == true && Bool(yaml: text) == nil
            && text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "_./-".contains($0)) }
        return isPlain ? text : text.quoted
    }

    /// For a key that takes text, where `${` would begin a formula.
    package static func literal(_ text: String) -> String { scalar(text.replacing("${", by: "\\${")) }
}

extension YAMLNode {
    /// On one line, with aliases expanded.
    var flowText: String {
        switch content {
        case .scalar(let text):
            return isQuoted
                ? text.quoted
                : Lexer.wholeNumber(text) != nil || text.isEmpty || Bool(yaml: text) != nil
                    ? text : YAMLText.scalar(text)
        case .sequence(let items): return "[" + items.map(\.flowText).joined(separator: ", ") + "]"
        case .mapping(let entries):
            return "{" + entries.map { "\(YAMLText.scalar($0.key)): \($0.value.flowText)" }.joined(separator: ", ")
                + "}"
        case .computed(let expression): return expression.constantText?.quoted ?? ""
        }
    }
}

extension String {
    /// In double quotes, with all that YAML would take for a line break, or refuse, escaped.
    package var quoted: String {
        let escaped = unicodeScalars.map { scalar -> String in
            let isControl = scalar.properties.generalCategory == .control
            if isControl || [0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF].contains(scalar.value) {
                return "\\u" + String(scalar.value + 0x10000, radix: 16).dropFirst()
            }
            return scalar == "\"" || scalar == "\\" ? "\\\(scalar)" : String(scalar)
        }
        return "\"" + escaped.joined() + "\""
    }
}

extension Bool {
    /// Reads the spellings of YAML 1.2's core schema.
    init?(yaml text: String?) {
        switch text {
        case "true", "True", "TRUE": self = true
        case "false", "False", "FALSE": self = false
        default: return nil
        }
    }
}
