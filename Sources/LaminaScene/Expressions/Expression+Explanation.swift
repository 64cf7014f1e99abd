// These explain why an expectation has failed.
extension Expression {
    /// Names the first part of an `and` that does not hold, and what the sides of its comparison come to.
    package func explanation(writtenAs text: String, in context: any ExpressionContext) -> String? {
        let parts = Self.conjuncts(in: text)
        guard parts.count > 1, let operands = conjuncts(count: parts.count),
            let index = operands.firstIndex(where: { !$0.isTrue(in: context) })
        else { return facts(in: context) }
        let sentences = ["The part '\(parts[index])' is false.", operands[index].facts(in: context)]
        return sentences.compactMap(\.self).joined(separator: " ")
    }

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

    private func facts(in context: any ExpressionContext) -> String? {
        switch operation {
        case .not: return operands[0].facts(in: context)
        case .and, .or: return operands.first { !$0.isTrue(in: context) }?.facts(in: context)
        case .equal, .less, .lessOrEqual:
            let found = operands.filter { !$0.isConstant }.map { "'\($0.text(in: context))'" }
            return found.isEmpty ? nil : "It found \(found.joined(separator: " and "))."
        default: return nil
        }
    }
}
