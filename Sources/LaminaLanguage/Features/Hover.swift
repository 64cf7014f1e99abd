import LaminaGraphics
import LaminaScene
import LaminaSystem

/// Explains what is at a place.
enum Hover {
    static func json(at place: Location, of document: Document, in analysis: Analysis) -> JSON {
        if let mention = analysis.mention(at: place) {
            let range = JSON.range(from: mention.start, to: mention.end)
            return JSON([("contents", .markdown(explanation(of: mention.symbol, in: analysis))), ("range", range)])
        }
        guard let (piece, isOnKey) = document.whole.piece(around: place) else { return .null }
        let key = isOnKey || piece.text != nil ? Vocabulary(at: piece).key : nil
        let timing = piece.lineage.prefix(3).lazy.compactMap { inner in
            inner.key.flatMap { key in
                analysis.index.timing(ofKeyAt: key.start) { analysis.identity(of: $0) == document.path }
            }
        }.first
        let function = isOnKey ? nil : function(at: place)
        let parts =
            function.map { [explanation(of: $0)] }
            ?? [key.map { "`\($0.name)`: \($0.explanation)" }, timing.map(picture)].compactMap(\.self)
        return parts.isEmpty ? .null : JSON([("contents", .markdown(parts.joined(separator: "\n\n")))])
    }

    private static func function(at place: Location) -> Function? {
        let bytes = place.file.bytes
        let head = bytes[..<place.offset].reversed().prefix(while: \.isInName).reversed()
        let tail = bytes[place.offset...].prefix(while: \.isInName)
        guard bytes[tail.endIndex...].first == UInt8(ascii: "(") else { return nil }
        return Function(rawValue: String(decoding: Array(head) + tail, as: UTF8.self))
    }

    static func explanation(of function: Function) -> String { "`\(function.help.call)`: \(function.help.summary)" }

    private static func picture(of timing: Timing) -> String { code(CurvePicture(of: timing).text) }

    /// In a fence that nothing in the text can close.
    private static func code(_ text: String, language: String = "text") -> String {
        let longest = text.unicodeScalars.split { $0 != "`" }.map(\.count).max() ?? 0
        let fence = String(repeating: "`", count: max(longest + 1, 3))
        return "\(fence)\(language)\n\(text)\n\(fence)"
    }

    /// One line, for a list of completions.
    static func brief(of mention: Mention, in analysis: Analysis) -> String {
        guard mention.symbol.kind == .token, case .value(let value)? = analysis.index.token(named: mention.symbol.name)
        else { return mention.symbol.kind.rawValue }
        return String(spelling(of: value).prefix(80))
    }

    private static func spelling(of value: Value) -> String {
        let sides = [false, true].map { value.plain(isDark: $0).text(isDark: $0).prefix(200) }
        return sides[0] == sides[1] ? String(sides[0]) : "\(sides[0]) in light, \(sides[1]) in dark"
    }

    private static func explanation(of symbol: Symbol, in analysis: Analysis) -> String {
        // A part of a timing, or one side of a colour, is explained by the whole.
        let parts = symbol.name.split(separator: ".")
        let names = parts.indices.reversed().map { parts[...$0].joined(separator: ".") }
        let whole = symbol.kind == .token ? names.first { analysis.index.token(named: $0) != nil } : nil
        let head = "\(symbol.kind.rawValue) \(whole ?? symbol.name)"
        switch whole.flatMap(analysis.index.token(named:)) {
        case .value(let value): return code("\(head) = \(spelling(of: value))")
        case .timing(let timing): return code(head + "\n" + CurvePicture(of: timing).text)
        case .curve(let curve): return code(head + "\n" + CurvePicture(of: curve).text)
        case nil: break
        }
        guard let declared = analysis.index.declarations(where: { $0 == symbol }).last?.start else { return code(head) }
        let place = declared.file.isBuiltIn ? "built in" : "\(Files.name(of: declared.file.path)):\(declared.line)"
        return code(
            (["# \(head), \(place)"] + excerpt(at: declared, of: symbol.kind)).joined(separator: "\n"), language: "yaml"
        )
    }

    /// A declaration with the comment above it. Of a component or a screen, only what its user needs.
    private static func excerpt(at place: Location, of kind: Symbol.Kind) -> [String] {
        func indent(_ number: Int) -> Int { place.file.bytes(ofLine: number).prefix { $0 == 32 }.count }
        let above = (1..<place.line).reversed().prefix {
            place.file.line($0).trimmed.hasPrefix("#") && $0 > place.line - 6
        }
        var inside = Array((place.line + 1..<place.file.lineCount + 1).prefix { indent($0) > indent(place.line) })
        if kind == .component || kind == .screen, let level = inside.first.map(indent) {
            var isKept = false
            inside = inside.filter { number in
                if indent(number) <= level {
                    isKept = ["x-summary:", "props:", "events:"].contains(
                        where: place.file.line(number).trimmed.hasPrefix)
                }
                return isKept
            }
        }
        let numbers = above.reversed() + [place.line] + (kind == .layer ? [] : inside.prefix(14))
        return numbers.map { String(place.file.line($0).dropFirst(min(indent(place.line), indent($0))).prefix(140)) }
    }
}
