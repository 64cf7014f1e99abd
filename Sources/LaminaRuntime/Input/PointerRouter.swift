import LaminaGraphics
import LaminaModel

/// Tracks one finger or the mouse, and routes it to the layers under it as a hover, a press, a tap or a gesture.
package struct PointerRouter {
    /// The pointer's persistent state. All points are in scene coordinates.
    package struct State: Sendable {
        fileprivate var tracker: VelocityTracker = VelocityTracker()
        package fileprivate(set) var press: Press?
        fileprivate var pressCount: Int = 0
        /// The position that expressions read as `pointer`. It changes only at events, so that a `motion` can trail it.
        package fileprivate(set) var eventPosition: Point = .zero
        /// True while a mouse is over the scene. A finger that only taps hovers over nothing.
        package fileprivate(set) var isHovering: Bool = false
        fileprivate(set) var lastMoveTime: Time = .never
        /// True from the pointer's first move or press until it leaves the scene.
        fileprivate(set) var isInScene: Bool = false
        fileprivate var lastTap: (time: Time, point: Point)?
        fileprivate(set) var lastLift: (time: Time, point: Point)?
    }

    /// One touch, from touch down to lift.
    package struct Press: Sendable {
        package let start: Point
        /// The layers that were hit at touch down, front to back.
        let hits: [NodeID]
        /// The frontmost layer that captures the pointer, followed by its ancestors.
        let chain: [NodeID]
        var gesture: (any Gesture)?
        var hasMoved: Bool = false
        /// True if the press stopped a moving scroller or became a long press, so that it cannot be a tap.
        var isConsumed: Bool = false
    }

    private static let longPressDelay: Time = Time(milliseconds: 500)
    private static let doubleTapWindow: Time = Time(milliseconds: 350)
    private static var doubleTapRadius: Double { 40 }

    let world: World

    package private(set) var state: State {
        get { world.state.pointer }
        nonmutating set { world.state.pointer = newValue }
    }

    package var interaction: InteractionState { InteractionState(world: world) }
    package var position: Point { tracker.position(at: world.now) }
    var velocity: Point { tracker.velocity(at: world.now) }

    private var tracker: VelocityTracker {
        get {
            world.root.recordRead(of: .pointer)
            return state.tracker
        }
        nonmutating set {
            state.tracker = newValue
            world.root.invalidateReaders(of: .pointer)
        }
    }

    /// The position that expressions read as `pointer`.
    var eventPosition: Point {
        get {
            world.root.recordRead(of: .eventPosition)
            return state.eventPosition
        }
        nonmutating set {
            state.eventPosition = newValue
            world.root.invalidateReaders(of: .eventPosition)
        }
    }
    var chain: [Node] { world.tree[state.press?.chain ?? []] }

    // MARK: Input

    /// Begins a press. With `isResumed`, the press began before a reload and its handlers have already run.
    func press(at point: Point, isResumed: Bool = false) {
        cancel()
        PinchRouter(world: world).lift()
        let hits = HitTest(at: point, in: world)
        setEventPosition(to: point)
        let chain = Array((hits.pressTarget ?? world.root).selfAndAncestors)
        tracker = VelocityTracker(at: point, time: world.now)
        state.pressCount += 1
        state.press = Press(start: point, hits: hits.nodes.map { $0.id }, chain: chain.map { $0.id })
        if let caught = GestureArena.firstClaim({ $0.claimAtPress(among: chain) }) {
            state.press?.isConsumed = true
            return begin(caught, from: point)
        }
        interaction.update(
            pressed: hits.pressed
                + HoverTest.referencedByName(at: point, in: world).filter { !$0.template.isInteractive })
        guard !isResumed else { return }
        if hits.first(handling: .longPress) != nil || gestureAtLongPress != nil {
            let task = EventQueue.Task.longPress(serial: state.pressCount)
            world.state.eventQueue.add(task, at: world.now + Self.longPressDelay)
        }
        if let node = HitTest(interaction.pressed).first(handling: .press) { fire(.press, on: node) }
    }

    func move(to point: Point, velocity: Point?) {
        tracker.move(to: point, velocity: velocity, time: world.now)
        state.lastMoveTime = world.now
        setEventPosition(to: point)
        guard let press = state.press else {
            state.isHovering = true
            return interaction.update(pressed: [], hovered: HoverTest(at: point, in: world).nodes)
        }
        if let gesture = press.gesture {
            if let node = world.tree[gesture.target] { gesture.follow(on: node, router: self) }
            return
        }
        if !press.hasMoved, let gesture = recognize(press, travel: point - press.start) {
            return begin(gesture, from: press.start)
        }
        guard state.press?.hasMoved == true, !press.isConsumed else { return }
        // A button is not pressed while the finger is outside it.
        let under = HitTest(at: point, in: world).nodes
        interaction.update(pressed: HitTest(world.tree[press.hits]).pressed.filter(under.contains))
    }

    /// Changes what expressions read as `pointer`, without hovering, pressing or dragging anything.
    package func setEventPosition(to point: Point) {
        state.isInScene = true
        guard point != state.eventPosition else { return }
        if world.scene.followsPointer {
            world.animate { eventPosition = point }
        } else {
            eventPosition = point
        }
    }

    func lift(at point: Point) {
        if (point - position).length > 1e-6 { move(to: point, velocity: nil) }
        end(at: point)
    }

    func cancel() { end(at: nil) }

    /// Moves the pointer to a point, and runs the frontmost `rightClick` handler there. A press keeps the pointer.
    func rightClick(at point: Point) {
        guard state.press == nil else { return }
        move(to: point, velocity: .zero)
        if let node = rightClickTarget(at: point) { fire(.rightClick, on: node) }
    }

    package func rightClickTarget(at point: Point) -> Node? {
        HitTest(at: point, in: world).first(handling: .rightClick)
    }

    func leave() {
        guard state.press == nil else { return }
        state.isInScene = false
        state.isHovering = false
        interaction.update(pressed: [], hovered: [])
    }

    /// Repeats the hover test, because layers can move under a resting pointer and a press can move the pointer
    /// elsewhere.
    private func updateHover() {
        guard state.isHovering, world.scene.readsHover else { return }
        let hovered = HoverTest(at: state.eventPosition, in: world).nodes
        // A layer that moves away when it is hovered would otherwise oscillate forever.
        guard !world.scratch.hoverHistory.contains(hovered) else { return }
        interaction.update(pressed: interaction.pressed, hovered: hovered)
    }

    /// Recognises a long press once its delay has passed, provided that the press numbered `serial` is still down and
    /// has not moved.
    func checkLongPress(serial: Int) {
        guard let press = state.press, state.pressCount == serial, !press.hasMoved, !press.isConsumed else { return }
        let listener = HitTest(at: press.start, in: world).first(handling: .longPress)
        guard listener != nil || gestureAtLongPress != nil else { return }
        state.press?.isConsumed = true
        if let listener { fire(.longPress, on: listener) }
        if state.press?.gesture == nil, let gesture = gestureAtLongPress { begin(gesture, from: position) }
    }

    private var gestureAtLongPress: (any Gesture)? {
        let chain = chain.filter { !$0.isUnmounted && $0.isInFront }
        return GestureArena.firstClaim { $0.claimAtLongPress(among: chain) }
    }

    /// Updates the hover state and the current gesture. The lifecycle observer calls this on each pass.
    func poll() {
        updateHover()
        guard let gesture = state.press?.gesture, let node = world.tree[gesture.target], !node.isUnmounted else {
            return
        }
        gesture.poll(node)
    }

    /// Carries the pointer over a reload. A press that has not become a gesture stays down.
    func resume(_ old: PointerRouter) {
        eventPosition = old.state.eventPosition
        state.isHovering = old.state.isHovering
        if state.isHovering { interaction.restore(hovered: HoverTest(at: state.eventPosition, in: world).nodes) }
        guard let press = old.state.press, press.gesture == nil, !press.isConsumed else { return }
        self.press(at: press.start, isResumed: true)
    }

    // MARK: Gestures

    private func recognize(_ press: Press, travel: Point) -> (any Gesture)? {
        guard travel.length >= GestureArena.earlySlop else { return nil }
        let hits = world.tree[press.hits]
        let early = GestureArena.firstClaim { $0.claimEarly(among: hits, start: press.start, travel: travel) }
        guard early != nil || travel.length >= GestureArena.slop else { return nil }
        state.press?.hasMoved = true
        return early ?? GestureArena(chain: chain, travel: travel).winner
    }

    private func begin(_ gesture: any Gesture, from origin: Point) {
        state.press?.gesture = gesture
        if let node = world.tree[gesture.target] { gesture.begin(on: node, from: origin, router: self) }
    }

    /// Cancels the current gesture and begins another at `origin`, or else at the current position.
    func handOver(to next: any Gesture, from origin: Point? = nil) {
        if let gesture = state.press?.gesture, let node = world.tree[gesture.target] {
            gesture.end(on: node, travel: nil, router: self)
        }
        begin(next, from: origin ?? position)
    }

    func makeDragAnchor(from origin: Point, in space: Node?, isEager: Bool = false) -> DragAnchor {
        DragAnchor(by: self, from: origin, in: space, isEager: isEager)
    }

    // MARK: Handlers

    /// Returns the fields of `event` for a handler. The position is in the node's coordinates, the velocity in the
    /// scene's.
    func event(for node: Node, index: Int = 0) -> [EventField: Double] {
        let point = node.placement.logicalPoint(fromScene: position)
        let velocity = node.archetype.mirroring.logical(velocity)
        return [.x: point.x, .y: point.y, .velocityX: velocity.x, .velocityY: velocity.y, .index: Double(index)]
    }

    func fire(_ trigger: Trigger, on node: Node, index: Int = 0) {
        world.actions.fire(trigger, on: node, event: event(for: node, index: index))
    }

    /// Ends the press at a point, or cancels it if the point is nil.
    private func end(at point: Point?) {
        guard let press = state.press else { return }
        state.press = nil
        state.lastLift = point.map { (world.now, $0) }
        world.activityLog?.log(.lift, "", at: world.now)
        // Hit-test while the layers still have their pressed appearance.
        let under = point.map { HitTest(at: $0, in: world).nodes } ?? []
        let released = HitTest(interaction.pressed)
        interaction.update(pressed: [])
        if let gesture = press.gesture {
            let travel = point.map { $0 - press.start }
            if let node = world.tree[gesture.target] { gesture.end(on: node, travel: travel, router: self) }
            return
        }
        if let node = released.first(handling: .release) { fire(.release, on: node) }
        guard let point, !press.isConsumed else { return }
        let isHandled = tap(on: under.filter { !press.hasMoved || press.hits.contains($0.id) }, at: point)
        if !isHandled, !press.hasMoved { world.navigator.tapOutside(under) }
    }

    /// Delivers a tap or a double tap to the first of `nodes` that accepts it. Returns true if one did.
    private func tap(on nodes: [Node], at point: Point) -> Bool {
        var isSecond = false
        if let previous = state.lastTap {
            isSecond =
                world.now - previous.time <= Self.doubleTapWindow
                && (point - previous.point).length <= Self.doubleTapRadius
        }
        state.lastTap = (world.now, point)
        guard let node = nodes.first(where: { $0.acceptsTap || (isSecond && $0.template.handles(.doubleTap)) }) else {
            return false
        }
        for feature in node.features { feature.tap(on: node, at: point, isDoubleTap: isSecond) }
        let isDouble = isSecond && node.template.handles(.doubleTap)
        if isDouble { state.lastTap = nil }
        fire(isDouble ? .doubleTap : .tap, on: node)
        return true
    }
}
