import LaminaGraphics
import LaminaModel

/// Works out the sums and products of plain numbers that are typed into a number field.
struct Arithmetic {
    struct Quantity {
        var amount: Double
        var unit: String
    }

    private static let maxNesting: Int = 32

    private var lexer: Lexer

    /// Returns nil for text that only a scene can work out, such as `100% - 76` or a name.
    static func evaluate(_ text: String) -> Quantity? {
        var parser = Arithmetic(lexer: Lexer(Array(text.replacing(",", by: ".").utf8)))
        guard let result = parser.sum(nesting: 0), parser.lexer.token == .end, result.amount.isFinite else {
            return nil
        }
        return result
    }

    private mutating func skip(oneOf symbols: String...) -> String? {
        guard case .symbol(let symbol) = lexer.token, symbols.contains(symbol) else { return nil }
        lexer.advance()
        return symbol
    }

    private mutating func sum(nesting: Int) -> Quantity? {
        guard var total = product(nesting: nesting) else { return nil }
        while let symbol = skip(oneOf: "+", "-") {
            guard var term = product(nesting: nesting), (term.unit == "%") == (total.unit == "%") else { return nil }
            if let from = Lexer.Unit(rawValue: term.unit), let to = Lexer.Unit(rawValue: total.unit) {
                term.amount *= from.factor / to.factor
            }
            total.amount += symbol == "+" ? term.amount : -term.amount
            if total.unit.isEmpty { total.unit = term.unit }
        }
        return total
    }

    private mutating func product(nesting: Int) -> Quantity? {
        guard var total = operand(nesting: nesting) else { return nil }
        while let symbol = skip(oneOf: "*", "/") {
            guard let factor = operand(nesting: nesting) else { return nil }
            guard factor.unit.isEmpty || (total.unit.isEmpty && symbol == "*") else { return nil }
            total.amount = symbol == "*" ? total.amount * factor.amount : total.amount / factor.amount
            total.unit += factor.unit
        }
        return total
    }

    private mutating func operand(nesting: Int) -> Quantity? {
        guard nesting < Self.maxNesting else { return nil }
        if skip(oneOf: "-") != nil {
            return operand(nesting: nesting + 1).map { Quantity(amount: -$0.amount, unit: $0.unit) }
        }
        if skip(oneOf: "(") != nil {
            let inner = sum(nesting: nesting + 1)
            return skip(oneOf: ")") == nil ? nil : inner
        }
        guard case .number(let amount, let unit) = lexer.token else { return nil }
        lexer.advance()
        return Quantity(amount: amount, unit: unit?.rawValue ?? "")
    }
}
