import LaminaGraphics
import LaminaScene

/// What is due to happen, in order. At one instant the scene's own tasks go before the script's.
struct Agenda: Sendable {
    /// The name of a wait. One that a component gives is each instance's own.
    struct WaitName: Equatable, Sendable {
        let text: String
        let instance: NodeID?

        init(_ text: String, in action: Action, on node: Node) {
            self.text = text
            instance = action.instanceDepth.map { node.ancestor(atDepth: $0).id }
        }
    }

    /// The `then` of an action, and what follows a wait.
    struct Continuation: Sendable {
        let action: Action
        let node: NodeID
        let event: [EventField: Double]
        let items: ItemBindings
        let waitName: WaitName?
    }

    enum Task: Sendable {
        case then(Continuation)
        /// A handler of `after`, for a layer that appeared at the given time.
        case after(handler: Int, NodeID, appearedAt: Time)
        case settle(NodeID, [EventField: Double])
        case cue(Conductor.Cue)
        case longPress(serial: Int)
        case input(Input)
        /// The next move of a script's drag.
        case stroke(Stroke)
        case squeeze(Squeeze)
        case step(Int)

        fileprivate var source: Source {
            switch self {
            case .then, .after, .settle, .cue, .longPress: .scene
            case .input, .stroke, .squeeze: .stepUnderWay
            case .step: .nextStep
            }
        }

        fileprivate var node: NodeID? {
            switch self {
            case .then(let continuation): continuation.node
            case .after(_, let node, _), .settle(let node, _): node
            case .cue, .longPress, .input, .stroke, .squeeze, .step: nil
            }
        }
    }

    fileprivate enum Source: Comparable { case scene, stepUnderWay, nextStep }

    /// The next one last.
    private(set) var items: [(time: Time, task: Task)] = []

    var nextTime: Time { items.last?.time ?? .never }
    var namedNodes: [NodeID] { items.compactMap(\.task.node) }

    mutating func add(_ task: Task, at time: Time) {
        guard time < .never else { return }
        let index = items.partitionIndex { ($0.time, $0.task.source) <= (time, task.source) }
        items.insert((time, task), at: index)
    }

    mutating func takeNext() -> Task? { items.popLast()?.task }

    mutating func cancelSteps() { items.removeAll { $0.task.source == .nextStep } }

    mutating func cancelCues(of owner: NodeID, named name: String) {
        items.removeAll { if case .cue(let cue) = $0.task { cue.owner == owner && cue.name == name } else { false } }
    }

    mutating func cancelWaits(where isMeant: (WaitName) -> Bool) {
        items.removeAll { if case .then(let next) = $0.task, let name = next.waitName { isMeant(name) } else { false } }
    }

    /// For a scroller or a dragged layer that has been set moving again.
    mutating func cancelSettling(of node: NodeID) {
        items.removeAll { if case .settle(node, _) = $0.task { true } else { false } }
    }
}
