import LaminaGraphics
import LaminaModel

/// One aspect of how a layer changes over time, such as scrolling or dragging. A behaviour is a lightweight view of a
/// node; its persistent data is its `State`, which the node stores under a `StateKey`.
protocol Behaviour: SendableMetatype {
    /// Returns nil if the node does not have this behaviour.
    init?(of node: Node)
    /// Takes over the state that the same layer had before a hot reload.
    func carryOver(from old: Self, in reload: Reload)
    /// Adds the behaviour's animations to the list that the timeline displays.
    func listActivities(in list: ActivityCollector)
    /// The fields that the behaviour adds to the output of `inspect`.
    var inspectionFields: [(String, JSON)] { get }
}

extension Behaviour {
    var inspectionFields: [(String, JSON)] { [] }
}

/// A feature whose state on each node is one behaviour, which answers the hooks for reloading and inspection.
protocol BehaviourFeature: Feature {
    associatedtype NodeBehaviour: Behaviour
}

extension BehaviourFeature {
    func carryOver(from old: Node, to new: Node, in reload: Reload) {
        guard let before = NodeBehaviour(of: old), let after = NodeBehaviour(of: new) else { return }
        after.carryOver(from: before, in: reload)
    }

    func listActivities(of node: Node, in list: ActivityCollector) { NodeBehaviour(of: node)?.listActivities(in: list) }
    func inspectionFields(of node: Node) -> [(String, JSON)] { NodeBehaviour(of: node)?.inspectionFields ?? [] }
}

/// Registers a behaviour of the core, which needs no other hooks, with its gesture if it has one.
final class CoreFeature<NodeBehaviour: Behaviour>: BehaviourFeature {
    let gestureRecognizer: (any GestureRecognizer)?

    init(gesture: (any GestureRecognizer)? = nil) { gestureRecognizer = gesture }
}
