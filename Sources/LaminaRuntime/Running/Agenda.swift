import LaminaGraphics
import LaminaScene

/// What is due to happen, in order. At one instant the scene's own tasks go before the script's.
struct Agenda: Sendable {
    enum Task: Sendable {
        /// The `then` of an action.
        case then(Action, NodeID, [EventField: Double])
        /// A handler of `after`, for a layer that appeared at the given time.
        case after(handler: Int, NodeID, appearedAt: Time)
        case settle(NodeID, [EventField: Double])
        case longPress(Finger, serial: Int)
        case input(Input)
        /// The next move of a script's drag.
        case stroke(Stroke)
        case step(Int)

        fileprivate var source: Source {
            switch self {
            case .then, .after, .settle, .longPress: .scene
            case .input, .stroke: .stepUnderWay
            case .step: .nextStep
            }
        }

        fileprivate var node: NodeID? {
            switch self {
            case .then(_, let node, _), .after(_, let node, _), .settle(let node, _): node
            case .longPress, .input, .stroke, .step: nil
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

    /// For a scroller or a dragged layer that has been set moving again.
    mutating func cancelSettling(of node: NodeID) {
        items.removeAll { if case .settle(node, _) = $0.task { true } else { false } }
    }
}
