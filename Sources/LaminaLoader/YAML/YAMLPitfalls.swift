import LaminaGraphics
import LaminaModel

/// Diagnoses the common ways in which YAML misreads what a person meant, and shows the line correctly quoted.
enum YAMLPitfalls {
    /// Turns a libyaml error into a helpful diagnostic. The last event that was read begins on the line `lastStart` and
    /// ends on `lastLine`.
    static func diagnostic(for failure: YAMLParser.Failure, readUpTo lastLine: Int, lastStart: Int) -> Diagnostic {
        let location = failure.location
        let file = location.file
        if failure.problem.contains("UTF-8") || failure.problem.contains("Unicode") {
            return Diagnostic("this is not UTF-8 or UTF-16 text", at: location, hint: "Save the file as UTF-8.")
        }
        // Advice on how to quote YAML would be no help in JSON.
        if file.isJSON { do { _ = try JSON5Reader.read(file) } catch { return error } }
        let line = Array(file.line(location.line).unicodeScalars.prefix(4000))
        let indent = line.prefix { $0 == " " || $0 == "\t" || $0 == "\u{A0}" }
        if indent.contains("\t") {
            return Diagnostic("YAML cannot be indented with tabs", at: location, hint: "Indent with spaces.")
        }
        // The cause lies where the parser gave up, or in the lines of the collection that it was in.
        let first = max(min(failure.context?.line ?? lastLine, lastLine), location.line - 50)
        let isInFlow = failure.problem.contains("','") || failure.problem.contains("node content")
        for number in isInFlow ? Array(min(first, location.line)...location.line) : [location.line] {
            if let pitfall = quotingError(inLine: number, of: file, isInFlow: isInFlow && number > first) {
                return pitfall
            }
        }
        if line.starts(with: "```".unicodeScalars) {
            return Diagnostic(
                "this is a Markdown fence, which is no part of a scene", at: location,
                hint: "Remove the lines that begin with ```.")
        }
        // A key with a non-breaking space after its colon is read as a value that runs on into the lines below.
        for number in [location.line, failure.context?.line].compactMap(\.self)
            + stride(from: location.line - 1, through: max(lastStart, location.line - 50), by: -1)
        {
            guard let column = Array(file.line(number).unicodeScalars.prefix(4000)).firstIndex(of: "\u{A0}") else {
                continue
            }
            return nonBreakingSpace(at: Location(file: file, line: number, column: column + 1))
        }
        if isInFlow, let context = failure.context, failure.problem.contains("','") {
            let closer = failure.problem.contains("]") ? "]" : "}"
            let errorLocation = location.line >= file.lineCount && line.isEmpty ? context : location
            return Diagnostic(
                "expected ',' or '\(closer)'", at: errorLocation,
                hint: "The bracket on line \(context.line) is still open.")
        }
        if failure.problem.contains("end of stream"), let context = failure.context {
            return Diagnostic("this quote is never closed", at: context)
        }
        let isIndentation = ["expected key", "'-' indicator", "not allowed"].contains { failure.problem.contains($0) }
        return Diagnostic(
            "this is not valid YAML: \(failure.problem)",
            at: failure.problem.contains("':'") ? failure.context ?? location : location,
            hint: isIndentation ? "Check that this line is indented as far as the keys that it belongs with." : nil)
    }

    static func nonBreakingSpace(at location: Location) -> Diagnostic {
        Diagnostic(
            "this is a non-breaking space, which is not read as a space", at: location,
            hint: "Type a plain space in its place.")
    }

    /// Checks an unquoted scalar for non-breaking spaces and curly quotes, which a word processor or a keyboard may
    /// have substituted.
    static func checkSmartPunctuation(_ text: String, isKey: Bool, at location: Location) -> Diagnostic? {
        guard text.utf8.count < 4000, text.utf8.contains(where: { $0 >= 0x80 }) else { return nil }
        let scalars = Array(text.unicodeScalars)
        if let column = scalars.firstIndex(of: "\u{A0}"), isKey || column == 0 {
            return nonBreakingSpace(at: location.advanced(by: column))
        }
        guard let first = scalars.first, let last = scalars.last, "“‘„«".unicodeScalars.contains(first),
            "”’“»".unicodeScalars.contains(last)
        else { return nil }
        return Diagnostic(
            "these curly quotes are not read as quotes, so they are part of the \(isKey ? "key" : "value")",
            at: location,
            hint: "Type straight ones in their place\(isKey ? "" : ", or around them to keep them").",
            severity: isKey ? .error : .warning)
    }

