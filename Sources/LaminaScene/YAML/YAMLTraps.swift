import LaminaGraphics

/// Tells the ways in which YAML misreads what a person meant, and shows the line rightly quoted.
enum YAMLTraps {
    /// The last event that was read ends on `lastLine`, and begins on `lastStart`.
    static func diagnostic(for failure: YAMLParser.Failure, readUpTo lastLine: Int, lastStart: Int) -> Diagnostic {
        let location = failure.location
        let file = location.file
        if failure.problem.contains("UTF-8") || failure.problem.contains("Unicode") {
            return Diagnostic("this is not UTF-8 or UTF-16 text", at: location, mend: "Save the file as UTF-8.")
        }
        // Advice on how to quote YAML would be no help in JSON.
        if file.isJSON { do { _ = try JSON5Reader.read(file) } catch { return error } }
        let line = Array(file.line(location.line).unicodeScalars.prefix(4000))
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
        if line.starts(with: "```".unicodeScalars) {
            return Diagnostic(
                "this is a Markdown fence, which is no part of a scene", at: location,
                mend: "Remove the lines that begin with ```.")
        }
        // A key with one behind its colon is read as a value that runs on into the lines below.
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

    /// For a scalar without quotes: what a word processor or a keyboard put there in place of what was meant.
    static func checkTyping(_ text: String, isKey: Bool, at location: Location) -> Diagnostic? {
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
            mend: "Type straight ones in their place\(isKey ? "" : ", or around them to keep them").",
            severity: isKey ? .error : .warning)
    }

    /// In a list whose other commas have a space behind them, `0,5` was meant as one number.
    static func checkDecimalComma(in items: [YAMLNode]) -> Diagnostic? {
        let pairs = Array(zip(items, items.dropFirst()).prefix(16))
        func gap(_ pair: (YAMLNode, YAMLNode)) -> Int? {
            pair.0.end.flatMap { $0.line == pair.1.location.line ? pair.1.location.column - $0.column : nil }
        }
        guard
            let (whole, part) = pairs.first(where: {
                gap($0) == 1 && Int($0.0.text ?? "") != nil && $0.1.text?.first?.isNumber == true && !$0.0.isQuoted
                    && !$0.1.isQuoted
            }),
            pairs.contains(where: { gap($0) ?? 0 > 1 })
        else { return nil }
        return Diagnostic(
            "'\(whole.text ?? ""),\(part.text ?? "")' is read as two numbers", at: whole.location,
            mend: "Write decimals with a point, as in 0.5. If two are meant, put a space after the comma.",
            severity: .warning)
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
        guard !file.isJSON, file.bytes(ofLine: number).count < 4000 else { return nil }
        var requoter = Requoter(line: Array(file.line(number).unicodeScalars))
        requoter.run(isInFlow: isInFlow)
        return requoter.finding.map {
            Diagnostic(
                $0.cause.rawValue, at: Location(file: file, line: number, column: $0.index + 1),
                mend: "Write: \(requoter.output.trimmed)")
        }
    }
}
