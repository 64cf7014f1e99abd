import LaminaGraphics
import LaminaModel

/// The adjustments that keep a layer clear of the on-screen keyboard.
struct KeyboardAvoidance: Behaviour {
    struct State: Sendable {
        /// The distance by which the layer is moved up.
        var lift: ScalarAnimation = ScalarAnimation(at: 0)
        /// The extra inset at the end of a scroller's content.
        var inset: ScalarAnimation = ScalarAnimation(at: 0)
    }

    let node: Node

    init?(of node: Node) {
        guard node.has(.keyboardAvoidance) else { return nil }
        self.node = node
    }

    private var state: State { node[.keyboardAvoidance] ?? State() }

    var lift: Double { state.lift.value(in: node.evaluation) }
    var inset: Double { state.inset.value(in: node.evaluation) }

    /// Does nothing, because the new node has no avoidance yet. `TextFieldFeature` copies it.
    func carryOver(from old: KeyboardAvoidance, in reload: Reload) {}

    func listActivities(in list: ActivityCollector) {
        list.add(.glide, from: state.lift.start, to: state.lift.end, of: node, by: state.lift.timing) { "keyboard" }
    }
}

extension StateKey<KeyboardAvoidance.State> {
    static let keyboardAvoidance: Self = Self()
}
