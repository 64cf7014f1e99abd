import LaminaGraphics
import LaminaScene

/// Runs lists of actions with their conditions and their `then`, and stops those that set one another off.
struct ActionRunner {
    /// Since when actions are being counted, how many have run, and the world's work at the first.
    struct State: Sendable {
        fileprivate var since: Time = .zero
        fileprivate var count: Int = 0
        fileprivate var workBefore: Int = 0
    }

    /// In a large scene the most actions would take minutes, so a chain this long is stopped at this much work.
    private static var longChain: (rounds: Int, work: Int) { (100, 3_000_000) }

    let world: World

    /// Less than a millisecond counts as one instant, or a loop of very short animations would never be found.
    private var isSameInstant: Bool { world.now < world.state.actions.since + Timeline.tick }

    var isOverLimit: Bool { isSameInstant && world.state.actions.count > Limits.actionsAtOnce }

    func fire(_ trigger: Trigger, on node: Node, event: [EventField: Double] = [:]) {
        for handler in node.template.handlers where handler.trigger == trigger {
            run(handler.actions, on: node, event: event)
        }
    }

    func run(_ actions: [Action], on node: Node, event: [EventField: Double] = [:]) {
        var items = ItemBindings(around: node)
        run(actions, on: node, event: event, items: &items)
    }

    func resume(_ next: Agenda.Continuation) {
        guard let node = world.tree[next.node] else { return }
        var items = next.items
        items.update(in: world, marking: .lost)
        run(next.action.then + next.action.rest, on: node, event: next.event, items: &items)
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
            // Such a condition would speak of a neighbour, so neither branch is taken.
            guard !items.readsLostIndex(action.condition) else {
                run(action.rest, on: node, event: event, items: &items)
                continue
            }
            guard world.moment.acting({ action.condition?.isTrue(in: node) ?? true }) else {
                run(action.otherwise + action.rest, on: node, event: event, items: &items)
                continue
            }
            let end = Effects(node: node, event: event, action: action).perform()
            items.update(in: world, marking: .removed)
            let name = waitName(of: action, on: node)
            if let name { world.state.agenda.cancelWaits { $0 == name } }
            guard !action.then.isEmpty || !action.rest.isEmpty else { continue }
            if end <= world.now {
                run(action.then + action.rest, on: node, event: event, items: &items)
            } else {
                let next = Agenda.Continuation(
                    action: action, node: node.id, event: event, items: items, waitName: name)
                world.state.agenda.add(.then(next), at: max(end, world.now + Timeline.tick))
            }
        }
    }

    private func waitName(of action: Action, on node: Node) -> Agenda.WaitName? {
        guard case .wait(_, let name?) = action.effect else { return nil }
        return Agenda.WaitName(world.moment.acting { name.text(in: node) }, in: action, on: node)
    }

    /// Counts an action, and says whether it may run.
    private func admit(_ action: Action) -> Bool {
        if !isSameInstant { world.state.actions = State(since: world.now, workBefore: world.state.work) }
        world.state.actions.count += 1
        let most = Limits.actionsAtOnce
        guard !isOverLimit else {
            let mend = "Look for actions that set one another off."
            world.fail(
                Diagnostic("there are over \(most.grouped) actions at one instant", at: action.location, mend: mend))
            return false
        }
        let work = world.state.work - world.state.actions.workBefore
        guard world.scratch.chainLength >= Self.longChain.rounds, work >= Self.longChain.work else { return true }
        world.state.actions.count = most + 1
        let message = "actions set one another off without end: there may be \(most.grouped) at one instant"
        world.fail(Diagnostic(message, at: action.location))
        return false
    }
}
