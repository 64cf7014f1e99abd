import LaminaGraphics
import LaminaModel

// Derives fix-its from hints that say what to write.
extension Diagnostic {
    /// The one fix that is sure to be what the author meant, if there is one.
    package var certainFix: FixIt? {
        // A warning is about text that may be intended as it is, and a suggested name is only a guess.
        let isGuess = hint.map { $0.hasPrefix("Did you mean") || $0.hasPrefix("In Lamina that is") } ?? false
        guard severity == .error, !isGuess, case let fixes = fixes, fixes.count == 1 else { return nil }
        return fixes[0]
    }

    /// The fix-its for the diagnostic: the attached one, or else those derived from the wording of its hint.
    package var fixes: [FixIt] {
        if let attachedFix { return [attachedFix] }
        return textualFixes.map { FixIt(title: $0.title, file: location.file, bytes: $0.bytes, text: $0.text) }
    }

    private typealias Change = (title: String, bytes: Range<Int>, text: String)

    private var textualFixes: [Change] {
        guard let hint else { return [] }
        let line = location.file.bytes(ofLine: location.line)
        let rest = line[min(max(location.offset, line.startIndex), line.endIndex)...]
        let quotedWords = hint.parts(between: "'")
        if let hintPrefix = ["Write: ", "If it belongs to the value, quote it: "].first(where: hint.hasPrefix) {
            let bytes = line.drop { $0 == 32 }.indices
            return [(title: "Put it in quotes", bytes: bytes, text: String(hint.dropFirst(hintPrefix.count)))]
        }
        if hint.hasPrefix("Did you mean") || hint.hasPrefix("In Lamina that is") {
            let found = message.parts(between: "'").lazy.compactMap { rest.firstRange(of: $0.utf8) }.first
            return found.map { bytes in quotedWords.map { (title: "Change to '\($0)'", bytes: bytes, text: $0) } } ?? []
        }
        if hint.hasPrefix("For the value write") || hint.hasPrefix("For a colour, write") {
            let bytes = rest.prefix { $0.isIdentifierByte || $0 == UInt8(ascii: ".") }.indices
            return hint.parts(between: "\"").map { (title: "Write \"\($0)\"", bytes: bytes, text: "\"\($0)\"") }
        }
        if ["Write 'and'.", "Write 'or'.", "Write 'not'.", "Compare with '=='."].contains(hint) {
            let bytes = rest.prefix { $0 == rest.first }.indices
            let needsSpace = rest.dropFirst(bytes.count).first != 32
            let leadingSpace = line[..<rest.startIndex].last?.isIdentifierByte == true ? " " : ""
            return [
                (
                    title: "Write '\(quotedWords[0])'", bytes: bytes,
                    text: leadingSpace + quotedWords[0] + (needsSpace ? " " : "")
                )
            ]
        }
        return typingFixes(for: hint, in: line, from: rest)
    }

    /// Returns the fix-its for wrongly typed characters, such as tabs, curly quotes and decimal commas.
    private func typingFixes(for hint: String, in line: ArraySlice<UInt8>, from rest: ArraySlice<UInt8>) -> [Change] {
        func changing(_ part: ArraySlice<UInt8>, _ title: String, _ pairs: KeyValuePairs<String, String>) -> [Change] {
            let text = pairs.reduce(String(decoding: part, as: UTF8.self)) { text, pair in
                pair.key.reduce(text) { $0.replacing(String($1), by: pair.value) }
            }
            return text.utf8.elementsEqual(part) ? [] : [(title: title, bytes: part.indices, text: text)]
        }
        func upToFirst(_ mark: Unicode.Scalar) -> ArraySlice<UInt8> {
            rest.prefix(rest.prefix { $0 != mark.value }.count + 1)
        }
        switch hint {
        case "Indent with spaces.": return changing(line.prefix { $0 <= 32 }, "Indent with spaces", ["\t": "  "])
        case "Put a space after the colon.": return changing(upToFirst(":"), "Put a space after the colon", [":": ": "])
        case "Type a plain space in its place.": return changing(line, "Type plain spaces", ["\u{A0}": " "])
        case "Write a plain '-'.": return changing(rest.prefix(3), "Write a plain '-'", ["−–": "-"])
        case _ where hint.hasPrefix("Write decimals with a point"):
            return changing(upToFirst(","), "Write a decimal point", [",": "."])
        case _ where hint.hasPrefix("Type a straight") || hint.hasPrefix("Type straight"):
            return changing(rest, "Type straight quotes", ["“”„«»": "\"", "‘’": "'"])
        default: return []
        }
    }
}

extension String {
    /// Returns the non-empty substrings that are enclosed by pairs of `quote`.
    fileprivate func parts(between quote: Character) -> [String] {
        split(separator: quote, omittingEmptySubsequences: false).dropLast().enumerated()
            .filter { $0.offset % 2 == 1 && !$0.element.isEmpty }.map { String($0.element) }
    }
}
