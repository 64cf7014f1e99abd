import LaminaScene

extension Formula {
    /// With no language, as a scene would write it. CSS has no lists, so there a table is left to a `--delay` of each copy.
    func spelled(in language: Code.Language?) -> String { spelled(in: language, binding: 0) }

    /// `binding` is how tightly what stands around it binds: 1 in a sum, 2 in a product.
    private func spelled(in language: Code.Language?, binding: Int) -> String {
        func infix(_ symbol: String, _ level: Int, _ parts: [Formula]) -> String {
            let text =
                "\(parts[0].spelled(in: language, binding: level)) \(symbol) \(parts[1].spelled(in: language, binding: level + 1))"
            return binding > level ? "(\(text))" : text
        }
        switch self {
        case .number(let number):
            let digits = number.formatted
            return language == .kotlin && !digits.contains(".") && !digits.contains("e") ? digits + ".0" : digits
        case .index:
            return [.swift: "Double(index)", .kotlin: "index.toDouble()", .css: "var(--index)"][language] ?? "index"
        case .table(let numbers):
            let list = numbers.map { Formula.number($0).spelled(in: language) }.joined(separator: ", ")
            let place = language == nil ? "index" : "min(index, \(numbers.count - 1))"
            return language == .css
                ? "var(--delay)" : language == .kotlin ? "listOf(\(list))[\(place)]" : "[\(list)][\(place)]"
        case .operation(.add, let parts): return infix("+", 1, parts)
        case .operation(.subtract, let parts): return infix("-", 1, parts)
        case .operation(.multiply, let parts): return infix("*", 2, parts)
        case .operation(.divide, let parts): return infix("/", 2, parts)
        case .operation(.call(let function), let parts):
            if let language, let plain = Self.rewritten(function, parts, for: language) {
                return plain.spelled(in: language, binding: binding)
            }
            return Self.call(function, parts.map { $0.spelled(in: language) }, in: language)
        case .operation(_, let parts): return infix("*", 2, [.number(-1), parts[0]])
        }
    }

    /// Nil if the language has the function as it is.
    private static func rewritten(_ function: Function, _ parts: [Formula], for language: Code.Language) -> Formula? {
        func call(_ function: Function, _ parts: Formula...) -> Formula { .operation(.call(function), parts) }
        switch function {
        case .clamp: return call(.min, call(.max, parts[0], parts[1]), parts[2])
        case .mix:
            return .operation(
                .add, [parts[0], .operation(.multiply, [.operation(.subtract, [parts[1], parts[0]]), parts[2]])])
        case .mod where language != .css:
            return .operation(
                .subtract, [parts[0], .operation(.multiply, [parts[1], call(.floor, .operation(.divide, parts))])])
        // Kotlin rounds a half to the even number.
        case .round where language == .kotlin: return call(.floor, .operation(.add, [parts[0], .number(0.5)]))
        case .min where parts.count > 2, .max where parts.count > 2:
            return call(function, parts[0], .operation(.call(function), Array(parts[1...])))
        default: return nil
        }
    }

    private static func call(_ function: Function, _ arguments: [String], in language: Code.Language?) -> String {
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
