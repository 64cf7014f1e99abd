import LaminaGraphics
import LaminaScene

/// A screen of some size, in a scene whose state has its first values.
final class ScreenContext: ExpressionContext {
    var size: Size
    var hasReadSource: Bool = false
    private let state: [Variable]

    init(size: Size, state: [Variable]) {
        self.size = size
        self.state = state
    }

    var isDark: Bool { false }

    func number(_ input: Expression.Input) -> Double {
        switch input {
        case .size(_, let axis), .parentSize(_, let axis), .room(_, let axis): return size[axis]
        case .variable(let variable): return state[variable.slot].initial.number(in: self)
        case .source:
            hasReadSource = true
            return 1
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
