import LaminaGraphics
import LaminaModel

/// Reports a value that was requested during its own evaluation, or at the end of too long a dependency chain.
struct DependencyCycle {
    let node: Node
    let slot: Int

    @inline(never) func report() {
        let binding = node.slots.bindingIndex(ofStamp: slot).map { node.template.bindings[$0] }
        let subject = binding.map { "this layer's '\($0.property.key)'" } ?? "this layer's layout"
        let cause = node[stamp: slot].isEvaluating ? "itself, in a cycle" : "too long a chain of other layers"
        let location = binding?.components.first?.location ?? node.template.location
        node.fail(Diagnostic("\(subject) depends on \(cause)", at: location, hint: hint))
    }

    /// A hint for the common case in which a layer fits its content while that content depends on the layer's size.
    private var hint: String? {
        for outer in node.selfAndAncestors.reversed() {
            guard let axis = Axis.allCases.last(where: { outer.isEvaluating(.naturalSize($0)) }) else { continue }
            return
                "The layer on line \(outer.template.location.line) fits its content, which in turn goes by its size. "
                + "Give it a \(Property.extent(axis).key), such as 100%."
        }
        return nil
    }
}
