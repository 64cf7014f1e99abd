import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// A value for a state variable that a knob can set.
package struct StateChoice {
    package let name: String
    /// The address of the screen or instance that owns the variable, or nil if the scene does.
    package let owner: String?
    package let value: Value
    package let isCurrent: Bool
    package let isInitial: Bool
    fileprivate let reference: VariableReference
}

/// Relates a layer's variants to the state that turns them on.
package struct VariantStates {
    private static let maxCombinations: Int = 4096

    private let layer: InspectedLayer
    private let layers: [InspectedLayer]

    /// `layers` are all the drawn layers, among which the owners of state are found.
    package init(of layer: InspectedLayer, among layers: [InspectedLayer]) {
        self.layer = layer
        self.layers = layers
    }

    /// Each value of each boolean and each `oneOf` in the state around the layer, innermost first.
    package var choices: [StateChoice] {
        layer.node.selfAndAncestors.flatMap { owner in
            owner.template.variables.indices.flatMap { slot in
                let reference = VariableReference(
                    depth: owner.parent == nil ? -1 : Int16(owner.template.depth), slot: slot)
                // The scene's own layers are no ancestors of a screen's, as far as formulas are concerned.
                return layer.node.variables.owner(of: reference).node === owner
                    ? choices(of: reference, besides: []) : []
            }
        }
    }

    /// Returns the fewest changes of state after which a variant is on and all later ones are off. With nil, all are
    /// off. Returns nil if no state does that, as for a variant that needs a press.
    package func changes(toShow index: Int?) -> [StateChoice]? {
        let conditions = layer.template.variants.dropFirst(index ?? 0).map(\.condition)
        var references: [VariableReference] = []
        for reference in conditions.flatMap(\.variablesRead) where !references.contains(reference) {
            references.append(reference)
        }
        let constants = conditions.flatMap(\.constants)
        var combinations: [[StateChoice]] = [[]]
        for reference in references where combinations.count < Self.maxCombinations {
            let others = choices(of: reference, besides: constants).filter { !$0.isCurrent }
            combinations += others.flatMap { choice in combinations.map { $0 + [choice] } }
        }
        return combinations.filter { changes in
            let context = StateOverrideContext(layer.context, changes: changes)
            return conditions.enumerated().allSatisfy { $1.isTrue(in: context) == ($0 == 0 && index != nil) }
        }.min { $0.count < $1.count }
    }

    /// Lists the values that are worth trying for a variable, its initial one first. For a number or for text, those
    /// are the `constants` that it may be compared with.
    private func choices(of reference: VariableReference, besides constants: [Value]) -> [StateChoice] {
        let variables = layer.node.variables.owner(of: reference)
        let variable = variables.node.template.variables[reference.slot]
        guard variable.role == .state, !variable.initial.location.file.isBuiltIn else { return [] }
        let address = reference.isGlobal ? nil : layers.first { $0.node === variables.node }?.address
        guard reference.isGlobal || address != nil else { return [] }
        let current = variables[reference.slot].plain(isDark: false)
        let initial = variable.initial.value(in: variables.node).plain(isDark: false)
        var values = variable.choices.map(Value.text)
        switch initial {
        case .boolean: values = [.boolean(true), .boolean(false)]
        case .text where values.isEmpty: values = constants.filter { $0.scalarType == .text }
        case .number where values.isEmpty:
            for case .number(let number) in constants { values += [number, number + 1, number - 1].map(Value.number) }
        default: break
        }
        return (values.isEmpty ? [] : [initial] + values.filter { $0 != initial }).map {
            StateChoice(
                name: variable.name, owner: address, value: $0, isCurrent: $0 == current, isInitial: $0 == initial,
                reference: reference)
        }
    }
}

/// A layer as its formulas would see it after some changes of state.
private final class StateOverrideContext: ExpressionContext {
    private let layer: any ExpressionContext
    private let changes: [StateChoice]

    init(_ layer: any ExpressionContext, changes: [StateChoice]) {
        self.layer = layer
        self.changes = changes
    }

    var isDark: Bool { layer.isDark }

    private func overriddenValue(of input: Expression.Input) -> Value? {
        changes.first { input == .variable($0.reference) }?.value
    }

    func value(_ input: Expression.Input) -> Value { overriddenValue(of: input) ?? layer.value(input) }

    func number(_ input: Expression.Input) -> Double {
        switch overriddenValue(of: input) {
        case .number(let number): number
        case .boolean(let isOn): isOn ? 1 : 0
        default: layer.number(input)
        }
    }

    func value(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value? {
        layer.value(reference, operands: operands, at: location)
    }

    func fail(_ diagnostic: Diagnostic) {}
}

extension Expression {
    fileprivate var constants: [Value] { constant.map { [$0.plain(isDark: false)] } ?? operands.flatMap(\.constants) }
}