    /// Warns of a decimal comma: in a list whose other commas are followed by a space, `0,5` was meant as one number.
    static func checkDecimalComma(in items: [YAMLNode]) -> Diagnostic? {
        let pairs = Array(zip(items, items.dropFirst()).prefix(16))
        func gap(_ pair: (YAMLNode, YAMLNode)) -> Int? {
            pair.0.end.flatMap { $0.line == pair.1.location.line ? pair.1.location.column - $0.column : nil }
        }
        guard
            let (integerPart, fractionPart) = pairs.first(where: {
                gap($0) == 1 && Int($0.0.text ?? "") != nil && $0.1.text?.first?.isNumber == true && !$0.0.isQuoted
                    && !$0.1.isQuoted
            }),
            pairs.contains(where: { gap($0) ?? 0 > 1 })
        else { return nil }
        return Diagnostic(
            "'\(integerPart.text ?? ""),\(fractionPart.text ?? "")' is read as two numbers", at: integerPart.location,
            hint: "Write decimals with a point, as in 0.5. If two are meant, put a space after the comma.",
            severity: .warning)
    }

    /// Checks for a function call that was cut in two by a comma inside brackets.
    static func checkCall(_ text: String, at location: Location) -> Diagnostic? {
        let bytes = text.utf8
        guard bytes.count(where: { $0 == UInt8(ascii: "(") }) > bytes.count(where: { $0 == UInt8(ascii: ")") }) else {
            return nil
        }
        if let error = ForeignSyntax.cubicBezierError(in: text, at: location) { return error }
        return quotingError(inLine: location.line, of: location.file, isInFlow: false)
            ?? quotingError(inLine: location.line, of: location.file, isInFlow: true)
    }

    /// Looks for a comment between two events that was not meant as one.
    static func checkComments(after previous: YAMLParser.Event, before next: YAMLParser.Event, isInFlow: Bool)
        -> Diagnostic?
    {
        let file = previous.end.file
        var before: String?
        if case .scalar(let text, isPlain: true) = previous.kind { before = text }
        // A comment runs to the end of its line, so none lies between two events on one line.
        guard before != nil || isInFlow, next.start.line > previous.end.line else { return nil }
        for number in previous.end.line...(isInFlow ? max(next.start.line - 1, previous.end.line) : previous.end.line)
        where file.bytes(ofLine: number).count < 100_000 && file.bytes(ofLine: number).contains(UInt8(ascii: "#")) {
            let line = Array(file.line(number).unicodeScalars)
            let from = number == previous.end.line ? previous.end.column - 1 : 0
            let gap = line.dropFirst(from).prefix { $0 == " " || $0 == "\t" || (isInFlow && ($0 == "," || $0 == ":")) }
            let mark = gap.endIndex
            guard mark + 1 < line.count, line[mark] == "#", line[mark + 1] != " ", line[mark + 1] != "#" else {
                continue
            }
            let location = Location(file: file, line: number, column: mark + 1)
            if isInFlow || before?.isEmpty == true, QuotingFixIt.isHexColor(line[mark...]) {
                return quotingError(inLine: number, of: file, isInFlow: false) ?? quotingError(
                    inLine: number, of: file, isInFlow: true)
                    ?? Diagnostic(QuotingFixIt.Cause.hexColor.rawValue, at: location)
            }
            if let before, !isInFlow, number == previous.end.line {
                let start = max(previous.end.column - 1 - before.unicodeScalars.count, 0)
                let corrected =
                    QuotingFixIt.text(line[..<start]) + (before.isEmpty ? " " : "")
                    + QuotingFixIt.quoted(line[start...].drop { $0 == " " })
                return Diagnostic(
                    "YAML takes all from this '#' on for a comment", at: location,
                    hint: "If it belongs to the value, quote it: \(corrected.trimmed)", severity: .warning)
            }
        }
        return nil
    }

    /// Returns an error if a value on the line needs quotes, with the corrected line as its hint.
    static func quotingError(inLine number: Int, of file: SourceFile, isInFlow: Bool) -> Diagnostic? {
        guard !file.isJSON, file.bytes(ofLine: number).count < 4000 else { return nil }
        var fixIt = QuotingFixIt(line: Array(file.line(number).unicodeScalars))
        fixIt.run(isInFlow: isInFlow)
        return fixIt.finding.map {
            Diagnostic(
                $0.cause.rawValue, at: Location(file: file, line: number, column: $0.index + 1),
                hint: "Write: \(fixIt.output.trimmed)")
        }
    }
}
