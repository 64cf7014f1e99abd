import LaminaGraphics
import LaminaModel

/// A layer as the editor's own evaluations see it. Errors are dropped, because the scene has not caused them.
final class SilentEvaluationContext: ExpressionContext {
    private let layer: any ExpressionContext
    /// An input that reads as 1 more than it is, to find how a formula depends on it.
    private let raised: Expression.Input?

    init(_ layer: any ExpressionContext, raising raised: Expression.Input? = nil) {
        self.layer = layer
        self.raised = raised
    }

    var isDark: Bool { layer.isDark }
    func number(_ input: Expression.Input) -> Double { layer.number(input) + (input == raised ? 1 : 0) }
    func value(_ input: Expression.Input) -> Value { input == raised ? .number(number(input)) : layer.value(input) }

    func value(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value? {
        layer.value(reference, operands: operands, at: location)
    }

    func fail(_ diagnostic: Diagnostic) {}
}

extension SourceValue {
    /// Evaluates a range of the value's formula on a layer. A boolean gives 0 or 1.
    func evaluate(_ range: Range<Int>, base: PercentBase = .one, on layer: any ExpressionContext) -> Double? {
        part(range).text.flatMap { scope?.compile($0, base: base, at: node.location) }?.number(
            in: SilentEvaluationContext(layer))
    }
}
