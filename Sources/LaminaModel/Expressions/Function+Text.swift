import LaminaGraphics

// The functions that produce or examine text.
extension Function {
    func text(of operands: [Expression], in context: any ExpressionContext) -> String {
        switch self {
        case .plot: return Self.plot(operands, in: context)
        case .lower: return operands[0].text(in: context).lowercased()
        case .upper: return operands[0].text(in: context).uppercased()
        default:
            let plain = operands[0].number(in: context).formatted(decimals: operands[1].number(in: context).floored)
            return operands.count < 3 ? plain : Self.grouping(plain, by: operands[2].text(in: context))
        }
    }

    /// Inserts a separator between the thousands of a formatted number.
    private static func grouping(_ number: String, by separator: String) -> String {
        let sign = number.prefix { $0 == "-" }
        let digits = number.dropFirst(sign.count).prefix { $0.isNumber }
        var result = String(sign)
        for (position, digit) in digits.enumerated() {
            if position > 0, (digits.count - position) % 3 == 0 { result += separator }
            result.append(digit)
        }
        return result + number[digits.endIndex...]
    }

    /// Evaluates `contains`: a substring test for a text, and a membership test for a list.
    static func contains(_ operands: [Expression], in context: any ExpressionContext) -> Bool {
        let container = operands[0].value(in: context)
        let part = operands[1].value(in: context)
        if case .list(let items) = container.plain(isDark: context.isDark) {
            return items.contains { $0.matches(part, isDark: context.isDark) }
        }
        return container.text(isDark: context.isDark).hasSubstring(part.text(isDark: context.isDark))
    }

    /// Evaluates `random`, with the operands as the seeds.
    static func random(_ operands: [Expression], in context: any ExpressionContext) -> Double {
        var generator = SeededRandom()
        for operand in operands {
            let value = operand.value(in: context)
            if case .number(let number) = value.plain(isDark: context.isDark) {
                generator.add(number)
            } else {
                for byte in value.text(isDark: context.isDark).utf8 { generator.add(Double(byte) + 0.25) }
            }
        }
        return generator.next()
    }
}
