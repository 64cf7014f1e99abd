import LaminaGraphics
import LaminaModel

/// The state and services that all nodes of one simulation share.
package final class World {
    /// The persistent state outside the nodes. Snapshots copy it.
    package struct State: Sendable {
        package var eventQueue: EventQueue = EventQueue()
        var pointer: PointerRouter.State = PointerRouter.State()
        var pinch: PinchRouter.State?
        var interaction: InteractionState.State = InteractionState.State()
        var navigator: Navigator.State = Navigator.State()
        var actions: ActionRunner.State = ActionRunner.State()
        var lifecycle: LifecycleObserver.State = LifecycleObserver.State()
        var itemIDs: ItemIDAssigner = ItemIDAssigner()
        /// The number of cached values that the events so far have evaluated or invalidated.
        package fileprivate(set) var work: Int = 0
    }

    /// Temporary state for the event being handled. It does not outlast the event, so it is never part of a snapshot.
    struct Scratch {
        var capture: AnimationTransaction = AnimationTransaction()
        var event: [EventField: Double] = [:]
        /// The layer whose handler is running.
        var sender: Node?
        /// The `item` and `index` bindings of the running handler.
        var items: ItemBindings = ItemBindings()
        /// The sets of layers that have been hovered during this event, kept to detect oscillation.
        var hoverHistory: [[Node]] = []
        /// The screen transition whose expressions are being evaluated.
        var transition: ScreenTransition?
        /// The screens that have left their stack but whose handlers have not been notified yet.
        var departedScreens: [Node] = []
        /// The shared elements that were visible before the event.
        var sharedElementsBefore: [MatchedGeometry.CapturedElement]?
        /// The number of rounds of handlers that the event has triggered.
        var chainLength: Int = 0
    }

    package let scene: Scene
    package let isDark: Bool
    package let evaluation: EvaluationContext
    let tree: NodeTree = NodeTree()
    let diagnostics: RuntimeDiagnostics = RuntimeDiagnostics()
    package var state: State = State()
    var scratch: Scratch = Scratch()
    /// The last argument and result of each `max`, `min` and `sum` call. They are memoized because every copy of a
    /// repeat may make the same call.
    var aggregateCache: [ObjectIdentifier: (items: [Value], isDark: Bool, figure: Double)] = [:]
    /// The number of items that `where` filters have tested since the last change of time or state.
    var filteredItems: (time: Time, changeCount: Int, count: Int) = (.zero, 0, 0)
    /// The number of changes after which the lifecycle pass has to run again.
    private(set) var changeCount: Int = 0
    /// The evaluation context's work when it was last added to the state's.
    private var countedWork: Int = 0
    var script: Script?
    /// The log that receives input and started animations, or nil if nothing is logged.
    package var activityLog: ActivityLog?
    /// A callback for each `snapshot` step of the script. It runs before any later steps at the same instant.
    var onSnapshot: ((_ name: String, Location) -> Void)?
    /// Set this to false to skip text shaping, for a check that draws nothing.
    package var measuresText: Bool = true

    /// Creates a world without any nodes.
    init(scene: Scene, script: Script?, isDark: Bool) {
        self.scene = scene
        self.script = script
        self.isDark = isDark
        evaluation = EvaluationContext(tree: tree)
    }

    var now: Time { evaluation.now }

    package var root: Node {
        guard let root = tree.root else { preconditionFailure("a simulation gives its world a root at once") }
        return root
    }

    /// The node that hosts the scene's top-level navigation stack, or nil if the scene has no screens.
    package var rootStackHost: Node? { scene.hasScreens ? root.subnodes?.groups.first?.first : nil }

    /// The nodes on which a handler may still run, even after they are unmounted.
    var referencedNodes: [NodeID] {
        let pressed = state.pointer.press.map { $0.hits + $0.chain } ?? []
        let touched =
            pressed + (state.pinch?.referencedNodes ?? []) + state.interaction.pressed + state.interaction.hovered
        return state.eventQueue.referencedNodes + touched + Features.all.flatMap { $0.referencedNodes(in: self) }
    }
    var screenNames: [String] { rootStackHost?.stack?.screenNames ?? [] }

    var actions: ActionRunner { ActionRunner(world: self) }
    package var pathResolver: LayerPathResolver { LayerPathResolver(root: root) }
    /// A resolver for the stage, which the scene's drawn layers do not include. It is nil if there is no stage.
    package var stagePathResolver: LayerPathResolver? {
        root.children.last.flatMap { $0.template.traits.contains(.stage) ? LayerPathResolver(root: $0) : nil }
    }
    var navigator: Navigator { Navigator(world: self) }
    package var pointer: PointerRouter { PointerRouter(world: self) }
    package var scriptPlayer: ScriptPlayer { ScriptPlayer(world: self) }

    /// Records a change that the lifecycle pass has to see, even if that pass made it.
    func recordChange() { changeCount += 1 }

    /// Adds the work that was done since the last call to that of the events.
    func countWork() {
        state.work += evaluation.work - countedWork + 1
        skipWork()
    }

    /// Leaves the work that was done since the last call uncounted, as that of a frame is.
    func skipWork() { countedWork = evaluation.work }

    /// Has every displayed value evaluated again, so that the next frame reads all animations.
    package func discardDisplayedValues() { tree.forEachNode { $0.markValuesStale() } }

    /// Runs `read` on the scene as it will be once all running animations have ended.
    package func atRest<Result>(_ read: () -> Result) -> Result {
        tree.forEachNode { node in
            for slot in node.slots.valueStamps where node[stamp: slot].expiry < .never { node.markStale(slot) }
        }
        evaluation.isAtRest = true
        defer { evaluation.isAtRest = false }
        return evaluation.discardingValues { evaluation.untracked { evaluation.speculatively(read) } }
    }

    func fail(_ diagnostic: Diagnostic) {
        // Capturing an event also evaluates hidden layers. Their errors are reported only if the value is read again
        // for display, so it must not be kept.
        evaluation.markProvisional()
        if evaluation.phase == .presenting { diagnostics.report(diagnostic, at: now) }
    }
}
