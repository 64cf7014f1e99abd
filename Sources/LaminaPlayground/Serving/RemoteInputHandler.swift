import LaminaGraphics
import LaminaInput
import LaminaServe

/// Translates a browser's touches, wheel turns and keys for the input router.
struct RemoteInputHandler {
    let router: InputRouter

    func handle(_ event: ClientMessage.InputEvent, from viewer: Int, clock: Double) {
        guard router.touchingDevice == nil || router.touchingDevice == viewer else { return }
        router.dropStaleTouches()
        switch event {
        case .touch(let phase, let finger, let point, let time):
            func touch(_ phase: TouchEvent.Phase) {
                let event = TouchEvent(phase: phase, device: viewer, finger: finger, position: point, deviceTime: time)
                router.touch(event, clock: clock)
            }
            switch phase {
            case .hover: if router.touchingDevice == nil { router.hover(at: point, clock: clock) }
            case .leave: router.hover(at: nil, clock: clock)
            case .down: touch(.down)
            case .move: touch(.move)
            case .up: touch(.up)
            case .cancel: touch(.cancel)
            }
        case .wheel(let point, let amount, zooms: true):
            router.zoom(at: point, byNotches: WheelPinch.notches(inBrowserDistance: amount.y), clock: clock)
        case .wheel(let point, let amount, zooms: false): router.scroll(at: point, by: amount, clock: clock)
        case .rightClick(let point): router.rightClick(at: point, clock: clock)
        case .key(let name, let text, let isControlled, let isShifted):
            // The browser uses its own clipboard, and must not have access to this computer's.
            guard !isControlled || !["c", "x", "v"].contains(name) else { return }
            let key = Keystroke([name], text: text, isControlDown: isControlled, isShiftDown: isShifted)
            router.press(key, matching: key.names, clock: clock)
        }
    }
}
