import LaminaGraphics
import LaminaScene

/// How far a layer has made way for the keyboard.
struct KeyboardAvoidance: Behaviour {
    struct State: Sendable {
        /// How far the layer is moved up.
        var lift: Glide = Glide(at: 0)
        /// The extra room at the end of a scroller's content.
        var inset: Glide = Glide(at: 0)
    }

    let node: Node

    init?(of node: Node) {
        guard node.state.$keyboardAvoidance.exists else { return nil }
        self.node = node
    }

    private var state: State { node.state.keyboardAvoidance ?? State() }

    var lift: Double { state.lift.value(in: node.moment) }
    var inset: Double { state.inset.value(in: node.moment) }

    static func carryOver(from old: Node, to new: Node, in reload: Reload) {
        new.state.keyboardAvoidance = old.state.keyboardAvoidance
    }

    func carryOver(from old: KeyboardAvoidance, in reload: Reload) {}

    func listActivities(in list: ActivityList) {
        list.add(.glide, from: state.lift.start, to: state.lift.end, of: node, by: state.lift.timing) { "keyboard" }
    }
}
