import LaminaGraphics
import LaminaScene
import LaminaSystem

/// A scene that is running. What it shows is a pure function of the scene, the input so far and the time: it reads
/// no clock, and which frames were asked for before makes no difference.
package final class Simulation {
    /// A picture of the scene, and the time up to which it stays as it is unless there is input.
    package struct Frame {
        /// In the scene's points. The next frame changes it.
        package let root: Layer
        package let background: PremultipliedColor
        package let holdsUntil: Time
    }

    /// How long a finger that has lifted takes to fade, in seconds.
    private static let touchFade: Double = 0.25

    let world: World

    init(_ world: World) { self.world = world }

    /// With `old`, it goes on where that one is, with its stacks and its state.
    package convenience init(
        _ scene: Scene, script: Script? = nil, isDark: Bool = false, continuing old: Simulation? = nil
    ) {
        self.init(World(scene: scene, script: script, isDark: isDark))
        if let old { world.state.itemIDs = old.world.state.itemIDs }
        world.tree.add(scene.root, parent: nil, role: .root, birth: .zero, world: world).start()
        if let old { Reload(from: old.world, to: world).run() } else { world.scriptPlayer.schedule(step: 0) }
        world.state.watcher.nextLook = now
    }

    deinit {
        world.tree.removeAll()
        world.scratch = World.Scratch()
    }

    package var scene: Scene { world.scene }
    package var script: Script? { world.script }
    package var now: Time { world.now }
    package var isDark: Bool { world.isDark }
    /// Changes whenever an event may have changed which layers there are.
    package var eventCount: Int { world.moment.epoch }
    package var screenNames: [String] { world.screenNames }

    /// Called at each `snapshot` step, before the steps that follow it at the same instant.
    package var onSnapshot: ((_ name: String, Location) -> Void)? {
        get { world.onSnapshot }
        set { world.onSnapshot = newValue }
    }

    /// The first fault since the last call. The scene runs on after one, as well as it can.
    package func takeFault() -> Diagnostic? { world.faults.takeFailure() }
    package func takeWarnings() -> [Diagnostic] { world.faults.takeWarnings() }

    // MARK: Events

    /// When something next has to be done without any input.
    var nextDue: Time { min(world.state.agenda.nextTime, world.state.watcher.nextLook) }

    /// Runs all that is due up to and including `time`. Time never goes back.
    package func advance(to time: Time) {
        while case let next = nextDue, next <= max(time, now) {
            world.moment.move(to: next)
            if world.state.watcher.nextLook > now, let task = world.state.agenda.takeNext() { perform(task) }
            Watcher.watch(world)
        }
        world.moment.move(to: time)
    }

    /// The input takes effect now.
    package func send(_ input: Input) { interrupt { input.deliver(to: world) } }

    func perform(_ step: Script.Step) { interrupt { world.scriptPlayer.perform(step) } }

    /// Whether the scene has a use for a key.
    package func handles(key: String) -> Bool { isEditing || hasHandler(forKey: key) }

    package func hasHandler(forKey key: String) -> Bool { KeyRouter(world: world).taker(of: key) != nil }

    /// Whether a field has the focus.
    package var isEditing: Bool { world.focus.field != nil }

    /// For the clipboard. A secure field gives none.
    package var selectedText: String? {
        world.focus.field.flatMap { $0.node.flag(.secure) || $0.draft.selection.isEmpty ? nil : $0.draft.selectedText }
    }

    /// In the scene's points, for an input method's window.
    package var caretBounds: Rect? {
        world.focus.field.flatMap { field in
            FieldLayer(field: field).caret.map(field.node.placement.projection().apply(to:))
        }
    }

    /// The two fingers that are down, if they are.
    package var pinch: Script.Fingers? { world.state.pinch?.fingers }

    private func interrupt(_ event: () -> Void) {
        advance(to: now)
        event()
        Watcher.watch(world)
        advance(to: now)
    }

    private func perform(_ task: Agenda.Task) {
        switch task {
        case .then(let continuation): world.actions.resume(continuation)
        case .after(let handler, let id, let appearedAt):
            guard let node = world.tree[id], node.presence.appearedAt == appearedAt else { return }
            world.actions.run(node.template.handlers[handler].actions, on: node)
        case .settle(let id, let event):
            if let node = world.tree[id], !node.state.isDismantled {
                world.actions.fire(.settle, on: node, event: event)
            }
        case .cue(let cue):
            if let node = world.tree[cue.owner], !node.state.isDismantled { Conductor(of: node)?.perform(cue) }
        case .longPress(let serial): world.pointer.checkLongPress(serial: serial)
        case .squeeze(let squeeze): world.scriptPlayer.continueSqueeze(squeeze)
        case .input(let input): input.deliver(to: world)
        case .stroke(let stroke): world.scriptPlayer.continueStroke(stroke)
        case .step(let index): world.scriptPlayer.perform(step: index)
        }
    }

    // MARK: Looking

    /// Runs on to `time`, reads something there, and throws any fault on the way.
    package func read<Result>(at time: Time, warn: (Diagnostic) -> Void = { _ in }, _ body: (Simulation) -> Result)
        throws(Diagnostic) -> Result
    {
        advance(to: time)
        if let fault = takeFault() { throw fault }
        let result = body(self)
        for warning in takeWarnings() { warn(warning) }
        if let fault = takeFault() { throw fault }
        return result
    }

    package func frame() -> Frame {
        advance(to: now)
        world.moment.horizon = .never
        world.root.drawing.update()
        let background = scene.background.color(in: world.root).premultiplied
        return Frame(root: world.root.layer, background: background, holdsUntil: min(world.moment.horizon, nextDue))
    }

    /// The frame at the scene's own size and scale.
    package func stage() -> Stage {
        let frame = frame()
        let size = (scene.size * scene.scale).rounded(.toNearestOrAwayFromZero)
        let transform = Transform(scale: Size(repeating: scene.scale))
        return Stage(
            root: frame.root, background: frame.background, transform: transform, width: Int(size.x),
            height: Int(size.y))
    }

    package func inspect() -> JSON {
        _ = frame()
        return Inspection(world: world).json
    }

    /// When the transition between the screens in front ends; now if none is running.
    package var transitionEnd: Time { max(world.frontHost?.stack?.top?.node.stack?.top?.passage?.end ?? now, now) }

    /// Where the finger is, and how strongly it shows: 1 while it is down, fading once it has lifted.
    package var touch: (position: Point, strength: Double)? {
        guard world.pointer.state.press == nil else { return (world.pointer.position, 1) }
        guard let lift = world.pointer.state.lastLift, (now - lift.time).seconds < Self.touchFade else { return nil }
        return (lift.point, 1 - (now - lift.time).seconds / Self.touchFade)
    }
}
