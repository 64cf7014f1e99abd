import LaminaGraphics

/// Serialises values as YAML, so that they are read back unchanged.
package enum YAMLText {
    /// Returns the text bare if it is a plain word, and otherwise in quotes.
    package static func scalar(_ text: String) -> String {
        let isPlain =
            text.first?.isLetter == true && Bool(yaml: text) == nil
            && text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "_./-".contains($0)) }
        return isPlain ? text : text.quoted
    }

    /// Returns a scalar for a key that takes text, escaping `${` so that it does not begin a formula.
    package static func literal(_ text: String) -> String { scalar(text.replacing("${", by: "\\${")) }
}

extension String {
    /// The string in double quotes, with every character escaped that YAML would reject or take for a line break.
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
    package init?(yaml text: String?) {
        switch text {
        case "true", "True", "TRUE": self = true
        case "false", "False", "FALSE": self = false
        default: return nil
        }
    }
}
