import LaminaGraphics

/// An error or a warning about a scene, with its location and a hint on how to fix it.
package struct Diagnostic: Error, Sendable, CustomStringConvertible {
    package enum Severity: String, Sendable { case error, warning }

    package var severity: Severity = .error
    package var location: Location
    package var message: String
    package var hint: String?
    /// The location just past the offending value, if it is known.
    package var knownEnd: Location?
    /// An explicit fix-it, for cases where none can be derived from the text of `hint`.
    package var attachedFix: FixIt?
    /// Independent errors that were found together with this one.
    package var others: [Diagnostic] = []
    /// True if the diagnostic is about a character that a word processor substituted, such as a curly quote.
    package var isAboutSmartPunctuation: Bool = false

    package init(_ message: String, at location: Location, hint: String? = nil, severity: Severity = .error) {
        self.message = message
        self.location = location
        self.hint = hint
        self.severity = severity
    }

    /// The first line of the report, in the form `file:line:column: severity: message`.
    package var headline: String {
        "\(location.file.path):\(location.line):\(location.column): \(severity.rawValue): \(message)"
    }

    /// The location just past the offending value, or else past the word or the quoted text that `location` points at.
    package var end: Location {
        if let knownEnd { return knownEnd }
        let rest = location.file.line(location.line).unicodeScalars.dropFirst(location.column - 1)
        guard let first = rest.first else { return location }
        if first == "\"" || first == "'" {
            return location.advanced(by: min(rest.dropFirst().prefix { $0 != first }.count + 2, rest.count))
        }
        return location.advanced(
            by: max(rest.prefix { $0.properties.isIDContinue || "#%-".unicodeScalars.contains($0) }.count, 1))
    }

    /// The source line, trimmed to the part around the error if it is long, and the number of characters before the
    /// error.
    package var excerpt: (line: String, indent: Int) {
        // A character has at most four bytes, and text far beyond the error is not shown.
        let bytes = location.file.bytes(ofLine: location.line).prefix(4 * (location.column + 200))
        let scalars = Array(String(decoding: bytes, as: UTF8.self).unicodeScalars)
        let column = (location.column - 1).clamped(0, scalars.count)
        let start = scalars.count > 160 ? max(column - 80, 0) : 0
        // Control characters would act on the terminal.
        let visible = scalars[start...].prefix(160).map { $0.value < 32 || (127..<160).contains($0.value) ? " " : $0 }
        let text =
            (start > 0 ? "…" : "") + String(String.UnicodeScalarView(visible))
            + (start + 160 < scalars.count ? "…" : "")
        return (text, column - start + (start > 0 ? 1 : 0))
    }

    package var description: String {
        var lines = [headline]
        let (line, indent) = excerpt
        if !line.isEmpty { lines += ["  " + line, String(repeating: " ", count: indent + 2) + "^"] }
        if let hint { lines.append("  " + hint) }
        return lines.joined(separator: "\n")
    }
}

extension Sequence {
    /// Maps the elements, continuing after errors. Throws the first error with the rest in its `others`.
    package func mapCollectingErrors<Result>(_ transform: (Element) throws(Diagnostic) -> Result) throws(Diagnostic)
        -> [Result]
    {
        var results = [Result]()
        var errors = [Diagnostic]()
        for element in self where errors.count < 50 {
            do { results.append(try transform(element)) } catch { errors.append(error) }
        }
        guard var first = errors.first else { return results }
        first.others += errors.dropFirst()
        throw first
    }
}
