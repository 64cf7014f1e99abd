import LaminaGraphics
import LaminaRuntime
import LaminaServe

/// Turns a browser's touches, wheel turns and keys into timeline input.
struct RemoteInputHandler {
    let remoteClients: RemoteClients
    let session: PlaybackSession
    let pinchEmulator: PinchEmulator
    let keyHandler: SceneKeyHandler
    let hover: (Input, _ clock: Double) -> Void

    func handle(_ event: ClientMessage.InputEvent, from viewer: Int, clock: Double) {
        guard let timeline = session.live.timeline, remoteClients.gesture?.viewer ?? viewer == viewer else { return }
        // The timeline may have been scrubbed or restarted during the gesture.
        if session.transport?.isLive != true || !timeline.isPressed { remoteClients.gesture = nil }
        switch event {
        case .touch(.hover, _, let point, _): if remoteClients.gesture == nil { hover(.move(point), clock) }
        case .touch(.leave, _, _, _): hover(.leave, clock)
        case .touch(.down, let finger, let point, let time) where remoteClients.gesture == nil:
            pinchEmulator.end(clock: clock)
            // A touch dismisses a runtime error, because a phone has no Esc key.
            if session.live.error == nil { session.error = nil }
            session.transport?.goLive(clock: clock)
            timeline.send(.down(point))
            remoteClients.gesture = RemoteClients.ActiveGesture(
                viewer: viewer, fingers: [(finger, point)], anchor: (timeline.now, time))
        case .touch(let phase, let finger, let point, let time):
            continueGesture(finger, phase, to: point, pageTime: time, clock: clock)
        case .wheel(let point, let amount, zooms: true):
            // A touchpad's pinch arrives as small deltas, and a mouse's notch as 100 or more.
            pinchEmulator.zoom(at: point, by: (amount.y / 18).clamped(-1, 1), clock: clock)
        case .wheel(let point, let amount, zooms: false):
            if session.transport?.isLive == true { session.send(.wheel(point, by: amount), clock: clock) }
        case .key(let name, let text, let isControlled, let isShifted):
            let key = Keystroke([name], text: text, isControlDown: isControlled, isShiftDown: isShifted)
            // The browser uses its own clipboard, and must not have access to this computer's.
            guard !isControlled || !["c", "x", "v"].contains(name) else { return }
            if !keyHandler.type(key, clock: clock) { _ = keyHandler.sendToHandler(name, of: key, clock: clock) }
        }
    }

    /// Sends the next event of a gesture. It is timed by the web page's clock, so that network jitter does not change
    /// the velocity of a fling.
    private func continueGesture(
        _ finger: Int, _ phase: ClientMessage.Phase, to point: Point, pageTime: Double,
        clock: Double
    ) {
        guard let input = remoteClients.gesture?.input(for: finger, phase, at: point),
            let gesture = remoteClients.gesture
        else { return }
        let requestedTime =
            gesture.anchor.time
            + Time(seconds: (pageTime - gesture.anchor.page).clamped(0, 1e6) * (session.transport?.speed ?? 1))
        let actualTime =
            session.transport?.send(input, at: requestedTime, expectsMore: phase == .move, clock: clock)
            ?? requestedTime
        if abs((actualTime - requestedTime).seconds) > 0.01 { remoteClients.gesture?.anchor = (actualTime, pageTime) }
        if phase == .up || phase == .cancel { remoteClients.gesture = nil }
    }
}
