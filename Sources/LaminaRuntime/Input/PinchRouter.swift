import LaminaGraphics
import LaminaModel

/// Tracks two fingers, and routes them to the frontmost zoomable scroller and the frontmost `pinch` handler.
struct PinchRouter {
    struct State: Sendable {
        fileprivate(set) var fingers: Script.PinchState
        fileprivate let zoomed: NodeID?
        fileprivate let listener: NodeID?

        var referencedNodes: [NodeID] { [zoomed, listener].compactMap(\.self) }
    }

    let world: World

    private var zooming: Zooming? {
        world.state.pinch?.zoomed.flatMap { world.tree[$0] }.flatMap {
            $0.state.isUnmounted ? nil : $0.scrolling?.zooming
        }
    }

    /// Moves the fingers; the first call begins the pinch. A script also gives their `next` position, so that a zoom is
    /// smooth at any frame rate.
    func move(_ fingers: Script.PinchState, next: Script.PinchState? = nil) {
        if world.state.pinch == nil { begin(fingers) }
        world.state.pinch?.fingers = fingers
        zooming?.updatePinch(fingers, next: next ?? fingers)
        fire(.pinch)
    }

    private func begin(_ fingers: Script.PinchState) {
        world.pointer.cancel()
        world.activityLog?.log(.press, "", at: world.now)
        let hits = HitTest(at: fingers.center, in: world)
        let zoomed = hits.nodes.first { $0.scrolling?.zooming != nil }
        world.state.pinch = State(fingers: fingers, zoomed: zoomed?.id, listener: hits.first(handling: .pinch)?.id)
        setDragged(true)
        if let zoomed { zooming?.beginPinch(at: zoomed.placement.point(fromScene: fingers.center)) }
    }

    func lift() {
        guard world.state.pinch != nil else { return }
        world.activityLog?.log(.lift, "", at: world.now)
        zooming?.release()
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
        let point = node.placement.point(fromScene: state.fingers.center)
        world.actions.fire(
            trigger, on: node,
            event: [.x: point.x, .y: point.y, .scale: state.fingers.scale, .rotation: state.fingers.degrees])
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
