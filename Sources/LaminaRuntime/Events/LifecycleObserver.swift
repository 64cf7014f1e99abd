import LaminaGraphics
import LaminaModel

/// Finds the layers that have appeared or disappeared, the conditions that have become true and the transitions that
/// have ended, and runs the handlers that wait for these. It visits only the layers for which something has changed.
final class LifecycleObserver {
    struct State: Sendable {
        /// The next time at which a condition, an exit or the end of a transition has to be checked.
        var nextPoll: Time = .never
    }

    /// Values that change without an event are polled at multiples of this interval, so that the frame rate makes no
    /// difference.
    private static let pollInterval: Time = Time(milliseconds: 10)

    private let world: World
    private var pendingHandlers: [(node: Node, handler: Handler)] = []
    private var variants: VariantTracker = VariantTracker()
    /// The time at which the layer that is being checked wants to be checked again.
    private var requestedPoll: Time = .never
    /// True if a child of the layer that is being visited has left its list for good.
    private var hasExitedCopy: Bool = false
    /// True if an enter or exit animation became due through time alone, so that no event has started it.
    var needsPresenceAnimation: Bool = false

    private init(world: World) { self.world = world }

    private var evaluation: EvaluationContext { world.evaluation }

    /// Repeats passes until the handlers trigger nothing more or the action limit is reached.
    static func runUntilSettled(_ world: World) {
        var isSettled = false
        repeat { isSettled = LifecycleObserver(world: world).runPass() } while !isSettled && !world.actions.isOverLimit
        if !isSettled {
            // Discard the handlers that would be due next, or the loop that was just stopped would restart at the next
            // poll.
            LifecycleObserver(world: world).visitTree()
            world.state.lifecycle.nextPoll = max(world.state.lifecycle.nextPoll, world.now + pollInterval)
        }
        world.scratch.chainLength = 0
        world.scratch.hoverHistory = []
        world.scratch.sharedElementsBefore = nil
        world.tree.sweep { world.referencedNodes }
        world.activityLog?.logStartedAnimations(in: world)
        world.countWork()
    }

    /// Walks the tree once and runs the handlers that became due. Returns true if nothing changed.
    private func runPass() -> Bool {
        let changeCount = world.changeCount
        world.state.lifecycle.nextPoll = .never
        if let sightings = world.scratch.sharedElementsBefore {
            world.scratch.sharedElementsBefore = nil
            MatchedGeometry.start(after: sightings, in: world)
        }
        world.state.lifecycle.nextPoll = pollTime(after: evaluation.expiry { world.pointer.poll() })
        for feature in Features.all { feature.willUpdate(world) }
        visitTree()
        for screen in world.scratch.departedScreens {
            screen.presence.disappear(by: self)
            screen.unmount()
        }
        world.scratch.departedScreens = []
        variants.commit(in: world)
        if needsPresenceAnimation { world.animate {} }
        world.scratch.chainLength += 1
        for (node, handler) in pendingHandlers { world.actions.run(handler.actions, on: node) }
        guard pendingHandlers.isEmpty, changeCount == world.changeCount else { return false }
        for feature in Features.all { feature.didSettle(world) }
        return changeCount == world.changeCount
    }

    // MARK: Requests

    /// Queues a handler to run once this pass has visited all layers.
    func enqueue(_ handler: Handler, on node: Node) { pendingHandlers.append((node, handler)) }

    /// Asks for the current layer to be checked again at exactly this time.
    func schedulePoll(at time: Time) { requestedPoll = min(requestedPoll, time) }

    /// Reports that checking the current layer has changed something, so that another pass has to follow.
    func recordChange() {
        world.recordChange()
        evaluation.markProvisional()
    }

    /// Returns the first regular poll at which a value with this expiry may have changed.
    private func pollTime(after expiry: Time) -> Time {
        guard expiry < .never else { return .never }
        let interval = Self.pollInterval.flicks
        return Time(flicks: (max(expiry.flicks - 1, world.now.flicks) / interval + 1) * interval)
    }

    /// Runs checks on the current layer, and makes its visit expire at the next poll that they need. If they read
    /// anything that is changing, any event before that poll repeats them too.
    private func check(_ body: () -> Void) {
        requestedPoll = .never
        evaluation.hasUntrackedChange = false
        let expiry = evaluation.expiry(of: body)
        if expiry < .never || evaluation.hasUntrackedChange { evaluation.markProvisional() }
        let poll = min(requestedPoll, pollTime(after: expiry))
        evaluation.validUntil = min(evaluation.validUntil, max(poll, evaluation.nextInstant))
    }

    // MARK: Visiting

    private func visitTree() {
        evaluation.discardProvisionalValues()
        guard world.root.template.isObserved else { return }
        let poll = evaluation.expiry { visit(world.root, isNew: true) }
        world.state.lifecycle.nextPoll = min(world.state.lifecycle.nextPoll, poll)
    }

    @inline(__always) private func visit(_ node: Node, isNew: Bool) {
        node.memoize(.lifecycle) { update(node, isNew: isNew) }
    }

    private func update(_ node: Node, isNew: Bool) {
        let isFirstVisit = node.presence.register(isParentNew: isNew)
        check {
            let isAppearing = node.presence.update(by: self)
            updateBehaviours(of: node, isAppearing: isAppearing)
            updateStack(of: node)
        }
        for entry in node.stack?.awakeEntries ?? [] { visit(entry.node, isNew: true) }
        if node.template.hasObservedChildren { visitChildren(of: node, isNew: isFirstVisit) }
        guard node.presence.isRemoved else { return }
        // What keeps a removed copy may end without any change of state.
        evaluation.markProvisional()
        if evaluation.untracked({ node.presence.isGone }) { hasExitedCopy = true }
    }

    private func visitChildren(of node: Node, isNew: Bool) {
        check {
            node.reconcileChildren()
            RowCulling(parent: node).update()
        }
        let outer = hasExitedCopy
        defer { hasExitedCopy = outer }
        hasExitedCopy = false
        node.forEachChild(in: .lifecycle, containing: .observed) { visit($0, isNew: isNew) }
        guard hasExitedCopy else { return }
        evaluation.untracked { ChildReconciler(parent: node).removeExitedCopies() }
        recordChange()
    }

    private func updateBehaviours(of node: Node, isAppearing: Bool) {
        node.scrolling?.jumps.commitClampedOffset()
        if !node.template.variables.isEmpty, node.variables.updateRates() { recordChange() }
        if !node.template.variants.isEmpty { variants.check(node) }
        if SequencePlayer(of: node)?.update() == true { recordChange() }
        if !node.template.animations.isEmpty, node.playback.updatePaces() { recordChange() }
        if node.template.isTextUnit { TextUnitProvider(node: node).saveForExit() }
        for feature in node.features where feature.update(node, isAppearing: isAppearing, by: self) { recordChange() }
        if ContentChange(of: node)?.update(by: self) == true { recordChange() }
        if node.has(.matchedGeometry), MatchedGeometry(of: node).update(by: self) { recordChange() }
    }

    private func updateStack(of node: Node) {
        world.navigator.openStack(on: node)
        guard let stack = node.stack else { return }
        if stack.nextEnd <= world.now {
            stack.finishTransitions()
            recordChange()
        }
        if stack.top?.followDetents() == true { recordChange() }
        schedulePoll(at: stack.nextEnd)
    }
}
