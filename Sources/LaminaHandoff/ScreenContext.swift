import LaminaGraphics
import LaminaModel

/// Evaluates expressions for a screen of a given size, with the scene's state at its initial values.
final class ScreenContext: ExpressionContext {
    var size: Size
    /// True once an expression has read the tapped layer, whose geometry is not known here.
    var hasReadSource: Bool = false
    private let state: [Variable]

    init(size: Size, state: [Variable]) {
        self.size = size
        self.state = state
    }

    var isDark: Bool { false }

    func number(_ input: Expression.Input) -> Double {
        switch input {
        case .size(_, let axis), .parentSize(_, let axis), .availableSpace(_, let axis): return size[axis]
        case .variable(let variable): return state[variable.slot].initial.number(in: self)
        case .source:
            hasReadSource = true
            return 1
        case .transitionField(.lowestDetent), .transitionField(.middleDetent): return 1
        default: return 0
        }
    }

    func value(_ input: Expression.Input) -> Value {
        guard case .variable(let variable) = input else { return .text("") }
        return state[variable.slot].initial.value(in: self)
    }

    func value(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value? { nil }
    func fail(_ diagnostic: Diagnostic) {}
}
