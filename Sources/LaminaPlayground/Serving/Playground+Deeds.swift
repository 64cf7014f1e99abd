import LaminaGraphics
import LaminaRuntime
import LaminaServe

// What is done in a browser becomes input on the timeline, as what is done in the window does.
extension Playground {
    func take(_ deed: PageMessage.Deed, from viewer: Int, of audience: Audience, clock: Double) {
        guard let timeline = live.timeline, grip == nil, audience.hand?.viewer ?? viewer == viewer else { return }
        // The timeline may have been moved, or begun afresh, under the hand.
        if transport?.isLive != true || !timeline.isPressed { audience.hand = nil }
        switch deed {
        case .touch(.hover, _, let point, _): if audience.hand == nil { hover(.move(point), clock: clock) }
        case .touch(.leave, _, _, _): hover(.leave, clock: clock)
        case .touch(.down, let finger, let point, let time) where audience.hand == nil:
            transport?.goLive(clock: clock)
            timeline.send(.down(point))
            audience.hand = Audience.Hand(viewer: viewer, fingers: [(finger, point)], anchor: (timeline.now, time))
        case .touch(let phase, let finger, let point, let time):
            follow(finger, phase, to: point, pageTime: time, of: audience, clock: clock)
        case .wheel(let point, let amount, _):
            guard transport?.isLive == true else { return }
            transport?.advance(clock: clock, isStirred: true)
            timeline.send(.wheel(point, by: amount))
        case .key(let name, _, _, _):
            guard timeline.simulation.handles(key: name) else { return }
            transport?.goLive(clock: clock)
            timeline.send(.key(name))
        case .composing: break
        }
    }

    /// A gesture keeps the page's own timing, so the network's delays do not change the speed of a fling.
    private func follow(
        _ finger: Int, _ phase: PageMessage.Phase, to point: Point, pageTime: Double, of audience: Audience,
        clock: Double
    ) {
        guard let hand = audience.hand, hand.fingers.first?.number == finger, phase != .down else { return }
        let input: Input = phase == .move ? .move(point) : phase == .up ? .up(point) : .cancel
        let wanted =
            hand.anchor.time + Time(seconds: (pageTime - hand.anchor.page).clamped(0, 1e6) * (transport?.speed ?? 1))
        let taken = transport?.send(input, at: wanted, holds: phase == .move, clock: clock) ?? wanted
        if abs((taken - wanted).seconds) > 0.01 { audience.hand?.anchor = (taken, pageTime) }
        if phase != .move { audience.hand = nil }
    }
}
