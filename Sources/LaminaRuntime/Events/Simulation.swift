import LaminaGraphics
import LaminaModel

/// A running scene. What it shows is a pure function of the scene, the input so far and the time: it reads no clock,
/// and it makes no difference which frames were requested earlier.
package final class Simulation {
    /// The render tree for one instant, and the time until which it stays valid unless there is input.
    package struct Frame {
        /// The root of the render tree, in scene coordinates. The next frame mutates it in place.
        package let root: Layer
        package let background: PremultipliedColor
        package let validUntil: Time
    }

    /// The time that the touch indicator takes to fade after the finger lifts, in seconds.
    private static let touchFadeDuration: Double = 0.25

    package let world: World
    /// True if each frame is compared with one that is made without caches, and a difference is reported as an error.
    package var checksCaches: Bool = false

    init(_ world: World) { self.world = world }

    /// Starts a scene. If `old` is given, the new simulation continues from its time, navigation stacks and state.
    package convenience init(
        _ scene: Scene, script: Script? = nil, isDark: Bool = false, continuing old: Simulation? = nil
    ) {
        self.init(World(scene: scene, script: script, isDark: isDark))
        if let old { world.state.itemIDs = old.world.state.itemIDs }
        let archetype = Archetype(scene.root, role: .root, parent: nil, in: world.evaluation.graph)
        world.tree.add(archetype, parent: nil, layerID: .root, screenEntryTime: .zero, world: world).mount()
        if let old { Reload(from: old.world, to: world).run() } else { world.scriptPlayer.schedule(step: 0) }
        world.state.lifecycle.nextPoll = now
    }

    deinit {
        world.tree.removeAll()
        world.scratch = World.Scratch()
    }

    package var scene: Scene { world.scene }
    package var script: Script? { world.script }
    package var now: Time { world.now }
    package var isDark: Bool { world.isDark }
    /// A counter that changes whenever an event may have changed which layers exist.
    package var eventCount: Int { world.evaluation.writeCount }
    package var screenNames: [String] { world.screenNames }

    /// A callback for each `snapshot` step of the script. It runs before any later steps at the same instant.
    package var onSnapshot: ((_ name: String, Location) -> Void)? {
        get { world.onSnapshot }
        set { world.onSnapshot = newValue }
    }

    /// Returns the first error since the last call. After an error the scene keeps running as well as it can.
    package func takeError() -> Diagnostic? { world.diagnostics.takeError() }
    package func takeWarnings() -> [Diagnostic] { world.diagnostics.takeWarnings() }

    // MARK: Events

    /// The next time at which something is due without any input.
    package var nextEventTime: Time { min(world.state.eventQueue.nextTime, world.state.lifecycle.nextPoll) }

    /// Runs all that is due up to and including `time`. Time never goes back.
    package func advance(to time: Time) {
        while case let next = nextEventTime, next <= max(time, now) {
            world.evaluation.move(to: next)
            if world.state.lifecycle.nextPoll > now, let task = world.state.eventQueue.popNext() { perform(task) }
            LifecycleObserver.runUntilSettled(world)
        }
        world.evaluation.move(to: time)
    }

    /// Delivers an input event at the current time.
    package func send(_ input: Input) { handleExternalEvent { input.deliver(to: world) } }

    package func perform(_ step: Script.Step) { handleExternalEvent { world.scriptPlayer.perform(step) } }

    /// Returns true if a focused text field or a handler would consume the key.
    package func handles(key: String) -> Bool { isEditing || hasHandler(forKey: key) }

    package func hasHandler(forKey key: String) -> Bool { KeyRouter(world: world).receiver(of: key) != nil }

    /// True while a text field has the focus.
    package var isEditing: Bool { world.textInputClient != nil }

    /// The focused field's selected text, for the clipboard. It is nil for a secure field or an empty selection.
    package var selectedText: String? { world.textInputClient?.selectedText }

    /// The caret's rectangle in scene coordinates, for positioning an input method's window.
    package var caretBounds: Rect? {
        guard let client = world.textInputClient, let caret = client.caret else { return nil }
        return client.node.placement.projection().apply(to: caret)
    }

    /// The two fingers of the current pinch, or nil if there is none.
    package var pinch: Script.PinchState? { world.state.pinch?.fingers }

    /// Runs an event from outside at the current time, after all that is already due, and then all that it triggers.
    private func handleExternalEvent(_ event: () -> Void) {
        advance(to: now)
        event()
        LifecycleObserver.runUntilSettled(world)
        advance(to: now)
    }

    private func perform(_ task: EventQueue.Task) {
        switch task {
        case .then(let continuation): world.actions.resume(continuation)
        case .after(let handler, let id, let appearedAt):
            guard let node = world.tree[id], node.presence.appearedAt == appearedAt else { return }
            world.actions.run(node.template.handlers[handler].actions, on: node)
        case .settle(let id, let event):
            if let node = world.tree[id], !node.isUnmounted {
                world.actions.fire(.settle, on: node, event: event)
            }
        case .cue(let cue):
            if let node = world.tree[cue.owner], !node.isUnmounted { SequencePlayer(of: node)?.perform(cue) }
        case .longPress(let serial): world.pointer.checkLongPress(serial: serial)
        case .scriptedPinch(let pinch): world.scriptPlayer.continuePinch(pinch)
        case .input(let input): input.deliver(to: world)
        case .scriptedDrag(let drag): world.scriptPlayer.continueDrag(drag)
        case .step(let index): world.scriptPlayer.perform(step: index)
        }
    }

    // MARK: Looking

    /// Advances to `time` and returns what `body` reads there. Throws the first error that occurs on the way.
    package func read<Result>(at time: Time, warn: (Diagnostic) -> Void = { _ in }, _ body: (Simulation) -> Result)
        throws(Diagnostic) -> Result
    {
        advance(to: time)
        if let error = takeError() { throw error }
        let result = body(self)
        for warning in takeWarnings() { warn(warning) }
        if let error = takeError() { throw error }
        return result
    }

    /// Brings the render tree up to date for the current time.
    package func frame() -> Frame {
        advance(to: now)
        var background = PremultipliedColor.zero
        let expiry = world.evaluation.expiry {
            world.root.rendering.update()
            background = scene.background.color(in: world.root).premultiplied
        }
        world.skipWork()
        if checksCaches { reportStaleCaches() }
        let validUntil = expiry == world.evaluation.nextInstant ? now : expiry
        return Frame(root: world.root.layer, background: background, validUntil: min(validUntil, nextEventTime))
    }

    private func reportStaleCaches() {
        guard let difference = CacheCheck(self).differences.first else { return }
        world.fail(Diagnostic("a cache is out of date: " + difference, at: scene.location))
    }

    /// Returns the current frame, ready to render at the scene's own size and scale.
    package func renderScene() -> RenderScene {
        let frame = frame()
        let size = (scene.size * scene.scale).rounded(.toNearestOrAwayFromZero)
        let transform = Transform(scale: Size(repeating: scene.scale))
        return RenderScene(
            root: frame.root, background: frame.background, transform: transform, width: Int(size.x),
            height: Int(size.y))
    }

    package func inspect() -> JSON {
        _ = frame()
        return InspectionReport(world: world).json
    }

    /// The time at which the frontmost screen transition ends, or the current time if none is running.
    package var transitionEnd: Time {
        max(world.rootStackHost?.stack?.top?.node.stack?.top?.screenTransition?.end ?? now, now)
    }

    /// The finger's position in scene coordinates and the opacity of its indicator, which is 1 while it is down and
    /// fades after it lifts.
    package var touchIndicator: (position: Point, strength: Double)? {
        guard world.pointer.state.press == nil else { return (world.pointer.position, 1) }
        guard let lift = world.pointer.state.lastLift, (now - lift.time).seconds < Self.touchFadeDuration else {
            return nil
        }
        return (lift.point, 1 - (now - lift.time).seconds / Self.touchFadeDuration)
    }
}

extension Time {
    /// The time resolution of recorded input.
    package static let tick: Time = Time(milliseconds: 1)
}
