import LaminaGraphics
import LaminaInput
import LaminaRuntime

/// Turns pointer, finger, wheel and key events into timeline input. The window and the browsers share one router, and
/// each only translates its own events for it. Points are in scene coordinates.
final class InputRouter {
    let pinchEmulator: PinchEmulator
    let keyHandler: SceneKeyHandler
    private let session: PlaybackSession
    private let overlays: DebugOverlays
    private var touchGesture: TouchGesture?
    /// The last position of the hovering pointer, or nil while it is off the scene.
    private var hoverPoint: Point?

    init(of session: PlaybackSession, overlays: DebugOverlays) {
        self.session = session
        self.overlays = overlays
        pinchEmulator = PinchEmulator(of: session)
        keyHandler = SceneKeyHandler(of: session)
    }

    /// False while the inspector has the window's pointer. A press that began before it opened may still finish.
    var acceptsPointer: Bool { !overlays.contains(.inspector) || session.live.timeline?.isPressed == true }

    /// Ends the touch gesture and the pinch, because something else takes over.
    func interruptGestures(clock: Double) {
        cancelTouches()
        pinchEmulator.end(clock: clock)
    }

    // MARK: Pointer

    /// The cursor that the scene asks for under the pointer.
    var cursor: CursorShape {
        guard let hoverPoint, acceptsPointer else { return .arrow }
        return session.live.simulation?.cursor(at: hoverPoint) ?? .arrow
    }

    /// Clicks the right button. Like a press, that takes over from a script, but only if a handler is there.
    func rightClick(at point: Point, clock: Double) {
        guard acceptsPointer, session.live.simulation?.world.pointer.rightClickTarget(at: point) != nil else { return }
        session.transport?.goLive(clock: clock)
        session.send(.rightClick(point), clock: clock)
    }

    /// Moves the hovering pointer, or takes it off the scene if `point` is nil. Only a playing scene that reads the
    /// hover state or the pointer is told.
    func hover(at point: Point?, clock: Double) {
        hoverPoint = point
        guard session.transport?.isPlaying == true, !overlays.contains(.inspector) else { return }
        guard let timeline = session.live.timeline, !timeline.isPressed else { return }
        guard timeline.configuration.scene.readsHover || timeline.configuration.scene.readsPointer else { return }
        session.send(point.map { .move($0) } ?? .leave, clock: clock)
    }

    /// Starts a press or, with Alt held, an emulated pinch.
    func pressPointer(at point: Point, clock: Double) {
        session.transport?.goLive(clock: clock)
        if pinchEmulator.modifiers.isAltDown {
            pinchEmulator.pinch(withMouseAt: point, clock: clock)
        } else if acceptsPointer {
            session.send(.down(point), clock: clock)
        }
    }

    func dragPointer(to point: Point, clock: Double) {
        if pinchEmulator.isPinching {
            pinchEmulator.pinch(withMouseAt: point, clock: clock)
        } else if acceptsPointer {
            session.send(.move(point), clock: clock)
        }
    }

    /// Ends the pinch or the press. `point` is nil if the press did not start on the scene.
    func releasePointer(at point: Point?, clock: Double) {
        if pinchEmulator.isPinching {
            pinchEmulator.end(clock: clock)
        } else if let point, acceptsPointer {
            session.send(.up(point), clock: clock)
        }
    }

    // MARK: Fingers

    /// The device whose fingers are down. Only one device at a time can touch the scene.
    var touchingDevice: Int? { touchGesture?.device }

    /// Takes the positions of all fingers on the window's touch screen. Returns true if that has ended a pinch.
    func moveFingers(to points: [Point], clock: Double) -> Bool {
        guard !overlays.contains(.inspector) else { return false }
        guard points.count < 2 else {
            pinchEmulator.pinch(onScreenAt: points, clock: clock)
            return false
        }
        guard pinchEmulator.isPinching else { return false }
        pinchEmulator.end(clock: clock)
        return true
    }

    /// Takes one finger's event from a device that has its own clock.
    func touch(_ event: TouchEvent, clock: Double) {
        if touchGesture != nil {
            continueTouchGesture(with: event, clock: clock)
        } else if event.phase == .down {
            beginTouchGesture(with: event, clock: clock)
        }
    }

    /// Cancels the touch gesture in progress, if any.
    func cancelTouches() {
        if touchGesture.take() != nil { session.live.timeline?.send(.cancel) }
    }

    /// Forgets the touch gesture if the timeline has been scrubbed or restarted during it.
    func dropStaleTouches() {
        if session.transport?.isLive != true || session.live.timeline?.isPressed != true { touchGesture = nil }
    }

    /// Ends whatever a device that has disconnected may have left unfinished.
    func disconnect(device: Int, clock: Double) {
        if pinchEmulator.isWheelPinching { pinchEmulator.end(clock: clock) }
        if touchingDevice == device { cancelTouches() }
    }

    private func beginTouchGesture(with event: TouchEvent, clock: Double) {
        guard let timeline = session.live.timeline else { return }
        pinchEmulator.end(clock: clock)
        // A touch dismisses a runtime error, because a phone has no Esc key.
        if session.live.error == nil { session.error = nil }
        session.transport?.goLive(clock: clock)
        timeline.send(.down(event.position))
        touchGesture = TouchGesture(beginningWith: event, at: timeline.now)
    }

    /// Sends the next event of a gesture. It is timed by the device's clock, so that network jitter does not change the
    /// velocity of a fling.
    private func continueTouchGesture(with event: TouchEvent, clock: Double) {
        guard let input = touchGesture?.input(for: event), let anchor = touchGesture?.anchor else { return }
        let elapsed = (event.deviceTime - anchor.deviceTime).clamped(0, 1e6)
        let requestedTime = anchor.time + Time(seconds: elapsed * (session.transport?.speed ?? 1))
        let actualTime =
            session.transport?.send(input, at: requestedTime, expectsMore: event.phase == .move, clock: clock)
            ?? requestedTime
        if abs((actualTime - requestedTime).seconds) > 0.01 { touchGesture?.anchor = (actualTime, event.deviceTime) }
        if hoverPoint != nil { hoverPoint = event.position }
        if event.phase == .up || event.phase == .cancel { touchGesture = nil }
    }

    // MARK: Wheel

    /// Scrolls by a distance in points. The wheel is ignored while the past is shown, because an accidental turn must
    /// not discard the rest of the timeline.
    func scroll(at point: Point, by distance: Point, clock: Double) {
        if session.transport?.isLive == true { session.send(.wheel(point, by: distance), clock: clock) }
    }

    func zoom(at point: Point, byNotches notches: Double, clock: Double) {
        pinchEmulator.zoom(at: point, by: notches, clock: clock)
    }

    // MARK: Keys

    /// Sends a key to the focused text field, or else to the scene's handler for the first of `names` that has one.
    /// Returns true if the scene consumed the key.
    @discardableResult
    func press(_ key: Keystroke, matching names: some Sequence<String>, clock: Double) -> Bool {
        if keyHandler.type(key, clock: clock) { return true }
        return names.contains { keyHandler.sendToHandler($0, of: key, clock: clock) }
    }
}
