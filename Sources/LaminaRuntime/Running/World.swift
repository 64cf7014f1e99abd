import LaminaGraphics
import LaminaScene

/// What all the nodes of one run share.
final class World {
    /// All that is remembered outside the nodes. A snapshot is a copy of it.
    struct State: Sendable {
        var agenda: Agenda = Agenda()
        var pointer: PointerRouter.State = PointerRouter.State()
        var pinch: PinchRouter.State?
        var focus: Focus.State?
        var highlights: Highlights.State = Highlights.State()
        var navigator: Navigator.State = Navigator.State()
        var actions: ActionRunner.State = ActionRunner.State()
        var watcher: Watcher.State = Watcher.State()
        var itemIDs: ItemIDAssigner = ItemIDAssigner()
        /// A rough measure of what the events so far have cost, in layers looked at.
        var work: Int = 0

        /// Those that a handler may yet run on, even once they are dismantled.
        var namedNodes: [NodeID] {
            let pressed =
                (pointer.press.map { $0.hits + $0.chain } ?? []) + (pinch?.namedNodes ?? [])
                + (focus.map { [$0.field] } ?? [])
            return agenda.namedNodes + pressed + highlights.pressed + highlights.hovered
        }
    }

    /// What one event needs while it is handled. None of it outlasts the event, so it is never saved.
    struct Scratch {
        var look: EventLook = EventLook()
        var event: [EventField: Double] = [:]
        /// The layer whose handler is running.
        var sender: Node?
        /// What `item` and `index` mean to that handler.
        var items: ItemBindings = ItemBindings()
        /// The sets of layers that have been hovered during the event.
        var hoverHistory: [[Node]] = []
        /// That of the transition whose expressions are being read.
        var source: TransitionSource?
        /// Screens that have left their stack, and whose handlers have yet to hear of it.
        var departedScreens: [Node] = []
        /// The shared elements that were on show before the event.
        var sightings: [Swaps.Sighting]?
        /// How many rounds of handlers the event has set off.
        var chainLength: Int = 0
    }

    let scene: Scene
    let isDark: Bool
    let moment: Moment = Moment()
    let tree: NodeTree = NodeTree()
    let faults: Faults = Faults()
    var state: State = State()
    var scratch: Scratch = Scratch()
    /// What each `max`, `min` and `sum` last made of its list, as every copy of a repeat may ask the same.
    var listFigures: [ObjectIdentifier: (items: [Value], isDark: Bool, figure: Double)] = [:]
    /// How many items `where` has tested at one serial of the moment.
    var filteredItems: (serial: Int, count: Int) = (0, 0)
    var script: Script?
    /// Set to have what happens noted down.
    var journal: Journal?
    /// Called at each `snapshot` step, before the steps that follow it at the same instant.
    var onSnapshot: ((_ name: String, Location) -> Void)?
    /// A check that draws nothing need not shape text.
    var measuresText: Bool = true

    /// It has no nodes yet.
    init(scene: Scene, script: Script?, isDark: Bool) {
        self.scene = scene
        self.script = script
        self.isDark = isDark
    }

    var now: Time { moment.now }

    var root: Node {
        guard let root = tree.root else { preconditionFailure("a simulation gives its world a root at once") }
        return root
    }

    /// The layer that holds the scene's own stack.
    var frontHost: Node? { scene.hasScreens ? root.state.copies.first?.first.flatMap { tree[$0] } : nil }
    var screenNames: [String] { frontHost?.stack?.screenNames ?? [] }

    var actions: ActionRunner { ActionRunner(world: self) }
    var addresses: Addresses { Addresses(root: root) }
    var navigator: Navigator { Navigator(world: self) }
    var pointer: PointerRouter { PointerRouter(world: self) }
    var focus: Focus { Focus(world: self) }
    var scriptPlayer: ScriptPlayer { ScriptPlayer(world: self) }

    /// For a change that anything may see.
    func invalidate() {
        moment.beginEpoch()
        state.work += tree.liveCount
    }

    /// Reads the scene as it will be once all motion that is under way has ended.
    func atRest<Result>(_ read: () -> Result) -> Result {
        moment.isAtRest = true
        invalidate()
        defer {
            moment.isAtRest = false
            invalidate()
        }
        return moment.unnoticed { moment.supposing(read) }
    }

    func fail(_ diagnostic: Diagnostic) {
        // Looking at an event takes in layers that are not shown. Their faults count only if they are read again.
        if moment.phase == .showing { faults.note(diagnostic, at: now) } else { moment.changes() }
    }
}
