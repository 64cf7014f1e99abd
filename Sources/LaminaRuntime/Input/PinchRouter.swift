import LaminaGraphics
import LaminaScene

/// Follows two fingers, and gives them to the frontmost scroller that zooms and the frontmost handler of `pinch`.
struct PinchRouter {
    struct State: Sendable {
        fileprivate(set) var fingers: Script.Fingers
        fileprivate let zoomed: NodeID?
        fileprivate let listener: NodeID?

        var namedNodes: [NodeID] { [zoomed, listener].compactMap(\.self) }
    }

    let world: World

    private var zooming: Zooming? {
        world.state.pinch?.zoomed.flatMap { world.tree[$0] }.flatMap {
            $0.state.isDismantled ? nil : $0.scrolling?.zooming
        }
    }

    /// The first move puts them down. A script knows where they will be `next`, so that a zoom is smooth at any frame rate.
    func move(_ fingers: Script.Fingers, next: Script.Fingers? = nil) {
        if world.state.pinch == nil { begin(fingers) }
        world.state.pinch?.fingers = fingers
        zooming?.follow(fingers, next: next ?? fingers)
        fire(.pinch)
    }

    private func begin(_ fingers: Script.Fingers) {
        world.pointer.cancel()
        world.journal?.note(.press, "", at: world.now)
        let hits = Hits(at: fingers.center, in: world)
        let zoomed = hits.nodes.first { $0.scrolling?.zooming != nil }
        world.state.pinch = State(fingers: fingers, zoomed: zoomed?.id, listener: hits.first(handling: .pinch)?.id)
        setDragged(true)
        if let zoomed { zooming?.grab(at: zoomed.placement.point(fromScene: fingers.center)) }
    }

    func lift() {
        guard world.state.pinch != nil else { return }
        world.journal?.note(.lift, "", at: world.now)
        zooming?.release()
        setDragged(false)
        fire(.release)
        world.state.pinch = nil
    }

    private func setDragged(_ isDragged: Bool) {
        for node in world.tree[world.state.pinch?.namedNodes ?? []] {
            Highlights(world: world).setDragged(isDragged, on: node)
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

extension Script.Fingers {
    /// Where two fingers are that came down 100 points apart, side by side.
    package var points: [Point] {
        let arm = Transform(scale: Size(repeating: 50 * scale), degrees: degrees).xAxis
        return [center - arm, center + arm]
    }
}
