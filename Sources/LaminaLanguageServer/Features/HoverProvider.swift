import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// Computes the hover text for a position in a document.
enum HoverProvider {
    static func json(at position: Location, of document: Document, in analysis: SceneAnalysis) -> JSON {
        if let reference = analysis.reference(at: position) {
            let range = JSON.range(from: reference.start, to: reference.end)
            return JSON([("contents", .markdown(explanation(of: reference.symbol, in: analysis))), ("range", range)])
        }
        guard let (node, isOnKey) = document.recoveredTree.node(around: position) else { return .null }
        let key = isOnKey || node.text != nil ? SchemaLookup(at: node).key : nil
        let timing = node.lineage.prefix(3).lazy.compactMap { inner in
            inner.key.flatMap { key in
                analysis.index.timing(ofKeyAt: key.start) { analysis.identity(of: $0) == document.path }
            }
        }.first
        let function = isOnKey ? nil : function(at: position)
        let parts =
            function.map { [explanation(of: $0)] }
            ?? [key.map { "`\($0.name)`: \($0.explanation)" }, timing.map(graph)].compactMap(\.self)
        return parts.isEmpty ? .null : JSON([("contents", .markdown(parts.joined(separator: "\n\n")))])
    }

    private static func function(at position: Location) -> Function? {
        let bytes = position.file.bytes
        let head = bytes[..<position.offset].reversed().prefix(while: \.isIdentifierByte).reversed()
        let tail = bytes[position.offset...].prefix(while: \.isIdentifierByte)
        guard bytes[tail.endIndex...].first == UInt8(ascii: "(") else { return nil }
        return Function(rawValue: String(decoding: Array(head) + tail, as: UTF8.self))
    }

    static func explanation(of function: Function) -> String { "`\(function.help.call)`: \(function.help.summary)" }

    private static func graph(of timing: Timing) -> String { codeBlock(BrailleCurve(of: timing).text) }

    /// Wraps text in a Markdown code fence that nothing in the text can close.
    private static func codeBlock(_ text: String, language: String = "text") -> String {
        let longest = text.unicodeScalars.split { $0 != "`" }.map(\.count).max() ?? 0
        let fence = String(repeating: "`", count: max(longest + 1, 3))
        return "\(fence)\(language)\n\(text)\n\(fence)"
    }

    /// Returns a one-line description for a completion item.
    static func brief(of reference: SymbolReference, in analysis: SceneAnalysis) -> String {
        guard reference.symbol.kind == .token,
            case .value(let value)? = analysis.index.token(named: reference.symbol.name)
        else { return reference.symbol.kind.rawValue }
        return String(displayText(of: value).prefix(80))
    }

    private static func displayText(of value: Value) -> String {
        let variants = [false, true].map { value.plain(isDark: $0).text(isDark: $0).prefix(200) }
        return variants[0] == variants[1] ? String(variants[0]) : "\(variants[0]) in light, \(variants[1]) in dark"
    }

    private static func explanation(of symbol: Symbol, in analysis: SceneAnalysis) -> String {
        // A field of a timing, or the light or dark value of a colour, is explained by its enclosing token.
        let parts = symbol.name.split(separator: ".")
        let names = parts.indices.reversed().map { parts[...$0].joined(separator: ".") }
        let tokenName = symbol.kind == .token ? names.first { analysis.index.token(named: $0) != nil } : nil
        let head = "\(symbol.kind.rawValue) \(tokenName ?? symbol.name)"
        switch tokenName.flatMap(analysis.index.token(named:)) {
        case .value(let value): return codeBlock("\(head) = \(displayText(of: value))")
        case .timing(let timing): return codeBlock(head + "\n" + BrailleCurve(of: timing).text)
        case .curve(let curve): return codeBlock(head + "\n" + BrailleCurve(of: curve).text)
        case nil: break
        }
        guard let declared = analysis.index.declarations(where: { $0 == symbol }).last?.start else {
            return codeBlock(head)
        }
        let origin = declared.file.isBuiltIn ? "built in" : "\(Files.name(of: declared.file.path)):\(declared.line)"
        return codeBlock(
            (["# \(head), \(origin)"] + excerpt(at: declared, of: symbol.kind)).joined(separator: "\n"),
            language: "yaml"
        )
    }

    /// Returns the lines of a declaration with the comment above it. For a component or a screen, only its summary,
    /// props and events are included.
    private static func excerpt(at location: Location, of kind: Symbol.Kind) -> [String] {
        func indent(_ number: Int) -> Int { location.file.bytes(ofLine: number).prefix { $0 == 32 }.count }
        let above = (1..<location.line).reversed().prefix {
            location.file.line($0).trimmed.hasPrefix("#") && $0 > location.line - 6
        }
        var inside = Array(
            (location.line + 1..<location.file.lineCount + 1).prefix { indent($0) > indent(location.line) })
        if kind == .component || kind == .screen, let level = inside.first.map(indent) {
            var isKept = false
            inside = inside.filter { number in
                if indent(number) <= level {
                    isKept = ["x-summary:", "props:", "events:"].contains(
                        where: location.file.line(number).trimmed.hasPrefix)
                }
                return isKept
            }
        }
        let numbers = above.reversed() + [location.line] + (kind == .layer ? [] : inside.prefix(14))
        return numbers.map {
            String(location.file.line($0).dropFirst(min(indent(location.line), indent($0))).prefix(140))
        }
    }
}
