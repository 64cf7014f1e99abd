import LaminaGraphics
import LaminaModel

/// Runs lists of actions, with their conditions and `then` continuations, and stops actions that trigger one another
/// endlessly.
struct ActionRunner {
    /// Counts the actions of one instant: when counting began, how many have run, and the world's `work` at the start.
    struct State: Sendable {
        fileprivate var since: Time = .zero
        fileprivate var count: Int = 0
        fileprivate var workAtStart: Int = 0
    }

    /// In a large scene, reaching the action limit would take minutes. A chain is therefore also stopped once it has
    /// both this many rounds and this much work.
    private static var runawayThreshold: (rounds: Int, work: Int) { (100, 3_000_000) }

    let world: World

    /// True within a millisecond of when counting began. Without this tolerance, a loop of very short animations would
    /// never be detected.
    private var isSameInstant: Bool { world.now < world.state.actions.since + Time.tick }

    var isOverLimit: Bool { isSameInstant && world.state.actions.count > Limits.actionsAtOnce }

    /// Runs all of a node's handlers for a trigger.
    func fire(_ trigger: Trigger, on node: Node, event: [EventField: Double] = [:]) {
        for handler in node.template.handlers where handler.trigger == trigger {
            run(handler.actions, on: node, event: event)
        }
    }

    func run(_ actions: [Action], on node: Node, event: [EventField: Double] = [:]) {
        var items = ItemBindings(around: node)
        run(actions, on: node, event: event, items: &items)
    }

    /// Runs the actions that were waiting for an earlier action to finish.
    func resume(_ next: EventQueue.Continuation) {
        guard let node = world.tree[next.node] else { return }
        var items = next.items
        items.update(in: world, marking: .lost)
        run(next.action.then + next.action.continuation, on: node, event: next.event, items: &items)
    }

    func run(_ actions: [Action], on node: Node, event: [EventField: Double], items: inout ItemBindings) {
        let outerItems = world.scratch.items
        defer { world.scratch.items = outerItems }
        for action in actions {
            guard !isOverLimit, admit(action) else { return }
            world.scratch.event = event
            world.scratch.sender = node
            world.scratch.items = items
            defer { world.scratch.sender = nil }
            // The condition reads the index of a removed item and would test its neighbour instead, so neither branch
            // runs.
            guard !items.readsLostIndex(action.condition) else {
                run(action.continuation, on: node, event: event, items: &items)
                continue
            }
            guard world.evaluation.readingAsAction({ action.condition?.isTrue(in: node) ?? true }) else {
                run(action.otherwise + action.continuation, on: node, event: event, items: &items)
                continue
            }
            let end = ActionExecutor(node: node, event: event, action: action).perform()
            items.update(in: world, marking: .removed)
            let name = waitName(of: action, on: node)
            if let name { world.state.eventQueue.cancelWaits { $0 == name } }
            guard !action.then.isEmpty || !action.continuation.isEmpty else { continue }
            if end <= world.now {
                run(action.then + action.continuation, on: node, event: event, items: &items)
            } else {
                let next = EventQueue.Continuation(
                    action: action, node: node.id, event: event, items: items, waitName: name)
                world.state.eventQueue.add(.then(next), at: max(end, world.now + Time.tick))
            }
        }
    }

    private func waitName(of action: Action, on node: Node) -> EventQueue.WaitName? {
        guard case .wait(_, let name?) = action.effect else { return nil }
        return EventQueue.WaitName(world.evaluation.readingAsAction { name.text(in: node) }, in: action, on: node)
    }

    /// Counts an action against the limits, and returns true if it may run.
    private func admit(_ action: Action) -> Bool {
        world.countWork()
        if !isSameInstant { world.state.actions = State(since: world.now, workAtStart: world.state.work) }
        world.state.actions.count += 1
        let limit = Limits.actionsAtOnce
        guard !isOverLimit else {
            let hint = "Look for actions that set one another off."
            world.fail(
                Diagnostic("there are over \(limit.grouped) actions at one instant", at: action.location, hint: hint))
            return false
        }
        let work = world.state.work - world.state.actions.workAtStart
        guard world.scratch.chainLength >= Self.runawayThreshold.rounds, work >= Self.runawayThreshold.work else {
            return true
        }
        world.state.actions.count = limit + 1
        let message = "actions set one another off without end: there may be \(limit.grouped) at one instant"
        world.fail(Diagnostic(message, at: action.location))
        return false
    }
}
