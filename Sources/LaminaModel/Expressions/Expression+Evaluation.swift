import LaminaGraphics

extension Expression {
    /// Evaluates the expression as a number. A boolean gives 0 or 1.
    @inline(__always) package func number(in context: any ExpressionContext) -> Double {
        isConstantNumber ? constantNumber : compute(in: context)
    }

    private func compute(in context: any ExpressionContext) -> Double {
        var left: Double { first?.number(in: context) ?? 0 }
        var right: Double { second?.number(in: context) ?? 0 }
        switch operation {
        case .input(let input) where isTyped || !input.isSuppliedAsValue: return context.number(input)
        case .add: return left + right
        case .subtract: return left - right
        case .multiply: return left * right
        case .divide: return left / right
        case .negate: return -left
        case .less: return left < right ? 1 : 0
        case .lessOrEqual: return left <= right ? 1 : 0
        case .equal: return isEqual(in: context) ? 1 : 0
        case .and: return left != 0 && right != 0 ? 1 : 0
        case .or: return left != 0 || right != 0 ? 1 : 0
        case .not: return left == 0 ? 1 : 0
        case .sampled:
            let sample = right
            return sample < 0 ? left : sample
        case .conditional: return operands[left != 0 ? 1 : 2].number(in: context)
        case .call(let function): return function.number(of: self, in: context)
        case .choice: return Double(choiceIndex(in: context))
        default:
            let value = value(in: context)
            switch value.plain(isDark: context.isDark) {
            case .number(let number): return number
            case .boolean(let truth): return truth ? 1 : 0
            default: return mismatch(value, wanted: .number, in: context, using: 0)
            }
        }
    }

    package func isTrue(in context: any ExpressionContext) -> Bool { number(in: context) != 0 }

    package func color(in context: any ExpressionContext) -> Color {
        switch operation {
        case .conditional:
            return operands[operands[0].isTrue(in: context) ? 1 : 2].color(in: context)
        case .call(let function):
            return function.color(of: operands, in: context)
        default:
            let value = value(in: context)
            if case .color(let color) = value.plain(isDark: context.isDark) { return color }
            return mismatch(value, wanted: .color, in: context, using: .clear)
        }
    }

    package func text(in context: any ExpressionContext) -> String { value(in: context).text(isDark: context.isDark) }

    package func items(in context: any ExpressionContext) -> [Value] {
        let value = value(in: context)
        if case .list(let items) = value.plain(isDark: context.isDark) { return items }
        return mismatch(value, wanted: .list(.unknown, count: nil), in: context, using: [])
    }

    func numbers(in context: any ExpressionContext) -> [Double] {
        items(in: context).map { item in
            guard case .number(let number) = item.plain(isDark: context.isDark) else {
                return mismatch(item, wanted: .number, in: context, using: 0)
            }
            return number
        }
    }

    package func value(in context: any ExpressionContext) -> Value {
        switch operation {
        case .constant: return payload
        case .input(let input) where input.isSuppliedAsValue: return context.value(input)
        case .conditional: return operands[operands[0].isTrue(in: context) ? 1 : 2].value(in: context)
        case .call(let function) where type == .text: return .text(function.text(of: operands, in: context))
        case .call(.remap) where type == .unknown && operands[2].items(in: context).first?.scalarType == .color:
            return .color(color(in: context))
        case .index, .field: return element(in: context)
        case .layer:
            return reference.flatMap { context.value($0, operands: operands, at: location) }
                ?? (type == .color ? .color(.clear) : type == .boolean ? .boolean(false) : .number(0))
        case .list: return .list(operands.map { $0.value(in: context) })
        case .record:
            return .record(zip(payloadTexts, operands).map { Value.Field(name: $0, value: $1.value(in: context)) })
        case .concatenate: return concatenation(in: context)
        case .restricted:
            _ = choiceIndex(in: context)
            return operands[0].value(in: context)
        default: break
        }
        if type == .color { return .color(color(in: context)) }
        let number = compute(in: context)
        if !number.isFinite {
            context.fail(Diagnostic("this gives no finite number", at: location, hint: "Look for a division by zero."))
        }
        return type == .boolean ? .boolean(number != 0) : .number(number.isFinite ? number : 0)
    }

