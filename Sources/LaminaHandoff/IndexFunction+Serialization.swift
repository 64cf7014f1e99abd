import LaminaModel

extension IndexFunction {
    /// Returns the function as source code, or in the scene's own syntax if `language` is nil. CSS has no lists, so a
    /// table becomes a `--delay` variable that each copy sets.
    func serialized(in language: CodeWriter.Language?) -> String { serialized(in: language, precedence: 0) }

    /// Serializes with parentheses where needed. `precedence` is that of the enclosing operator: 1 for a sum, 2 for a
    /// product.
    private func serialized(in language: CodeWriter.Language?, precedence: Int) -> String {
        func infix(_ symbol: String, _ level: Int, _ parts: [IndexFunction]) -> String {
            let text =
                "\(parts[0].serialized(in: language, precedence: level)) \(symbol) \(parts[1].serialized(in: language, precedence: level + 1))"
            return precedence > level ? "(\(text))" : text
        }
        switch self {
        case .number(let number):
            let digits = number.formatted
            return language == .kotlin && !digits.contains(".") && !digits.contains("e") ? digits + ".0" : digits
        case .index:
            return [.swift: "Double(index)", .kotlin: "index.toDouble()", .css: "var(--index)"][language] ?? "index"
        case .table(let numbers):
            let list = numbers.map { IndexFunction.number($0).serialized(in: language) }.joined(separator: ", ")
            let indexText = language == nil ? "index" : "min(index, \(numbers.count - 1))"
            return language == .css
                ? "var(--delay)" : language == .kotlin ? "listOf(\(list))[\(indexText)]" : "[\(list)][\(indexText)]"
        case .operation(.add, let parts): return infix("+", 1, parts)
        case .operation(.subtract, let parts): return infix("-", 1, parts)
        case .operation(.multiply, let parts): return infix("*", 2, parts)
        case .operation(.divide, let parts): return infix("/", 2, parts)
        case .operation(.call(let function), let parts):
            if let language, let plain = Self.rewritten(function, parts, for: language) {
                return plain.serialized(in: language, precedence: precedence)
            }
            return Self.call(function, parts.map { $0.serialized(in: language) }, in: language)
        case .operation(_, let parts): return infix("*", 2, [.number(-1), parts[0]])
        }
    }

    /// Rewrites a call in terms of functions that the language has, or returns nil if no rewrite is needed.
    private static func rewritten(_ function: Function, _ parts: [IndexFunction], for language: CodeWriter.Language)
        -> IndexFunction?
    {
        func call(_ function: Function, _ parts: IndexFunction...) -> IndexFunction {
            .operation(.call(function), parts)
        }
        switch function {
        case .clamp: return call(.min, call(.max, parts[0], parts[1]), parts[2])
        case .mix:
            return .operation(
                .add, [parts[0], .operation(.multiply, [.operation(.subtract, [parts[1], parts[0]]), parts[2]])])
        case .mod where language != .css:
            return .operation(
                .subtract, [parts[0], .operation(.multiply, [parts[1], call(.floor, .operation(.divide, parts))])])
        // Kotlin's `round` rounds half to even.
        case .round where language == .kotlin: return call(.floor, .operation(.add, [parts[0], .number(0.5)]))
        case .min where parts.count > 2, .max where parts.count > 2:
            return call(function, parts[0], .operation(.call(function), Array(parts[1...])))
        default: return nil
        }
    }

    private static func call(_ function: Function, _ arguments: [String], in language: CodeWriter.Language?) -> String {
        switch (function, language) {
        case (.sin, .some(let language)), (.cos, .some(let language)):
            return
                "\(function.rawValue)((\(arguments[0])) * \(language == .css ? "1deg" : language == .swift ? ".pi / 180" : "PI / 180"))"
        case (.floor, .css), (.ceil, .css), (.round, .css):
            return "round(\(function == .floor ? "down" : function == .ceil ? "up" : "nearest"), \(arguments[0]), 1)"
        case (.pow, .kotlin): return "(\(arguments[0])).pow(\(arguments[1]))"
        default: return "\(function.rawValue)(\(arguments.joined(separator: ", ")))"
        }
    }
}
