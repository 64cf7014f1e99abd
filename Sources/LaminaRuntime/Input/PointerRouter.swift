import LaminaGraphics
import LaminaScene

/// Follows one finger, and gives it to the layers under it: as a press, a tap or a gesture.
struct PointerRouter {
    /// What is remembered of one finger.
    struct State: Sendable {
        fileprivate var track: PointerTrack = PointerTrack()
        fileprivate(set) var press: Press?
        fileprivate var pressCount: Int = 0
        /// What `pointer` reads. It moves by events, so that a motion can trail it.
        fileprivate(set) var spot: Point = .zero
        /// Whether a mouse is over the scene. A finger that only taps hovers nothing.
        fileprivate(set) var isHovering: Bool = false
        fileprivate var lastTap: (time: Time, point: Point)?
        fileprivate(set) var lastLift: (time: Time, point: Point)?
    }

    /// From down to up.
    struct Press: Sendable {
        let start: Point
        /// All that lay under it, front to back.
        let hits: [NodeID]
        /// The frontmost layer that takes the pointer, and those around it.
        let chain: [NodeID]
        var gesture: (any Gesture)?
        var hasMoved: Bool = false
        /// It stopped a scroller, or has become a long press, and so is no tap.
        var isSpent: Bool = false
    }

    private static let longPressDelay: Time = Time(milliseconds: 500)
    private static let doubleTapWindow: Time = Time(milliseconds: 350)
    private static var doubleTapReach: Double { 40 }

    let world: World

    private(set) var state: State {
        get { world.state.pointer }
        nonmutating set { world.state.pointer = newValue }
    }

    var highlights: Highlights { Highlights(world: world) }
    var position: Point { state.track.position(at: world.now) }
    var velocity: Point { state.track.velocity(at: world.now) }
    var chain: [Node] { world.tree[state.press?.chain ?? []] }

    // MARK: Input

    /// With `isResumed`, the press began before a reload, and its handlers have run.
    func press(at point: Point, isResumed: Bool = false) {
        cancel()
        PinchRouter(world: world).lift()
        let hits = Hits(at: point, in: world)
        moveSpot(to: point)
        let chain = Array((hits.taker ?? world.root).lineage)
        state.track = PointerTrack(at: point, time: world.now)
        state.pressCount += 1
        state.press = Press(start: point, hits: hits.nodes.map(\.id), chain: chain.map(\.id))
        if let caught = NodeState.gestures.lazy.compactMap({ $0.claimAtPress(among: chain) }).first {
            state.press?.isSpent = true
            return begin(caught, from: point)
        }
        highlights.show(pressed: hits.pressed + Hover.named(at: point, in: world).filter { !$0.template.isInteractive })
        guard !isResumed else { return }
        if hits.first(handling: .longPress) != nil || gestureAtLongPress != nil {
            let task = Agenda.Task.longPress(serial: state.pressCount)
            world.state.agenda.add(task, at: world.now + Self.longPressDelay)
        }
        if let node = Hits(highlights.pressed).first(handling: .press) { fire(.press, on: node) }
    }

    func move(to point: Point, velocity: Point?) {
        state.track.move(to: point, velocity: velocity, time: world.now)
        world.moment.touch()
        moveSpot(to: point)
        guard let press = state.press else {
            state.isHovering = true
            return highlights.show(pressed: [], hovered: Hover(at: point, in: world).nodes)
        }
        if let gesture = press.gesture {
            if let node = world.tree[gesture.target] { gesture.follow(on: node, router: self) }
            return
        }
        if !press.hasMoved, let gesture = recognize(press, travel: point - press.start) {
            return begin(gesture, from: press.start)
        }
        guard state.press?.hasMoved == true, !press.isSpent else { return }
        // A button lets go while the finger is off it.
        let under = Hits(at: point, in: world).nodes
        highlights.show(pressed: Hits(world.tree[press.hits]).pressed.filter(under.contains))
    }

    private func moveSpot(to point: Point) {
        guard point != state.spot else { return }
        if world.scene.followsPointer {
            world.animate { state.spot = point }
        } else {
            state.spot = point
        }
    }

    func lift(at point: Point) {
        if (point - position).length > 1e-6 { move(to: point, velocity: nil) }
        end(at: point)
    }

    func cancel() { end(at: nil) }

    func leave() {
        guard state.press == nil else { return }
        state.isHovering = false
        highlights.show(pressed: [], hovered: [])
    }

    /// Layers move under a pointer that rests, and a press may take the pointer elsewhere.
    private func followHover() {
        guard state.isHovering, world.scene.readsHover else { return }
        let hovered = Hover(at: state.spot, in: world).nodes
        // A layer that moves away when it is hovered would otherwise go to and fro without end.
        guard !world.scratch.hoverHistory.contains(hovered) else { return }
        highlights.show(pressed: highlights.pressed, hovered: hovered)
    }

