import LaminaGraphics
import LaminaScene

// Live input becomes a script's step before it has any effect, so a recording cannot differ from what was seen.
extension Timeline {
    /// Takes input at this instant. Anything but a hover drops what came after it.
    package func send(_ input: Input) {
        guard !isScriptBusy else { return }
        let isPressed = isPressed && now >= end
        let isPinched = self.input.isPinched(at: now) && now >= end
        switch input {
        case .pinch(var fingers):
            if !isPinched { takeOver() }
            fingers.center = fingers.center.rounded(toParts: 10)
            fingers.scale = ((fingers.scale * 1000).rounded() / 1000).clamped(0.001, 1000)
            fingers.degrees = (fingers.degrees * 10).rounded() / 10
            record { _ in .fingers(fingers) }
        case .endPinch where isPinched, .cancel where isPinched:
            record { _ in .lift(isCancelled: false) }
        case .move where isPinched, .up where isPinched: break
        case .text(let text) where !isPressed && simulation.isEditing && text.utf8.count <= Limits.textLength:
            takeOver()
            record { _ in .type(text, needsField: false) }
        case .down(let point):
            unrecordedHover = nil
            takeOver()
            record { .down(Aim(in: $0.world, at: point).target) }
            fingerStart = point
        case .move(let point, _) where isPressed:
            move(to: point)
        case .up(let point) where isPressed:
            move(to: point)
            record { _ in .lift(isCancelled: false) }
        case .cancel where isPressed:
            record { _ in .lift(isCancelled: true) }
        case .move(let point, _): hover(at: point)
        case .leave where !isPressed: hover(at: nil)
        case .wheel(let point, let amount) where !isPressed:
            let wheel = Wheel(at: point, in: simulation.world)
            guard !wheel.scrollers.isEmpty, !wheel.pages(by: amount) || brush.turnsPage(by: amount, at: now) else {
                return
            }
            takeOver()
            record { .wheel(Aim(in: $0.world, at: point).plainTarget, by: amount.rounded(toParts: 10)) }
        case .key(let name) where !isPressed && simulation.handles(key: name):
            takeOver()
            record { _ in .key(name) }
        default: break
        }
    }

    /// Whether a live finger is down at this instant.
    package var isPressed: Bool { input.isPressed(at: now) }

    /// Takes input that was given at another instant, as a phone's comes late or in a bunch. The timeline has to be at
    /// its end. It goes back no further than its last input, and gives the instant that it came to.
    package func send(_ new: Input, at time: Time) -> Time {
        let shown = now
        let before = max(time - Self.tick, input.steps.last?.time ?? start, start)
        if before < shown - Self.tick || before > shown {
            seek(to: before)
            branch()
        }
        send(new)
        defer { if now < shown { seek(to: shown) } }
        return now
    }

    /// Makes room for new input here, calling off any press.
    private func takeOver() {
        let unrecorded = now >= end ? unrecordedHover : nil
        unrecordedHover = nil
        branch()
        // What this input sets moving may come under the pointer, or leave it.
        if let unrecorded { record { .hover(Aim(in: $0.world, at: unrecorded).plainTarget) } }
        if isPressed { record { _ in .lift(isCancelled: true) } }
    }

    /// Sets a value of the scene's state, or of that of the layer at an address.
    package func set(_ name: String, of holder: String? = nil, to value: Value) {
        guard !input.isPressed(at: .never) else { return }
        guard loop == nil else { return setBeforeLoop(name, of: holder, to: value) }
        guard !isScriptBusy else { return }
        takeOver()
        record { _ in .knob(name, value, of: holder) }
    }

    /// The shake of a hand on a button is left out, so that a tap stays a tap.
    private func move(to point: Point) {
        guard let press = simulation.world.pointer.state.press else { return }
        let travel = (point - (fingerStart ?? press.start)).rounded(toParts: 10)
        let last = simulation.world.pointer.position - press.start
        guard (travel - last).length > 0.05, last != .zero || travel.length >= Contest.earlySlop else { return }
        record { _ in .move(x: travel.x, y: travel.y) }
    }

    /// Only a hover that changes something is kept.
    private func hover(at point: Point?) {
        guard take.scene.readsHover || take.scene.readsPointer, now >= end, loop == nil else { return }
        if take.scene.readsPointer, let point {
            guard point.rounded(toParts: 10) != simulation.world.pointer.state.spot else { return }
            return record { .hover(Aim(in: $0.world, at: point).plainTarget) }
        }
        let world = simulation.world
        let hovered = point.map { Hover(at: $0, in: world).nodes } ?? []
        let isChange = hovered != world.pointer.highlights.hovered || world.pointer.state.isHovering != (point != nil)
        // In a scene that moves by itself, it matters where the pointer rests.
        guard isChange || (point != nil && simulation.nextDue < .never) else { return unrecordedHover = point }
        unrecordedHover = nil
        record { simulation in
            let aim = point.map { Aim(in: simulation.world, at: $0) }
            return .hover(hovered.isEmpty || !isChange ? aim?.plainTarget : aim?.target)
        }
    }
}
