import LaminaGraphics

// Explanations of why a script's expectation has failed.
extension Expression {
    /// Names the first false operand of an `and`, and gives the values of the two sides of its comparison.
    package func explanation(writtenAs text: String, in context: any ExpressionContext) -> String? {
        let parts = Self.conjuncts(in: text)
        guard parts.count > 1, let operands = conjuncts(count: parts.count),
            let index = operands.firstIndex(where: { !$0.isTrue(in: context) })
        else { return comparedValues(in: context) }
        let sentences = ["The part '\(parts[index])' is false.", operands[index].comparedValues(in: context)]
        return sentences.compactMap { $0 }.joined(separator: " ")
    }

    /// Splits a chain of `and` operations into `count` operands. Returns nil if the chain is too short.
    private func conjuncts(count: Int) -> [Expression]? {
        guard count > 1 else { return [self] }
        return operation == .and ? operands[0].conjuncts(count: count - 1).map { $0 + [operands[1]] } : nil
    }

    /// Splits a condition at each `and` that is not inside brackets.
    private static func conjuncts(in text: String) -> [String] {
        let bytes = Array(text.utf8)
        var lexer = Lexer(bytes)
        var ranges: [Range<Int>] = []
        var start = 0
        var depth = 0
        while lexer.token != .end {
            switch lexer.token {
            case .symbol("("), .symbol("["), .symbol("{"): depth += 1
            case .symbol(")"), .symbol("]"), .symbol("}"): depth -= 1
            case .name("and") where depth == 0:
                ranges.append(start..<lexer.start)
                start = lexer.start + "and".utf8.count
            default: break
            }
            lexer.advance()
        }
        return (ranges + [start..<bytes.count]).map { String(String(decoding: bytes[$0], as: UTF8.self).trimmed) }
    }

    /// Describes the values of the non-constant operands of the comparison that failed.
    private func comparedValues(in context: any ExpressionContext) -> String? {
        switch operation {
        case .not: return operands[0].comparedValues(in: context)
        case .and, .or: return operands.first { !$0.isTrue(in: context) }?.comparedValues(in: context)
        case .equal, .less, .lessOrEqual:
            let found = operands.filter { !$0.isConstant }.map { "'\($0.text(in: context))'" }
            return found.isEmpty ? nil : "It found \(found.joined(separator: " and "))."
        default: return nil
        }
    }
}
