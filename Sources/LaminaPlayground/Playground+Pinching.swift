import LaminaGraphics
import LaminaRuntime

/// What stands for two fingers in the window.
struct Pinching {
    var modifiers: Modifiers = Modifiers()
    /// The mouse's second finger lies opposite the first, about a point that is this far from the scene's middle.
    var shift: Point = .zero
    var held: (fingers: TwoFingers, isTouch: Bool)?
    var wheel: WheelPinch?
}

// Two fingers: from a touch screen, from the mouse with Alt, or from the wheel with Ctrl.
extension Playground {
    /// In the scene's points.
    private func mouseFingers(at point: Point) -> [Point] {
        guard let first = fitting?.scenePoint(point) else { return [] }
        return [first, sceneSize + 2 * pinching.shift - first]
    }

    /// With Shift too, both move together.
    func carryFingers(from old: Point?, to new: Point) {
        guard pinching.modifiers.isAlternate, pinching.modifiers.isShifted, let old, let fitting else { return }
        pinching.shift += fitting.scenePoint(new) - fitting.scenePoint(old)
    }

    func pinch(withMouseAt point: Point, clock: Double) {
        if pinching.held?.isTouch != true { pinch(mouseFingers(at: point), isTouch: false, clock: clock) }
    }

    /// A pinch that began elsewhere than on the scene is none.
    func pinch(onScreenAt points: [Point], clock: Double) {
        guard let fitting, !aids.contains(.inspector), case .scene = grip?.control else { return }
        guard points.count < 2 else { return pinch(points.map(fitting.scenePoint), isTouch: true, clock: clock) }
        guard pinching.held != nil else { return }
        endPinch(clock: clock)
        // The finger that stays does nothing more.
        grip = nil
    }

    private func pinch(_ points: [Point], isTouch: Bool, clock: Double) {
        guard points.count == 2 else { return }
        var fingers = pinching.held?.fingers ?? TwoFingers(points[0], points[1])
        fingers.move(points[0], points[1])
        pinching.held = (fingers, isTouch)
        transport?.advance(clock: clock, isStirred: true)
        live.timeline?.send(.pinch(fingers.fingers))
    }

    func endPinch(clock: Double) {
        guard pinching.held.take() != nil || pinching.wheel.take() != nil else { return }
        transport?.advance(clock: clock, isStirred: true)
        live.timeline?.send(.endPinch)
    }

    /// `point` is the scene's.
    func zoom(at point: Point, by notches: Double, clock: Double) {
        guard transport?.isLive == true, pinching.wheel != nil || live.timeline?.isPressed == false else { return }
        if pinching.wheel == nil {
            pinching.wheel = WheelPinch(at: point, clock: clock)
            stepWheelPinch(clock: clock)
        }
        pinching.wheel?.turn(by: notches, clock: clock)
    }

    /// For each frame.
    func stepWheelPinch(clock: Double) {
        guard let goesOn = pinching.wheel?.step(clock: clock), let fingers = pinching.wheel?.fingers else { return }
        guard transport?.isLive == true else { return pinching.wheel = nil }
        transport?.advance(clock: clock, isStirred: true)
        live.timeline?.send(.pinch(fingers))
        if goesOn { requestFrame() } else { endPinch(clock: clock) }
    }

    /// Where the mouse's two are, or would come down. Otherwise those of a replay.
    func drawFingers(on canvas: PanelCanvas, fitting: Fitting) {
        let isReady =
            pinching.modifiers.isAlternate && grip == nil && !aids.contains(.inspector)
            && pointer.map(fitting.frame.contains) == true
        let own = isReady || pinching.held?.isTouch == false ? pointer.map(mouseFingers) : nil
        let replayed = transport?.isLive == true ? nil : live.simulation?.pinch?.points
        for point in own ?? replayed ?? [] {
            let fill = Color(hex: 0x8E8E93, alpha: isReady ? 0.4 : 0.7)
            canvas.dot(fitting.windowPoint(point), diameter: 38, fill, border: Color.white.faded(to: 0.8))
        }
    }
}
