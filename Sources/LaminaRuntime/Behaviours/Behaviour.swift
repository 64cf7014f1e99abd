import LaminaGraphics
import LaminaSystem

/// One thing that a layer can do over time. What it remembers is its `State`, which has a place in `NodeState`.
protocol Behaviour: SendableMetatype {
    /// Nil if the node has nothing to do with it.
    init?(of node: Node)

    /// Goes on where the same layer was before a save.
    func carryOver(from old: Self, in reload: Reload)
    /// Does the same for two nodes. The default does nothing unless both have the behaviour.
    static func carryOver(from old: Node, to new: Node, in reload: Reload)
    /// Names what it has set moving, for the timeline.
    func listActivities(in list: ActivityList)
    /// What it adds to `inspect`.
    var inspected: [(String, JSON)] { get }
}

extension Behaviour {
    var inspected: [(String, JSON)] { [] }

    static func carryOver(from old: Node, to new: Node, in reload: Reload) {
        if let before = Self(of: old), let after = Self(of: new) { after.carryOver(from: before, in: reload) }
    }
}

extension Node {
    func forEachBehaviour(_ body: (any Behaviour) -> Void) {
        for kind in NodeState.behaviours { if let behaviour = kind.init(of: self) { body(behaviour) } }
    }
}
