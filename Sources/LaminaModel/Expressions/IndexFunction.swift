/// A number as a function of the index of a repeat's copy, with everything else already evaluated.
package indirect enum IndexFunction: Equatable, Sendable {
    case number(Double)
    case index
    /// An arithmetic operation, or a call to a function that other languages have too.
    case operation(Expression.Operation, [IndexFunction])
    /// A lookup table with one number for each copy.
    case table([Double])

    private static let operations: [Expression.Operation] =
        [.add, .subtract, .multiply, .divide, .negate]
        + [.min, .max, .clamp, .abs, .floor, .ceil, .round, .sqrt, .pow, .mod, .sin, .cos, .mix].map { .call($0) }

    /// Converts an expression, falling back to a table if it has no simple closed form. `copies` are in index order.
    /// `depth` is the depth of the repeated layer.
    package init(_ expression: Expression, copies: [any ExpressionContext], depth: Int) {
        self =
            Self.arithmetic(expression, copies: copies, depth: depth)
            ?? .table(copies.map { expression.number(in: $0) })
    }

    private static func arithmetic(_ expression: Expression, copies: [any ExpressionContext], depth: Int)
        -> IndexFunction?
    {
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
    /// Returns true if the expression or any subexpression is not constant and passes the test.
    package func contains(where test: (Expression) -> Bool) -> Bool {
        !isConstant && (test(self) || operands.contains { $0.contains(where: test) })
    }

    /// The field that the expression reads from another layer, if it is such a reference.
    package var layerField: LayerReference.Field? { reference?.field }
}

extension TimingTemplate {
    /// Returns the delay as a function of the copy's index, or nil if all copies have the same delay.
    package func stagger(over copies: [any ExpressionContext], depth: Int) -> IndexFunction? {
        switch delay.map({ IndexFunction($0, copies: copies, depth: depth) }) {
        case .number, nil: nil
        case .table(let delays) where delays.allSatisfy { $0 == delays[0] }: nil
        case let formula: formula
        }
    }
}
