import LaminaGraphics

/// Tells the ways in which YAML misreads what a person meant, and shows the line rightly quoted.
enum YAMLTraps {
    static func diagnostic(for failure: YAMLParser.Failure, readUpTo lastLine: Int) -> Diagnostic {
        let location = failure.location
        let file = location.file
        if failure.problem.contains("UTF-8") || failure.problem.contains("Unicode") {
            return Diagnostic("this is not UTF-8 or UTF-16 text", at: location, mend: "Save the file as UTF-8.")
        }
        let line = Array(file.line(location.line).unicodeScalars)
        let indent = line.prefix { $0 == " " || $0 == "\t" || $0 == "\u{A0}" }
        if indent.contains("\t") {
            return Diagnostic("YAML cannot be indented with tabs", at: location, mend: "Indent with spaces.")
        }
        // The cause lies where the parser gave up, or in the lines of the collection that it was in.
        let first = max(min(failure.context?.line ?? lastLine, lastLine), location.line - 50)
        let isInFlow = failure.problem.contains("','") || failure.problem.contains("node content")
        for number in isInFlow ? Array(min(first, location.line)...location.line) : [location.line] {
            if let trap = trap(inLine: number, of: file, isInFlow: isInFlow && number > first) { return trap }
        }
        if let column = line.firstIndex(of: "\u{A0}") {
            return nonBreakingSpace(at: Location(file: file, line: location.line, column: column + 1))
        }
        if isInFlow, let context = failure.context, failure.problem.contains("','") {
            let closer = failure.problem.contains("]") ? "]" : "}"
            let place = location.line >= file.lineCount && line.isEmpty ? context : location
            return Diagnostic(
                "expected ',' or '\(closer)'", at: place, mend: "The bracket on line \(context.line) is still open.")
        }
        if failure.problem.contains("end of stream"), let context = failure.context {
            return Diagnostic("this quote is never closed", at: context)
        }
        let isIndentation = ["expected key", "'-' indicator", "not allowed"].contains { failure.problem.contains($0) }
        return Diagnostic(
            "this is not valid YAML: \(failure.problem)",
            at: failure.problem.contains("':'") ? failure.context ?? location : location,
            mend: isIndentation ? "Check that this line is indented as far as the keys that it belongs with." : nil)
    }

    static func nonBreakingSpace(at location: Location) -> Diagnostic {
        Diagnostic(
            "this is a non-breaking space, which is not read as a space", at: location,
            mend: "Type a plain space in its place.")
    }

    /// Inside brackets, a comma cuts a call in two.
    static func checkCall(_ text: String, at location: Location) -> Diagnostic? {
        let bytes = text.utf8
        guard bytes.count(where: { $0 == UInt8(ascii: "(") }) > bytes.count(where: { $0 == UInt8(ascii: ")") }) else {
            return nil
        }
        return trap(inLine: location.line, of: location.file, isInFlow: false)
            ?? trap(inLine: location.line, of: location.file, isInFlow: true)
    }

    /// Looks for a comment between two events that was not meant as one.
    static func checkComments(after previous: YAMLParser.Event, before next: YAMLParser.Event, isInFlow: Bool)
        -> Diagnostic?
    {
        let file = previous.end.file
        var before: String?
        if case .scalar(let text, isPlain: true) = previous.kind { before = text }
        guard before != nil || isInFlow, next.start.line > previous.end.line || next.start.line >= file.lineCount else {
            return nil
        }
        for number in previous.end.line...(isInFlow ? max(next.start.line - 1, previous.end.line) : previous.end.line)
        where file.bytes(ofLine: number).contains(UInt8(ascii: "#")) {
            let line = Array(file.line(number).unicodeScalars)
            let from = number == previous.end.line ? previous.end.column - 1 : 0
            let gap = line.dropFirst(from).prefix { $0 == " " || $0 == "\t" || (isInFlow && ($0 == "," || $0 == ":")) }
            let mark = gap.endIndex
            guard mark + 1 < line.count, line[mark] == "#", line[mark + 1] != " ", line[mark + 1] != "#" else {
                continue
            }
            let location = Location(file: file, line: number, column: mark + 1)
            if isInFlow || before?.isEmpty == true, Requoter.isHexColor(line[mark...]) {
                return trap(inLine: number, of: file, isInFlow: false) ?? trap(inLine: number, of: file, isInFlow: true)
                    ?? Diagnostic(Requoter.Cause.hexColor.rawValue, at: location)
            }
            if let before, !isInFlow, number == previous.end.line {
                let start = max(previous.end.column - 1 - before.unicodeScalars.count, 0)
                let mended =
                    Requoter.text(line[..<start]) + (before.isEmpty ? " " : "")
                    + Requoter.quoted(line[start...].drop { $0 == " " })
                return Diagnostic(
                    "YAML takes all from this '#' on for a comment", at: location,
                    mend: "If it belongs to the value, quote it: \(mended.trimmed)", severity: .warning)
            }
        }
        return nil
    }

    static func trap(inLine number: Int, of file: SourceFile, isInFlow: Bool) -> Diagnostic? {
        guard file.bytes(ofLine: number).count < 4000 else { return nil }
        var requoter = Requoter(line: Array(file.line(number).unicodeScalars))
        requoter.run(isInFlow: isInFlow)
        return requoter.finding.map {
            Diagnostic(
                $0.cause.rawValue, at: Location(file: file, line: number, column: $0.index + 1),
                mend: "Write: \(requoter.output.trimmed)")
        }
    }
}
