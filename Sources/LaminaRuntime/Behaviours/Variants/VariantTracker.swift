import LaminaGraphics
import LaminaModel

/// Keeps the variables of variants up to date. It collects their changes during one lifecycle pass, and makes them
/// together afterwards, so that a list whose rows all change costs one transaction.
struct VariantTracker {
    private struct Change {
        let node: Node
        let slot: Int
        let value: Double
    }

    /// The number of lifecycle passes after which variants are taken to switch one another for ever.
    private static var maxPasses: Int { 1000 }

    private var changes: [Change] = []
    /// True if a variant goes on or off, as opposed to being noted for the first time or as it already shows.
    private var isSwitching: Bool = false

    /// Compares a node's variants with what is stored of them.
    mutating func check(_ node: Node) {
        for variant in node.template.variants {
            if let slot = variant.sampleSlot, let old = record(variant.condition, in: slot, of: node), old >= 0 {
                isSwitching = true
            }
            if let slot = variant.previousSlot { _ = record(variant.isOn, in: slot, of: node) }
        }
    }

    /// Queues a condition's value for a slot, and returns the old value if the two differ.
    private mutating func record(_ condition: Expression, in slot: Int, of node: Node) -> Double? {
        // The layer may be hidden, and then an error in its condition does not count.
        let value: Double = node.evaluation.speculatively { condition.isTrue(in: node) } ? 1 : 0
        guard case .number(let old) = node.variables[slot], old != value else { return nil }
        guard node.world.scratch.chainLength < Self.maxPasses else {
            let hint = "Its 'when' must not read what the variant changes."
            node.fail(Diagnostic("this variant switches itself on and off", at: condition.location, hint: hint))
            return nil
        }
        changes.append(Change(node: node, slot: slot, value: value))
        return old
    }

    /// Makes the queued changes. A switch that follows from an action is animated as that action asked.
    func commit(in world: World) {
        guard !changes.isEmpty else { return }
        func store() { for change in changes { change.node.variables[change.slot] = .number(change.value) } }
        guard isSwitching else {
            store()
            return world.recordChange()
        }
        let cause = world.scratch.capture.time == world.now ? world.scratch.capture : AnimationTransaction()
        world.animate(timing: cause.timing, isInstant: cause.isInstant, store)
    }
}
