import LaminaGraphics
import LaminaInput
import LaminaModel
import LaminaRuntime

/// Turns a browser's touches, wheel turns and keys into a scene's input. Points are in scene coordinates.
package final class PlayerInput {
    private let playback: Playback
    private var gesture: TouchGesture?
    /// Where the finger came down, until it has moved far enough to be more than a tap.
    private var restingPoint: Point?
    /// The last position of the mouse or of a finger, or nil while the mouse is off the scene.
    private var pointer: Point?
    private var wheelPinch: WheelPinch?
    private var wheelPaging: WheelPagingAccumulator = WheelPagingAccumulator()

    init(to playback: Playback) { self.playback = playback }

    private var simulation: Simulation { playback.simulation }
    private var isFree: Bool { gesture == nil && wheelPinch == nil && !playback.isScriptBusy }

    package func touch(_ phase: TouchEvent.Phase, finger: Int, at point: Point, clock: Double) {
        let event = TouchEvent(phase: phase, device: 0, finger: finger, position: point, deviceTime: clock)
        pointer = point
        guard gesture != nil else { return phase == .down ? begin(with: event) : () }
        guard var input = gesture?.input(for: event) else { return }
        if let rest = restingPoint, (point - rest).length < GestureArena.earlySlop {
            if case .move = input { return }
            if case .up = input { input = .up(rest) }
        } else {
            restingPoint = nil
        }
        if case .up(let end) = input, end != simulation.world.pointer.position {
            playback.send(.move(end), clock: clock)
        }
        playback.send(input, clock: clock)
        if phase == .up || phase == .cancel { gesture = nil }
    }

    private func begin(with event: TouchEvent) {
        if wheelPinch.take() != nil { playback.send(.endPinch, clock: event.deviceTime) }
        guard isFree else { return }
        playback.send(.down(event.position), clock: event.deviceTime)
        gesture = TouchGesture(beginningWith: event, at: simulation.now)
        restingPoint = event.position
    }

    /// The cursor that the scene asks for under the pointer.
    var cursor: CursorShape { pointer.map { simulation.cursor(at: $0) } ?? .arrow }

    package func rightClick(at point: Point, clock: Double) {
        guard isFree else { return }
        playback.advance(clock: clock)
        guard simulation.world.pointer.rightClickTarget(at: point) != nil else { return }
        playback.send(.rightClick(point), clock: clock)
    }

    /// Moves the hovering pointer, or takes it off the scene if `point` is nil.
    package func hover(at point: Point?, clock: Double) {
        pointer = point
        guard isFree, !playback.isPlayingScript, simulation.scene.readsHover || simulation.scene.readsPointer else {
            return
        }
        playback.send(point.map { .move($0) } ?? .leave, clock: clock)
    }

    package func scroll(at point: Point, by distance: Point, clock: Double) {
        guard isFree else { return }
        playback.advance(clock: clock)
        let wheel = WheelScrolling(at: point, in: simulation.world)
        guard !wheel.scrollers.isEmpty else { return }
        if wheel.pages(by: distance), !wheelPaging.turnsPage(by: distance, at: Time(seconds: clock)) { return }
        playback.send(.wheel(point, by: distance), clock: clock)
    }

    /// Pinches by the wheel. `step` carries the pinch on from frame to frame.
    package func zoom(at point: Point, by distance: Double, clock: Double) {
        if isFree {
            wheelPinch = WheelPinch(at: point, clock: clock)
            step(clock: clock)
        }
        wheelPinch?.turn(by: WheelPinch.notches(inBrowserDistance: distance), clock: clock)
    }

    /// True while input goes on without further events, so that frames are needed.
    var isActive: Bool { wheelPinch != nil }

    func step(clock: Double) {
        guard let isRunning = wheelPinch?.step(clock: clock), let fingers = wheelPinch?.fingers else { return }
        playback.send(.pinch(fingers), clock: clock)
        guard !isRunning else { return }
        wheelPinch = nil
        playback.send(.endPinch, clock: clock)
    }

    package func type(_ text: String, clock: Double) {
        if isFree, simulation.isEditing { playback.send(.text(text), clock: clock) }
    }

    /// Sends a key to the focused text field, or else to the scene's handler for it.
    package func press(_ name: String, isControlDown: Bool, isShiftDown: Bool, clock: Double) {
        guard isFree else { return }
        playback.advance(clock: clock)
        let control = isControlDown ? "ctrl+" : ""
        let spellings = (isShiftDown ? [control + "shift+" + name] : []) + [control + name]
        let isForField = simulation.isEditing && (KeyName.words.contains(name) || spellings[0] == "ctrl+a")
        guard let key = isForField ? spellings[0] : spellings.first(where: { simulation.hasHandler(forKey: $0) }) else {
            return
        }
        playback.send(.key(key), clock: clock)
    }
}
