import LaminaGraphics
import LaminaRuntime

/// Two fingers: from a touch screen, from the mouse with Alt, or from the wheel with Ctrl. Points are the scene's.
final class Pinching {
    var modifiers: Modifiers = Modifiers()
    private let show: Show
    /// The mouse's second finger lies opposite the first, about a point that is this far from the scene's middle.
    private var shift: Point = .zero
    private var held: (fingers: TwoFingers, isTouch: Bool)?
    private var wheel: WheelPinch?

    init(of show: Show) { self.show = show }

    var isHeld: Bool { held != nil }
    var isWheeling: Bool { wheel != nil }

    private func mouseFingers(at point: Point) -> [Point] { [point, show.sceneSize + 2 * shift - point] }

    /// With Shift too, both move together.
    func carry(by travel: Point) {
        if modifiers.isAlternate, modifiers.isShifted { shift += travel }
    }

    func pinch(withMouseAt point: Point, clock: Double) {
        if held?.isTouch != true { pinch(mouseFingers(at: point), isTouch: false, clock: clock) }
    }

    func pinch(onScreenAt points: [Point], clock: Double) { pinch(points, isTouch: true, clock: clock) }

    private func pinch(_ points: [Point], isTouch: Bool, clock: Double) {
        guard points.count == 2 else { return }
        var fingers = held?.fingers ?? TwoFingers(points[0], points[1])
        fingers.move(points[0], points[1])
        held = (fingers, isTouch)
        show.send(.pinch(fingers.fingers), clock: clock)
    }

    func end(clock: Double) {
        guard held.take() != nil || wheel.take() != nil else { return }
        show.send(.endPinch, clock: clock)
    }

    func zoom(at point: Point, by notches: Double, clock: Double) {
        guard show.transport?.isLive == true, wheel != nil || show.live.timeline?.isPressed == false else { return }
        if wheel == nil {
            wheel = WheelPinch(at: point, clock: clock)
            stepWheel(clock: clock)
        }
        wheel?.turn(by: notches, clock: clock)
    }

    /// For a timeline that has begun afresh, and knows of no fingers.
    func forget() {
        held = nil
        wheel = nil
    }

    /// For each frame.
    func stepWheel(clock: Double) {
        guard let goesOn = wheel?.step(clock: clock), let fingers = wheel?.fingers else { return }
        guard show.transport?.isLive == true else { return wheel = nil }
        show.send(.pinch(fingers), clock: clock)
        if goesOn { show.requestFrame() } else { end(clock: clock) }
    }

    /// Where the mouse's two are, or would come down. Otherwise those of a replay.
    func draw(on canvas: PanelCanvas, fitting: Fitting, pointer: Point?, isFree: Bool) {
        let isReady = modifiers.isAlternate && isFree && pointer.map(fitting.frame.contains) == true
        let own = isReady || held?.isTouch == false ? pointer.map(fitting.scenePoint).map(mouseFingers) : nil
        let replayed = show.transport?.isLive == true ? nil : show.live.simulation?.pinch?.points
        for point in own ?? replayed ?? [] {
            let fill = Color(hex: 0x8E8E93, alpha: isReady ? 0.4 : 0.7)
            canvas.dot(fitting.windowPoint(point), diameter: 38, fill, border: Color.white.faded(to: 0.8))
        }
    }
}
