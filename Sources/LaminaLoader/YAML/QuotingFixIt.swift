/// Reads one line as its author meant it, and rewrites it with quotes where YAML needs them.
struct QuotingFixIt {
    typealias Text = ArraySlice<Unicode.Scalar>

    /// The reason why a value needs quotes. The raw value is the message.
    enum Cause: String {
        case hexColor = "a colour that begins with '#' needs quotes, or YAML takes it for a comment"
        case colon = "a value that holds ': ' needs quotes, or YAML takes it for a key"
        case quotedWord = "a value that starts with a quoted word needs quotes around all of it"
        case call = "inside [ ] or { }, a call with commas needs quotes"
        case template = "inside [ ] or { }, a value with ${…} needs quotes"
        case index = "inside [ ] or { }, a value with [ ] needs quotes"
    }

    let line: [Unicode.Scalar]
    private(set) var output: String = ""
    /// The cause and the position of the first value that needs quotes.
    private(set) var finding: (cause: Cause, index: Int)?
    private var position: Int = 0

    init(line: [Unicode.Scalar]) { self.line = line }

    static func text(_ scalars: Text) -> String { String(String.UnicodeScalarView(scalars)) }

    static func quoted(_ value: Text) -> String {
        let needsEscapes = value.contains("\"") || value.contains("\\")
        guard !needsEscapes || value.contains("'") else { return "'\(text(value))'" }
        return "\"" + value.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0) }.joined() + "\""
    }

    static func isHexColor(_ text: Text) -> Bool {
        let word = text.dropFirst().prefix { $0.properties.isAlphabetic || $0.properties.isASCIIHexDigit }
        return text.first == "#" && [3, 4, 6, 8].contains(word.count) && word.allSatisfy(\.properties.isASCIIHexDigit)
    }

    /// Rewrites the line into `output`. `isInFlow` says whether the line starts inside `[ ]` or `{ }`.
    mutating func run(isInFlow: Bool) {
        while position < line.count, line[position] == " " || line[position...].starts(with: ["-", " "]) {
            copy(upTo: position + 1)
        }
        if isInFlow { return rewriteFlow() }
        if let end = keyEnd() { copy(upTo: end) }
        while position < line.count, line[position] == " " { copy(upTo: position + 1) }
        guard position < line.count else { return }
        if line[position] == "[" || line[position] == "{" { return rewriteFlow() }
        let end = (position..<line.count).first { line[$0...].starts(with: [" ", "#", " "]) } ?? line.count
        rewriteValue(upTo: end, isInFlow: false)
        copy(upTo: line.count)
    }

    private mutating func copy(upTo end: Int) {
        output += Self.text(line[position..<end])
        position = end
    }

    /// Returns the index just past the colon, if a key starts at the current position.
    private func keyEnd() -> Int? {
        let isQuoted = position < line.count && (line[position] == "\"" || line[position] == "'")
        let end =
            isQuoted
            ? quoteEnd(from: position)
            : line[position...].prefix { $0.properties.isIDContinue || $0 == "." || $0 == "-" || $0 == "<" }.endIndex
        guard end > position, end < line.count, line[end] == ":",
            isQuoted || end + 1 == line.count || line[end + 1] == " "
        else { return nil }
        return end + 1
    }

    /// Returns the index just past the quote that closes the one at `start`.
    private func quoteEnd(from start: Int) -> Int {
        var index = start + 1
        while index < line.count {
            let isEscape = line[start] == "\"" ? line[index] == "\\" : line[index...].starts(with: ["'", "'"])
            if !isEscape, line[index] == line[start] { return index + 1 }
            index += isEscape ? 2 : 1
        }
        return line.count
    }

    private mutating func rewriteFlow() {
        var expectsKey = true
        while position < line.count {
            if line[position...].starts(with: ["#", " "]) { return copy(upTo: line.count) }
            if "[]{}, ".unicodeScalars.contains(line[position]) {
                expectsKey = expectsKey || line[position] != " "
                copy(upTo: position + 1)
            } else if expectsKey, let end = keyEnd() {
                expectsKey = false
                copy(upTo: end)
            } else {
                rewriteValue(upTo: flowValueEnd(), isInFlow: true)
            }
        }
    }

    private func flowValueEnd() -> Int {
        var index = line[position] == "\"" || line[position] == "'" ? quoteEnd(from: position) : position
        var depth = 0
        while index < line.count {
            if "([{".unicodeScalars.contains(line[index]) { depth += 1 }
            if depth == 0, ",]}".unicodeScalars.contains(line[index]) { break }
            if ")]}".unicodeScalars.contains(line[index]) { depth = max(depth - 1, 0) }
            index += 1
        }
        // A bracket that never closes is only text.
        return depth == 0 ? index : line[position...].prefix { !",]}".unicodeScalars.contains($0) }.endIndex
    }

    private mutating func rewriteValue(upTo end: Int, isInFlow: Bool) {
        var value = line[position..<end]
        while value.count > 1, value.last == " " { value = value.dropLast() }
        guard let cause = cause(in: value, isInFlow: isInFlow) else { return copy(upTo: end) }
        finding = finding ?? (cause, position)
        output += Self.quoted(value)
        position = value.endIndex
    }

    private func cause(in value: Text, isInFlow: Bool) -> Cause? {
        func valueContains(_ part: String) -> Bool {
            value.indices.contains { value[$0...].starts(with: part.unicodeScalars) }
        }
        if value.first == "\"" || value.first == "'" {
            return quoteEnd(from: value.startIndex) < value.endIndex ? .quotedWord : nil
        }
        if value.indices.contains(where: {
            ($0 == value.startIndex || value[$0 - 1] == " ") && Self.isHexColor(value[$0...])
        }) {
            return .hexColor
        }
        if isInFlow, valueContains("${") { return .template }
        if isInFlow, valueContains("[") { return .index }
        if isInFlow, valueContains(",") { return .call }
        return valueContains(": ") || value.last == ":" ? .colon : nil
    }
}
