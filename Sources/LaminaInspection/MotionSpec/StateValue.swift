import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// The value of a property in one state of the scene.
package struct StateValue: Equatable, Sendable {
    private static let maximumCount: Int = 12

    /// The conditions that are all true in this state. The default value has none.
    package let conditions: [String]
    /// The property's numbers, evaluated with the scene's initial state.
    package let numbers: [Double]
    /// The expression as text, where numbers are not enough: for a value that still depends on state, or for a path.
    package let formula: String?

    /// Splits a binding into one value for each branch of its conditions. The default comes first; among the others,
    /// the first whose conditions are true applies.
    static func all(of binding: Binding, in node: Node) -> [StateValue] {
        guard !binding.components.isEmpty else { return [] }
        var remaining = maximumCount - 1
        func describe(_ expression: Expression) -> String {
            expression.description { node.variables.owner(of: $0).node.template.variables[$0.slot].name }
        }
        func values(of components: [Expression], conditions: [String]) -> [StateValue] {
            guard remaining > 0, let test = components.lazy.compactMap(\.firstCondition).first else {
                let isFormula = binding.property == .path || components.contains(where: \.dependsOnState)
                let formula = isFormula ? components.map(describe).joined(separator: ", ") : nil
                let numbers = binding.property.numbers(of: components, in: node)
                return [StateValue(conditions: conditions, numbers: numbers, formula: formula)]
            }
            remaining -= 1
            return values(of: components.map { $0.assuming(test, is: true) }, conditions: conditions + [describe(test)])
                + values(of: components.map { $0.assuming(test, is: false) }, conditions: conditions)
        }
        let all = values(of: binding.components, conditions: [])
        return all.suffix(1) + all.dropLast()
    }
}

extension Expression {
    /// True if the expression reads more than sizes and its copy's index, which no event changes directly.
    var dependsOnState: Bool {
        reads.contains(.live)
            || readsInput { input in
                switch input {
                case .size, .parentSize, .availableSpace, .fittingSize, .automaticSize, .inherited, .fontSize, .index,
                    .nearestIndex:
                    false
                default: true
                }
            }
    }
}
