import LaminaGraphics
import LaminaRuntime
import LaminaServe

/// Makes what is done in a browser input on the timeline, as what is done in the window is.
struct Deeds {
    let audience: Audience
    let show: Show
    let pinching: Pinching
    let keys: SceneKeys
    let hover: (Input, _ clock: Double) -> Void

    func take(_ deed: PageMessage.Deed, from viewer: Int, clock: Double) {
        guard let timeline = show.live.timeline, audience.hand?.viewer ?? viewer == viewer else { return }
        // The timeline may have been moved, or begun afresh, under the hand.
        if show.transport?.isLive != true || !timeline.isPressed { audience.hand = nil }
        switch deed {
        case .touch(.hover, _, let point, _): if audience.hand == nil { hover(.move(point), clock) }
        case .touch(.leave, _, _, _): hover(.leave, clock)
        case .touch(.down, let finger, let point, let time) where audience.hand == nil:
            pinching.end(clock: clock)
            // A phone has no Esc to put a fault at run time away with.
            if show.live.error == nil { show.error = nil }
            show.transport?.goLive(clock: clock)
            timeline.send(.down(point))
            audience.hand = Audience.Hand(viewer: viewer, fingers: [(finger, point)], anchor: (timeline.now, time))
        case .touch(let phase, let finger, let point, let time):
            follow(finger, phase, to: point, pageTime: time, clock: clock)
        case .wheel(let point, let amount, zooms: true):
            // A touchpad's pinch comes as small turns, and a mouse's notch as a hundred or more.
            pinching.zoom(at: point, by: (amount.y / 18).clamped(-1, 1), clock: clock)
        case .wheel(let point, let amount, zooms: false):
            if show.transport?.isLive == true { show.send(.wheel(point, by: amount), clock: clock) }
        case .key(let name, let text, let isControlled, let isShifted):
            let key = Keystroke([name], text: text, isControlled: isControlled, isShifted: isShifted)
            // The clipboard is the browser's own, and this computer's is none of its business.
            guard !isControlled || !["c", "x", "v"].contains(name) else { return }
            if !keys.type(key, clock: clock) { _ = keys.offer(name, of: key, clock: clock) }
        }
    }

    /// A gesture keeps the page's own timing, so the network's delays do not change the speed of a fling.
    private func follow(
        _ finger: Int, _ phase: PageMessage.Phase, to point: Point, pageTime: Double,
        clock: Double
    ) {
        guard let input = audience.hand?.input(for: finger, phase, at: point), let hand = audience.hand else { return }
        let wanted =
            hand.anchor.time
            + Time(seconds: (pageTime - hand.anchor.page).clamped(0, 1e6) * (show.transport?.speed ?? 1))
        let taken = show.transport?.send(input, at: wanted, holds: phase == .move, clock: clock) ?? wanted
        if abs((taken - wanted).seconds) > 0.01 { audience.hand?.anchor = (taken, pageTime) }
        if phase == .up || phase == .cancel { audience.hand = nil }
    }
}