    /// Returns the one of `outcomes` that is in effect.
    package func outcome(in context: any ExpressionContext) -> Expression {
        operation == .conditional ? operands[operands[0].isTrue(in: context) ? 1 : 2].outcome(in: context) : self
    }

    /// The texts that `payload` lists: a record's field names, or the allowed values of a choice.
    var payloadTexts: [String] {
        if case .list(let items) = payload { items.map { $0.text(isDark: false) } } else { [] }
    }

    private func isEqual(in context: any ExpressionContext) -> Bool {
        let left = operands[0]
        let right = operands[1]
        guard left.type == .number, right.type == .number else {
            return left.value(in: context).matches(right.value(in: context), isDark: context.isDark)
        }
        // Numbers are compared with a relative tolerance, so that 0.1 + 0.2 equals 0.3.
        let first = left.number(in: context)
        let second = right.number(in: context)
        return first == second || abs(first - second) <= 1e-12 * max(abs(first), abs(second))
    }

    private func concatenation(in context: any ExpressionContext) -> Value {
        var text = ""
        for operand in operands where text.utf8.count <= Limits.fileSize { text += operand.text(in: context) }
        guard text.utf8.count > Limits.fileSize else { return .text(text) }
        context.fail(Diagnostic("this text has grown past \(Limits.fileSize >> 20) MB", at: location))
        return .text("")
    }

    /// Returns the index of the operand's value among the allowed values. Reports an error and returns 0 if it is not
    /// among them.
    private func choiceIndex(in context: any ExpressionContext) -> Int {
        let value = operands[0].value(in: context)
        if case .list(let allowed) = payload,
            let index = allowed.firstIndex(where: { $0.matches(value, isDark: context.isDark) })
        {
            return index
        }
        let word = value.text(isDark: context.isDark)
        context.fail(
            Diagnostic(
                "'\(word)' is not one of \(payloadTexts.joined(separator: ", "))", at: location,
                hint: Suggestion.nearest(to: word, in: payloadTexts).map { "Did you mean '\($0)'?" }))
        return 0
    }

    /// Evaluates an index or a field access.
    private func element(in context: any ExpressionContext) -> Value {
        let container = operands[0].value(in: context)
        switch container.plain(isDark: context.isDark) {
        case .list(let items) where operation == .index:
            let index = operands[1].number(in: context)
            if items.indices.contains(index.floored) { return items[index.floored] }
            context.fail(
                Diagnostic(
                    "there is no item \(index.formatted) in a list of \(items.count)", at: location,
                    hint: "Items count from 0."))
        case .record(let fields):
            let name = (operation == .field ? payload : operands[1].value(in: context)).text(isDark: context.isDark)
            if let field = fields.first(where: { $0.name == name }) { return field.value }
            if operation == .field, let fallback = second { return fallback.value(in: context) }
            context.fail(
                Diagnostic(
                    "this mapping has no '\(name)'", at: location,
                    hint: Suggestion.hint(for: name, among: fields.map { $0.name })))
        default:
            return mismatch(
                container, wanted: operation == .index ? .list(.unknown, count: nil) : .record([:]), in: context,
                using: .number(0))
        }
        return .number(0)
    }

    /// Reports a type mismatch, and returns `fallback`.
    private func mismatch<Result>(
        _ value: Value, wanted: ValueType, in context: any ExpressionContext, using fallback: Result
    ) -> Result {
        context.fail(
            Diagnostic("expected \(wanted), found '\(value.text(isDark: context.isDark).prefix(40))'", at: location))
        return fallback
    }
}

extension Expression.Input {
    /// True if a context supplies this input as a `Value` of any type. It supplies all other inputs as numbers.
    fileprivate var isSuppliedAsValue: Bool {
        switch self {
        case .variable, .topScreen, .inherited: true
        default: false
        }
    }
}
