import LaminaGraphics
import LaminaModel

/// The scheduled tasks, ordered by time. At the same instant, the scene's own tasks run before the script's.
package struct EventQueue: Sendable {
    /// The name by which a `wait` can be cancelled. A name given inside a component is local to each instance.
    struct WaitName: Equatable, Sendable {
        let text: String
        let instance: NodeID?

        init(_ text: String, in action: Action, on node: Node) {
            self.text = text
            instance = action.instanceDepth.map { node.ancestor(atDepth: $0).id }
        }
    }

    /// The actions to run once an action has finished: its `then`, and whatever follows a `wait`.
    struct Continuation: Sendable {
        let action: Action
        let node: NodeID
        let event: [EventField: Double]
        let items: ItemBindings
        let waitName: WaitName?
    }

    enum Task: Sendable {
        case then(Continuation)
        /// Runs an `after` handler of a layer that appeared at the given time.
        case after(handler: Int, NodeID, appearedAt: Time)
        /// Fires the `settle` handlers of a scroller or a dragged layer that has come to rest.
        case settle(NodeID, [EventField: Double])
        case cue(SequencePlayer.Cue)
        case longPress(serial: Int)
        case input(Input)
        /// Performs the next move of a scripted drag.
        case scriptedDrag(ScriptedDrag)
        case scriptedPinch(ScriptedPinch)
        /// Performs the script's step with this index.
        case step(Int)

        fileprivate var priority: Priority {
            switch self {
            case .then, .after, .settle, .cue, .longPress: .scene
            case .input, .scriptedDrag, .scriptedPinch: .currentStep
            case .step: .nextStep
            }
        }

        fileprivate var node: NodeID? {
            switch self {
            case .then(let continuation): continuation.node
            case .after(_, let node, _), .settle(let node, _): node
            case .cue, .longPress, .input, .scriptedDrag, .scriptedPinch, .step: nil
            }
        }
    }

    /// Orders the tasks of one instant. Earlier cases run first.
    fileprivate enum Priority: Comparable { case scene, currentStep, nextStep }

    /// The tasks in reverse order, so that the next one is last.
    private(set) var items: [(time: Time, task: Task)] = []

    package var nextTime: Time { items.last?.time ?? .never }
    var referencedNodes: [NodeID] { items.compactMap { $0.task.node } }

    mutating func add(_ task: Task, at time: Time) {
        guard time < .never else { return }
        let index = items.partitionIndex { ($0.time, $0.task.priority) <= (time, task.priority) }
        items.insert((time, task), at: index)
    }

    mutating func popNext() -> Task? { items.popLast()?.task }

    /// Removes the script's steps that have not begun.
    mutating func cancelSteps() { items.removeAll { $0.task.priority == .nextStep } }

    mutating func cancelCues(of owner: NodeID, named name: String) {
        items.removeAll { if case .cue(let cue) = $0.task { cue.owner == owner && cue.name == name } else { false } }
    }

    mutating func cancelWaits(where matches: (WaitName) -> Bool) {
        items.removeAll { if case .then(let next) = $0.task, let name = next.waitName { matches(name) } else { false } }
    }

    /// Cancels the pending `settle` event of a scroller or a dragged layer that has started to move again.
    mutating func cancelSettling(of node: NodeID) {
        items.removeAll { if case .settle(node, _) = $0.task { true } else { false } }
    }
}
