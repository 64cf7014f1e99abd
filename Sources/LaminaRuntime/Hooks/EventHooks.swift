import LaminaGraphics
import LaminaModel

/// The hooks by which a feature takes part in events, actions, hot reloads and inspection.
protocol EventHooks: AnyObject, Sendable {
    /// Runs in the lifecycle pass, whenever something that it read last time has changed. Returns true if it changed
    /// anything.
    func update(_ node: Node, isAppearing: Bool, by observer: LifecycleObserver) -> Bool
    /// Runs before each lifecycle pass.
    func willUpdate(_ world: World)
    /// Runs after a lifecycle pass that changed nothing.
    func didSettle(_ world: World)
    /// Returns the nodes that the feature may still use after they are unmounted.
    func referencedNodes(in world: World) -> [NodeID]

    /// Executes an action that belongs to the feature, and returns the time at which its `then` is due.
    func perform(_ executor: ActionExecutor) -> Time?
    /// Returns the name by which `play` and `stop` reach the feature on a node.
    func playbackName(of node: Node) -> String?
    /// Starts or stops the feature on a node, and returns the time at which it ends.
    func setPlaying(_ isPlaying: Bool, on node: Node) -> Time?

    /// Transfers the feature's state from one version of a layer to the next. It runs for every node.
    func carryOver(from old: Node, to new: Node, in reload: Reload)
    /// Runs at the end of a hot reload, when every node has its successor.
    func finishReload(_ reload: Reload)
    /// Adds the feature's animations on a node to the timeline's list. It runs for every node.
    func listActivities(of node: Node, in list: ActivityCollector)
    /// Returns the fields that the feature adds to the output of `inspect`. It runs for every node.
    func inspectionFields(of node: Node) -> [(String, JSON)]
}

extension EventHooks {
    func update(_ node: Node, isAppearing: Bool, by observer: LifecycleObserver) -> Bool { false }
    func willUpdate(_ world: World) {}
    func didSettle(_ world: World) {}
    func referencedNodes(in world: World) -> [NodeID] { [] }
    func perform(_ executor: ActionExecutor) -> Time? { nil }
    func playbackName(of node: Node) -> String? { nil }
    func setPlaying(_ isPlaying: Bool, on node: Node) -> Time? { nil }
    func carryOver(from old: Node, to new: Node, in reload: Reload) {}
    func finishReload(_ reload: Reload) {}
    func listActivities(of node: Node, in list: ActivityCollector) {}
    func inspectionFields(of node: Node) -> [(String, JSON)] { [] }
}
