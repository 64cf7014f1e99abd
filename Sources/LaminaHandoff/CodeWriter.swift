import LaminaGraphics
import LaminaModel

/// Builds indented source code, and escapes a scene's names and texts for use in identifiers, strings and comments.
final class CodeWriter {
    enum Language { case swift, kotlin, css }

    private static let keywords: Set<String> = Set(
        """
        as associatedtype break case catch class continue default defer deinit do else enum extension fallthrough false fileprivate \
        for fun func guard if import in init inout interface internal is let nil null object operator package precedencegroup \
        private protocol public repeat rethrows return self static struct subscript super switch this throw throws true try \
        typealias typeof val var when where while
        """.split(separator: " ").map(String.init))

    private let language: Language
    private var lines: [String] = []
    private var depth: Int = 0
    private var usedIdentifiers: Set<String> = []

    /// The source of the helpers that the code so far calls, in the order in which they were first required.
    private var helpers: [String] = []

    init(_ language: Language) { self.language = language }

    func requireHelper(_ helper: String) { if !helpers.contains(helper) { helpers.append(helper) } }

    func writeHelpers() {
        for helper in helpers {
            line()
            line(helper)
        }
    }

    var text: String { lines.joined(separator: "\n") + "\n" }

    /// Appends indented lines. Empty text adds a blank line, except at the start, after another blank line or after an
    /// opening brace.
    func line(_ text: String = "") {
        guard !text.isEmpty else {
            return lines.last?.isEmpty == false && lines.last?.hasSuffix("{") == false ? lines.append("") : ()
        }
        lines += text.split(separator: "\n", omittingEmptySubsequences: false).map {
            $0.isEmpty ? "" : String(repeating: language == .css ? "  " : "    ", count: depth) + $0
        }
    }

    func block(_ head: String, closer: String = "}", _ body: () -> Void) {
        line(head + " {")
        indented(body)
        line(closer)
    }

    func indented(_ body: () -> Void) {
        depth += 1
        body()
        depth -= 1
    }

    func comment(_ texts: [String]) {
        for text in texts {
            let safe = String(text.map { $0.isNewline || $0.unicodeScalars.contains { $0.value < 32 } ? " " : $0 })
            line(
                language == .css ? "/* \(safe.replacing("*/", by: "* /").replacing("</", by: "< /")) */" : "// " + safe)
        }
    }

    func comment(_ text: String) { comment([text]) }

    /// Returns a valid identifier for a name, unique within the namespace `space`.
    func identifier(_ name: String, isType: Bool = false, space: String = "") -> String {
        let spaced = String(
            name.unicodeScalars.map { $0.properties.isAlphabetic || ("0"..."9").contains($0) ? Character($0) : " " })
        var word = spaced.camelCased
        if language == .css {
            word = word.reduce("") {
                $0 + ($1.isUppercase || ($1.isNumber && $0.last?.isLetter == true) ? "-" : "") + $1.lowercased()
            }
        }
        if word.first?.isLetter != true { word = (language == .css ? "n-" : "n") + word }
        if isType { word = word.prefix(1).uppercased() + word.dropFirst() }
        if language != .css, Self.keywords.contains(word) { word += "Value" }
        return (1...).lazy.map { $0 == 1 ? word : "\(word)_\($0)" }.first {
            self.usedIdentifiers.insert(space + " " + $0).inserted
        } ?? word
    }

    /// Returns the text as an escaped string literal.
    func string(_ text: String) -> String {
        let escaped = text.unicodeScalars.map { scalar -> String in
            if scalar == "\"" || scalar == "\\" || (scalar == "$" && language == .kotlin) { return "\\\(scalar)" }
            guard
                scalar.value < 32 || scalar.value == 127 || Character(scalar).isNewline
                    || (scalar == "<" && language == .css)
            else { return String(scalar) }
            let digits = String(scalar.value + 0x10000, radix: 16).dropFirst()
            return language == .swift ? "\\u{\(digits)}" : language == .kotlin ? "\\u\(digits)" : "\\\(digits) "
        }
        return "\"" + escaped.joined() + "\""
    }
}
