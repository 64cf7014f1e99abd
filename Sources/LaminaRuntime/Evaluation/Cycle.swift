import LaminaGraphics
import LaminaScene

/// A value that was asked for while it was being worked out, or at the end of too long a chain.
struct Cycle {
    let node: Node
    let cell: Int

    @inline(never) func report() {
        let binding = cell < node.template.bindings.count ? node.template.bindings[cell] : nil
        let subject = binding.map { "this layer's '\($0.property.key)'" } ?? "this layer's layout"
        let cause = node.caches.cells[cell].isBusy ? "itself, in a cycle" : "too long a chain of other layers"
        let location = binding?.components.first?.location ?? node.template.location
        node.fail(Diagnostic("\(subject) depends on \(cause)", at: location, mend: mend))
    }

    private var mend: String? {
        for outer in node.lineage.reversed() {
            guard let axis = Axis.allCases.last(where: { outer.isWorkingOut(.naturalSize($0)) }) else { continue }
            return
                "The layer on line \(outer.template.location.line) fits its content, which in turn goes by its size. "
                + "Give it a \(Property.extent(axis).key), such as 100%."
        }
        return nil
    }
}
