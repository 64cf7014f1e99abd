import LaminaGraphics
import LaminaModel

/// Tracks two fingers, and routes them to the frontmost layer with a feature that takes them, and to the frontmost
/// `pinch` handler.
struct PinchRouter {
    /// A step of a pinch. Positions are in scene coordinates.
    enum Phase {
        case began(center: Point)
        /// `next` is where the fingers will be a millisecond later.
        case moved(Script.PinchState, next: Script.PinchState)
        case ended
    }

    struct State: Sendable {
        fileprivate(set) var fingers: Script.PinchState
        fileprivate let receiver: NodeID?
        fileprivate let listener: NodeID?

        var referencedNodes: [NodeID] { [receiver, listener].compactMap { $0 } }
    }

    let world: World

    private func send(_ phase: Phase) {
        guard let node = world.state.pinch?.receiver.flatMap({ world.tree[$0] }), !node.isUnmounted else { return }
        for feature in node.features { feature.pinch(on: node, phase) }
    }

    /// Moves the fingers; the first call begins the pinch. A script also gives their `next` position, so that a zoom is
    /// smooth at any frame rate.
    func move(_ fingers: Script.PinchState, next: Script.PinchState? = nil) {
        if world.state.pinch == nil { begin(fingers) }
        world.state.pinch?.fingers = fingers
        send(.moved(fingers, next: next ?? fingers))
        fire(.pinch)
    }

    private func begin(_ fingers: Script.PinchState) {
        world.pointer.cancel()
        world.activityLog?.log(.press, "", at: world.now)
        let hits = HitTest(at: fingers.center, in: world)
        let receiver = hits.nodes.first { node in node.anyFeature { $0.acceptsPinch } }
        world.state.pinch = State(fingers: fingers, receiver: receiver?.id, listener: hits.first(handling: .pinch)?.id)
        setDragged(true)
        send(.began(center: fingers.center))
    }

    func lift() {
        guard world.state.pinch != nil else { return }
        world.activityLog?.log(.lift, "", at: world.now)
        send(.ended)
        setDragged(false)
        fire(.release)
        world.state.pinch = nil
    }

    private func setDragged(_ isDragged: Bool) {
        for node in world.tree[world.state.pinch?.referencedNodes ?? []] {
            InteractionState(world: world).setDragged(isDragged, on: node)
        }
    }

    private func fire(_ trigger: Trigger) {
        guard let state = world.state.pinch, let node = state.listener.flatMap({ world.tree[$0] }) else { return }
        let point = node.placement.logicalPoint(fromScene: state.fingers.center)
        let degrees = node.archetype.mirroring.isRightToLeft ? -state.fingers.degrees : state.fingers.degrees
        world.actions.fire(
            trigger, on: node,
            event: [.x: point.x, .y: point.y, .scale: state.fingers.scale, .rotation: degrees])
    }
}

extension Script.PinchState {
    /// The positions of the two fingers in scene coordinates, assuming that they touched down side by side, 100 points
    /// apart.
    package var points: [Point] {
        let arm = Transform(scale: Size(repeating: 50 * scale), degrees: degrees).xAxis
        return [center - arm, center + arm]
    }
}
