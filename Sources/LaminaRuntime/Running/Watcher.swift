import LaminaGraphics
import LaminaScene

/// Looks after each event at which layers have come or gone, which conditions have become true and which transitions
/// have ended, and runs the handlers that wait on that.
struct Watcher {
    struct State: Sendable {
        /// When a condition, an exit or the end of a transition next has to be looked at.
        var nextLook: Time = .never
    }

    /// What changes without an event is looked at on this grid, so that the frame rate makes no difference.
    private static let interval: Time = Time(milliseconds: 10)

    private let world: World
    private var due: [(node: Node, handler: Handler)] = []
    /// Set if an enter or an exit has become due with the time, and so has had no event to start it.
    var hasComings: Bool = false
    /// Set in place of telling the world at once, which would have a long list laid out again for each row.
    var hasChanges: Bool = false

    /// Until the handlers have set off no more.
    static func watch(_ world: World) {
        world.state.work += 4 + world.tree.liveCount / 8
        var isSettled = false
        repeat {
            var watcher = Watcher(world: world)
            isSettled = watcher.round()
        } while !isSettled && !world.actions.isOverLimit
        if !isSettled {
            // What would be due next is dropped, or the loop that has just been stopped would start again at the next look.
            var dropping = Watcher(world: world)
            dropping.visit(world.root, isAppearing: true, isNew: true)
            world.state.watcher.nextLook = max(world.state.watcher.nextLook, world.now + interval)
        }
        world.scratch.chainLength = 0
        world.scratch.hoverHistory = []
        world.scratch.sightings = nil
        world.tree.sweep { world.state.namedNodes }
        world.journal?.noteMotion(in: world)
    }

    /// Says whether nothing has changed by it.
    private mutating func round() -> Bool {
        let moment = world.moment
        let epoch = moment.epoch
        moment.horizon = .never
        world.state.watcher.nextLook = .never
        if let sightings = world.scratch.sightings {
            world.scratch.sightings = nil
            moment.unnoticed { Swaps.start(after: sightings, in: world) }
        }
        world.pointer.watch()
        moment.unnoticed { world.focus.watch() }
        visit(world.root, isAppearing: true, isNew: true)
        for screen in world.scratch.departedScreens {
            screen.presence.disappear(by: &self)
            screen.dismantle()
        }
        world.scratch.departedScreens = []
        if moment.horizon < .never {
            let last = max(moment.horizon.flicks - 1, world.now.flicks)
            lookAgain(at: Time(flicks: (last / Self.interval.flicks + 1) * Self.interval.flicks))
        }
        if hasComings { world.animate {} } else if hasChanges { world.invalidate() }
        world.scratch.chainLength += 1
        for (node, handler) in due { world.actions.run(handler.actions, on: node) }
        if due.isEmpty, epoch == moment.epoch { moment.unnoticed { world.focus.revealIfNeeded() } }
        return due.isEmpty && epoch == moment.epoch
    }

    /// Once all layers have been looked at.
    mutating func run(_ handler: Handler, on node: Node) { due.append((node, handler)) }

    func lookAgain(at time: Time) { world.state.watcher.nextLook = min(world.state.watcher.nextLook, time) }

    private mutating func watchBehaviours(of node: Node, isAppearing: Bool) {
        if !node.template.variables.isEmpty, node.variables.followRates() { hasChanges = true }
        if Conductor(of: node)?.watch() == true { hasChanges = true }
        if !node.template.animations.isEmpty, node.playback.followPaces() { hasChanges = true }
        if node.template.isPiece { PieceLayer(node: node).watch() }
        if Emitter(of: node)?.watch(isAppearing: isAppearing, by: self) == true { hasChanges = true }
        if ContentChange(of: node)?.watch(by: self) == true { hasChanges = true }
        if node.state.$swaps.exists, Swaps(of: node).watch(by: self) { hasChanges = true }
    }

    private mutating func visit(_ node: Node, isAppearing: Bool, isNew: Bool) {
        guard node.template.isWatched || node.role == .screen else { return }
        let isFirstLook = node.presence.meet(isNew: isNew)
        let isAppearing = node.presence.watch(isAppearing: isAppearing, by: &self)
        node.scrolling?.steps.pin()
        watchBehaviours(of: node, isAppearing: isAppearing)
        world.navigator.openStack(on: node)
        if let stack = node.stack {
            if stack.nextEnd <= world.now {
                stack.finishTransitions()
                world.invalidate()
            }
            lookAgain(at: stack.nextEnd)
            let top = stack.top
            top?.followDetents()
            for entry in stack.awakeEntries {
                visit(entry.node, isAppearing: isAppearing && entry == top, isNew: true)
            }
        }
        guard node.template.hasWatchedChildren else { return }
        for child in node.children { visit(child, isAppearing: isAppearing, isNew: isFirstLook) }
        if Copies(parent: node).discardLeavers() { hasChanges = true }
    }
}
