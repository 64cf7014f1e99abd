import LaminaGraphics

/// One aspect of how a layer changes over time, such as scrolling or dragging. A behaviour is a lightweight view of a
/// node; its persistent data is its `State`, which is stored in `NodeState`.
protocol Behaviour: SendableMetatype {
    /// Returns nil if the node does not have this behaviour.
    init?(of node: Node)

    /// Takes over the state that the same layer had before a hot reload.
    func carryOver(from old: Self, in reload: Reload)
    /// Transfers the behaviour's state between two nodes in a hot reload. The default does nothing unless both nodes
    /// have the behaviour.
    static func carryOver(from old: Node, to new: Node, in reload: Reload)
    /// Adds the behaviour's animations to the list that the timeline displays.
    func listActivities(in list: ActivityCollector)
    /// The fields that the behaviour adds to the output of `inspect`.
    var inspectionFields: [(String, JSON)] { get }
}

extension Behaviour {
    var inspectionFields: [(String, JSON)] { [] }

    static func carryOver(from old: Node, to new: Node, in reload: Reload) {
        if let before = Self(of: old), let after = Self(of: new) { after.carryOver(from: before, in: reload) }
    }
}

extension Node {
    func forEachBehaviour(_ body: (any Behaviour) -> Void) {
        for kind in NodeState.behaviours { if let behaviour = kind.init(of: self) { body(behaviour) } }
    }
}