    /// Called once a press would have lasted long enough.
    func checkLongPress(serial: Int) {
        guard let press = state.press, state.pressCount == serial, !press.hasMoved, !press.isSpent else { return }
        let listener = Hits(at: press.start, in: world).first(handling: .longPress)
        guard listener != nil || gestureAtLongPress != nil else { return }
        state.press?.isSpent = true
        if let listener { fire(.longPress, on: listener) }
        if state.press?.gesture == nil, let gesture = gestureAtLongPress { begin(gesture, from: position) }
    }

    private var gestureAtLongPress: (any Gesture)? {
        let chain = chain.filter { !$0.state.isDismantled && $0.isInFront }
        return NodeState.gestures.lazy.compactMap { $0.claimAtLongPress(among: chain) }.first
    }

    func watch() {
        followHover()
        guard let gesture = state.press?.gesture, let node = world.tree[gesture.target], !node.state.isDismantled else {
            return
        }
        gesture.watch(node)
    }

    /// A finger that has only pressed stays down through a reload.
    func resume(_ old: PointerRouter) {
        state.spot = old.state.spot
        state.isHovering = old.state.isHovering
        if state.isHovering { highlights.restore(hovered: Hover(at: state.spot, in: world).nodes) }
        guard let press = old.state.press, press.gesture == nil, !press.isSpent else { return }
        self.press(at: press.start, isResumed: true)
    }

    // MARK: Gestures

    private func recognize(_ press: Press, travel: Point) -> (any Gesture)? {
        guard travel.length >= Contest.earlySlop else { return nil }
        let hits = world.tree[press.hits]
        let early = NodeState.gestures.lazy.compactMap {
            $0.claimEarly(among: hits, start: press.start, travel: travel)
        }.first
        guard early != nil || travel.length >= Contest.slop else { return nil }
        state.press?.hasMoved = true
        return early ?? Contest(chain: chain, travel: travel).winner
    }

    private func begin(_ gesture: any Gesture, from origin: Point) {
        state.press?.gesture = gesture
        if let node = world.tree[gesture.target] { gesture.begin(on: node, from: origin, router: self) }
        world.invalidate()
    }

    /// Ends the gesture in hand, and goes on with another from here.
    func handOver(to next: any Gesture) {
        if let gesture = state.press?.gesture, let node = world.tree[gesture.target] {
            gesture.end(on: node, travel: nil, router: self)
        }
        begin(next, from: position)
    }

    func grip(from origin: Point, in space: Node?, isEager: Bool = false) -> Grip {
        Grip(by: self, from: origin, in: space, isEager: isEager)
    }

    // MARK: Handlers

    func event(for node: Node, index: Int = 0) -> [EventField: Double] {
        let point = node.placement.point(fromScene: position)
        return [.x: point.x, .y: point.y, .velocityX: velocity.x, .velocityY: velocity.y, .index: Double(index)]
    }

    func fire(_ trigger: Trigger, on node: Node, index: Int = 0) {
        world.actions.fire(trigger, on: node, event: event(for: node, index: index))
    }

    /// With no point, the press is called off.
    private func end(at point: Point?) {
        guard let press = state.press else { return }
        state.press = nil
        state.lastLift = point.map { (world.now, $0) }
        world.journal?.note(.lift, "", at: world.now)
        // What is under the pointer is found while the pressed look is still on.
        let under = point.map { Hits(at: $0, in: world).nodes } ?? []
        let released = Hits(highlights.pressed)
        highlights.show(pressed: [])
        if let gesture = press.gesture {
            let travel = point.map { $0 - press.start }
            if let node = world.tree[gesture.target] { gesture.end(on: node, travel: travel, router: self) }
            return
        }
        if let node = released.first(handling: .release) { fire(.release, on: node) }
        guard let point, !press.isSpent else { return }
        let isTaken = tap(on: under.filter { !press.hasMoved || press.hits.contains($0.id) }, at: point)
        if !isTaken, !press.hasMoved { world.navigator.tapOutside(under) }
    }

    /// Says whether a layer took it.
    private func tap(on nodes: [Node], at point: Point) -> Bool {
        var isSecond = false
        if let previous = state.lastTap {
            isSecond =
                world.now - previous.time <= Self.doubleTapWindow
                && (point - previous.point).length <= Self.doubleTapReach
        }
        state.lastTap = (world.now, point)
        func takesTap(_ template: LayerTemplate) -> Bool {
            template.handles(.tap) || (isSecond && template.handles(.doubleTap)) || template.input != nil
        }
        guard let node = nodes.first(where: { takesTap($0.template) }) else { return false }
        Field(of: node)?.tap(at: point, isSecond: isSecond)
        let isDouble = isSecond && node.template.handles(.doubleTap)
        if isDouble { state.lastTap = nil }
        fire(isDouble ? .doubleTap : .tap, on: node)
        return true
    }
}
