import LaminaGraphics
import LaminaModel

/// Registers navigation stacks for reloading and inspection.
final class StackFeature: BehaviourFeature {
    typealias NodeBehaviour = Stack

    func carryOver(from old: Node, to new: Node, in reload: Reload) {
        // A stack's first screen may depend on state, which has been carried over by now.
        new.world.navigator.openStack(on: new)
        if let before = old.stack { new.stack?.carryOver(from: before, in: reload) }
    }
}
