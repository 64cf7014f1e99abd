import LaminaGraphics

/// Something wrong in a scene, where it is, and how to mend it.
package struct Diagnostic: Error, Sendable, CustomStringConvertible {
    package enum Severity: String, Sendable { case error, warning }

    package var severity: Severity = .error
    package var location: Location
    package var message: String
    package var mend: String?
    /// Just past the value at fault, where that is known.
    var knownEnd: Location?
    /// A change that mends it, where the text of `mend` does not spell one out.
    var attachedFix: Fix?
    /// Errors that were found along with it, and do not follow from it.
    var others: [Diagnostic] = []
    /// Whether it speaks of a character that a word processor put in place of what was meant.
    var isAboutTyping: Bool = false

    package init(_ message: String, at location: Location, mend: String? = nil, severity: Severity = .error) {
        self.message = message
        self.location = location
        self.mend = mend
        self.severity = severity
    }

    package var headline: String {
        "\(location.file.path):\(location.line):\(location.column): \(severity.rawValue): \(message)"
    }

    /// Just past what it speaks of: the value, or else the word or the quoted text that it points at.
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

    /// The line, cut down to the part around the fault if it is long, and how many characters precede the fault.
    package var excerpt: (line: String, indent: Int) {
        // No character has more than four bytes, and what lies far behind the fault is not shown.
        let bytes = location.file.bytes(ofLine: location.line).prefix(4 * (location.column + 200))
        let scalars = Array(String(decoding: bytes, as: UTF8.self).unicodeScalars)
        let column = (location.column - 1).clamped(0, scalars.count)
        let start = scalars.count > 160 ? max(column - 80, 0) : 0
        // Control characters would act on the terminal.
        let shown = scalars[start...].prefix(160).map { $0.value < 32 || (127..<160).contains($0.value) ? " " : $0 }
        let text =
            (start > 0 ? "…" : "") + String(String.UnicodeScalarView(shown)) + (start + 160 < scalars.count ? "…" : "")
        return (text, column - start + (start > 0 ? 1 : 0))
    }

    package var description: String {
        var lines = [headline]
        let (line, indent) = excerpt
        if !line.isEmpty { lines += ["  " + line, String(repeating: " ", count: indent + 2) + "^"] }
        if let mend { lines.append("  " + mend) }
        return lines.joined(separator: "\n")
    }
}

extension Sequence {
    /// Goes on after an error, and throws the first with the others in it.
    func mapAll<Result>(_ transform: (Element) throws(Diagnostic) -> Result) throws(Diagnostic) -> [Result] {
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
