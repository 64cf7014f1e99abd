import LaminaGraphics
import LaminaModel

/// Walks the tree after each event to find layers that have appeared or disappeared, conditions that have become true
/// and transitions that have ended, and runs the handlers that wait for these.
struct LifecycleObserver {
    struct State: Sendable {
        /// The next time at which a condition, an exit or the end of a transition has to be checked.
        var nextPoll: Time = .never
    }

    /// Values that change without an event are polled at multiples of this interval, so that the frame rate makes no
    /// difference.
    private static let pollInterval: Time = Time(milliseconds: 10)

    private let world: World
    private var pendingHandlers: [(node: Node, handler: Handler)] = []
    /// True if an enter or exit animation became due through time alone, so that no event has started it.
    var needsPresenceAnimation: Bool = false
    /// True if the world must be invalidated after this pass. Invalidating at once would lay out a long list again for
    /// each row.
    var needsInvalidation: Bool = false

    /// Repeats passes until the handlers trigger nothing more or the action limit is reached.
    static func runUntilSettled(_ world: World) {
        world.state.work += 4 + world.tree.liveCount / 8
        var isSettled = false
        repeat {
            var observer = LifecycleObserver(world: world)
            isSettled = observer.runPass()
        } while !isSettled && !world.actions.isOverLimit
        if !isSettled {
            // Discard the handlers that would be due next, or the loop that was just stopped would restart at the next
            // poll.
            var dropping = LifecycleObserver(world: world)
            dropping.visit(world.root, isAppearing: true, isNew: true)
            world.state.lifecycle.nextPoll = max(world.state.lifecycle.nextPoll, world.now + pollInterval)
        }
        world.scratch.chainLength = 0
        world.scratch.hoverHistory = []
        world.scratch.sharedElementsBefore = nil
        world.tree.sweep { world.state.referencedNodes }
        world.activityLog?.logStartedAnimations(in: world)
    }

    /// Walks the tree once and runs the handlers that became due. Returns true if nothing changed.
    private mutating func runPass() -> Bool {
        let evaluation = world.evaluation
        let epoch = evaluation.epoch
        evaluation.validUntil = .never
        world.state.lifecycle.nextPoll = .never
        if let sightings = world.scratch.sharedElementsBefore {
            world.scratch.sharedElementsBefore = nil
            evaluation.untracked { MatchedGeometry.start(after: sightings, in: world) }
        }
        world.pointer.poll()
        evaluation.untracked { world.focus.update() }
        visit(world.root, isAppearing: true, isNew: true)
        for screen in world.scratch.departedScreens {
            screen.presence.disappear(by: &self)
            screen.unmount()
        }
        world.scratch.departedScreens = []
        if evaluation.validUntil < .never {
            let last = max(evaluation.validUntil.flicks - 1, world.now.flicks)
            schedulePoll(at: Time(flicks: (last / Self.pollInterval.flicks + 1) * Self.pollInterval.flicks))
        }
        if needsPresenceAnimation { world.animate {} } else if needsInvalidation { world.invalidate() }
        world.scratch.chainLength += 1
        for (node, handler) in pendingHandlers { world.actions.run(handler.actions, on: node) }
        if pendingHandlers.isEmpty, epoch == evaluation.epoch { evaluation.untracked { world.focus.revealIfNeeded() } }
        return pendingHandlers.isEmpty && epoch == evaluation.epoch
    }

    /// Queues a handler to run once this pass has visited all layers.
    mutating func enqueue(_ handler: Handler, on node: Node) { pendingHandlers.append((node, handler)) }

    func schedulePoll(at time: Time) { world.state.lifecycle.nextPoll = min(world.state.lifecycle.nextPoll, time) }

    private mutating func pollBehaviours(of node: Node, isAppearing: Bool) {
        if !node.template.variables.isEmpty, node.variables.updateRates() { needsInvalidation = true }
        if SequencePlayer(of: node)?.update() == true { needsInvalidation = true }
        if !node.template.animations.isEmpty, node.playback.updatePaces() { needsInvalidation = true }
        if node.template.isTextUnit { TextUnitProvider(node: node).saveForExit() }
        if Emitter(of: node)?.update(isAppearing: isAppearing, by: self) == true { needsInvalidation = true }
        if ContentChange(of: node)?.update(by: self) == true { needsInvalidation = true }
        if node.state.$matchedGeometry.exists, MatchedGeometry(of: node).update(by: self) { needsInvalidation = true }
    }

    private mutating func visit(_ node: Node, isAppearing: Bool, isNew: Bool) {
        guard node.template.isObserved || node.role == .screen else { return }
        let isFirstVisit = node.presence.register(isParentNew: isNew)
        let isAppearing = node.presence.update(isAppearing: isAppearing, by: &self)
        node.scrolling?.jumps.commitClampedOffset()
        pollBehaviours(of: node, isAppearing: isAppearing)
        world.navigator.openStack(on: node)
        if let stack = node.stack {
            if stack.nextEnd <= world.now {
                stack.finishTransitions()
                world.invalidate()
            }
            schedulePoll(at: stack.nextEnd)
            let top = stack.top
            top?.followDetents()
            for entry in stack.awakeEntries {
                visit(entry.node, isAppearing: isAppearing && entry == top, isNew: true)
            }
        }
        guard node.template.hasObservedChildren else { return }
        for child in node.children { visit(child, isAppearing: isAppearing, isNew: isFirstVisit) }
        if ChildReconciler(parent: node).removeExitedCopies() { needsInvalidation = true }
    }
}
