/// A number that goes by the index of a repeat's copy, with all else in it worked out.
package indirect enum Formula: Equatable, Sendable {
    case number(Double)
    case index
    /// Arithmetic, or a call that other languages have too.
    case operation(Expression.Operation, [Formula])
    /// One number for each copy.
    case table([Double])

    private static let operations: [Expression.Operation] =
        [.add, .subtract, .multiply, .divide, .negate]
        + [.min, .max, .clamp, .abs, .floor, .ceil, .round, .sqrt, .pow, .mod, .sin, .cos, .mix].map { .call($0) }

    /// `copies` are in the order of their indices. `depth` is that of the repeated layer.
    package init(_ expression: Expression, copies: [any ExpressionContext], depth: Int) {
        self =
            Self.arithmetic(expression, copies: copies, depth: depth)
            ?? .table(copies.map { expression.number(in: $0) })
    }

    private static func arithmetic(_ expression: Expression, copies: [any ExpressionContext], depth: Int) -> Formula? {
        let index = Expression.Operation.input(.index(depth: Int16(depth)))
        guard expression.type == .number || expression.type == .unknown, expression.cost < 100 else { return nil }
        guard expression.contains(where: { $0.operation == index }) else {
            let values = copies.map { expression.number(in: $0) }
            if values.allSatisfy({ $0 == values[0] }) { return .number(values.first ?? 0) }
            return values == values.indices.map(Double.init) ? .index : nil
        }
        guard expression.operation != index else { return .index }
        let operands = expression.operands.compactMap { arithmetic($0, copies: copies, depth: depth) }
        guard operations.contains(expression.operation), operands.count == expression.operands.count else { return nil }
        return .operation(expression.operation, operands)
    }
}

extension Expression {
    /// Whether it, or a part of it that is not constant, passes a test.
    package func contains(where test: (Expression) -> Bool) -> Bool {
        !isConstant && (test(self) || operands.contains { $0.contains(where: test) })
    }

    /// What it reads of another layer.
    package var layerField: LayerReference.Field? { reference?.field }
}

extension TimingTemplate {
    /// Nil unless the delay goes by the copy.
    package func stagger(over copies: [any ExpressionContext], depth: Int) -> Formula? {
        switch delay.map({ Formula($0, copies: copies, depth: depth) }) {
        case .number, nil: nil
        case .table(let delays) where delays.allSatisfy { $0 == delays[0] }: nil
        case let formula: formula
        }
    }
}
