import LaminaGraphics
import LaminaInput
import LaminaRuntime

/// Produces pinch input from a touch screen, from the mouse with Alt, or from the wheel with Ctrl. Points are in scene
/// coordinates.
final class PinchEmulator {
    var modifiers: Modifiers = Modifiers()
    private let session: PlaybackSession
    /// The offset of the mouse pinch's centre from the centre of the scene. The emulated second finger mirrors the
    /// pointer about that point.
    private var centerOffset: Point = .zero
    private var activePinch: (fingers: PinchTracker, isTouch: Bool)?
    private var wheel: WheelPinch?

    init(of session: PlaybackSession) { self.session = session }

    var isPinching: Bool { activePinch != nil }
    var isWheelPinching: Bool { wheel != nil }

    private func mouseFingers(at point: Point) -> [Point] { [point, session.sceneSize + 2 * centerOffset - point] }

    /// Moves both emulated fingers together while Alt and Shift are held.
    func moveCenter(by translation: Point) {
        if modifiers.isAltDown, modifiers.isShiftDown { centerOffset += translation }
    }

    func pinch(withMouseAt point: Point, clock: Double) {
        if activePinch?.isTouch != true { pinch(mouseFingers(at: point), isTouch: false, clock: clock) }
    }

    func pinch(onScreenAt points: [Point], clock: Double) { pinch(points, isTouch: true, clock: clock) }

    private func pinch(_ points: [Point], isTouch: Bool, clock: Double) {
        guard points.count == 2 else { return }
        var fingers = activePinch?.fingers ?? PinchTracker(points[0], points[1])
        fingers.move(points[0], points[1])
        activePinch = (fingers, isTouch)
        session.send(.pinch(fingers.fingers), clock: clock)
    }

    func end(clock: Double) {
        guard activePinch.take() != nil || wheel.take() != nil else { return }
        session.send(.endPinch, clock: clock)
    }

    func zoom(at point: Point, by notches: Double, clock: Double) {
        guard session.transport?.isLive == true, wheel != nil || session.live.timeline?.isPressed == false else {
            return
        }
        if wheel == nil {
            wheel = WheelPinch(at: point, clock: clock)
            stepWheel(clock: clock)
        }
        wheel?.turn(by: notches, clock: clock)
    }

    /// Drops the current pinch without sending an event, for a timeline that has restarted and so has no fingers down.
    func reset() {
        activePinch = nil
        wheel = nil
    }

    /// Advances the wheel's smoothed pinch. Call this once per frame.
    func stepWheel(clock: Double) {
        guard let isRunning = wheel?.step(clock: clock), let fingers = wheel?.fingers else { return }
        guard session.transport?.isLive == true else { return wheel = nil }
        session.send(.pinch(fingers), clock: clock)
        if isRunning { session.requestFrame() } else { end(clock: clock) }
    }

    /// Draws the mouse's two fingers where they are or would land, or else the fingers of a replayed pinch.
    func draw(on canvas: PanelCanvas, sceneViewport: SceneViewport, pointer: Point?, isPointerFree: Bool) {
        let isReady = modifiers.isAltDown && isPointerFree && pointer.map(sceneViewport.frame.contains) == true
        let emulated =
            isReady || activePinch?.isTouch == false ? pointer.map(sceneViewport.scenePoint).map(mouseFingers) : nil
        let replayed = session.transport?.isLive == true ? nil : session.live.simulation?.pinch?.points
        for point in emulated ?? replayed ?? [] {
            let fill = Color(hex: 0x8E8E93, alpha: isReady ? 0.4 : 0.7)
            canvas.dot(sceneViewport.windowPoint(point), diameter: 38, fill, border: Color.white.faded(to: 0.8))
        }
    }
}
