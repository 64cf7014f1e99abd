import LaminaGraphics
import LaminaScene

/// What a property is in one state of the scene.
package struct StateValue: Equatable, Sendable {
    private static let maximumCount: Int = 12

    /// All of these hold in that state. The usual value has none.
    package let conditions: [String]
    /// These are the property's numbers, with the scene's state as it is at first.
    package let numbers: [Double]
    /// It is set where numbers do not say it all: for a value that goes on changing with the state, or for a path.
    package let formula: String?

    /// The usual value comes first. Of the others, the first whose conditions hold counts.
    static func all(of binding: Binding, in node: Node) -> [StateValue] {
        guard !binding.components.isEmpty else { return [] }
        var remaining = maximumCount - 1
        func describe(_ expression: Expression) -> String {
            expression.description { node.variables.holder(of: $0).node.template.variables[$0.slot].name }
        }
        func values(of components: [Expression], conditions: [String]) -> [StateValue] {
            guard remaining > 0, let test = components.lazy.compactMap(\.firstCondition).first else {
                let isFormula = binding.property == .path || components.contains(where: \.followsState)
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
    /// It says whether it reads more than sizes and the index of its copy, which no event changes by itself.
    var followsState: Bool {
        reads.contains(.live)
            || readsInput { input in
                switch input {
                case .size, .parentSize, .room, .fittingSize, .fontSize, .index, .nearestIndex: false
                default: true
                }
            }
    }
}
