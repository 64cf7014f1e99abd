import LaminaGraphics
import LaminaInput
import LaminaModel
import LaminaRuntime

// Live input is converted to a script step before it has any effect, so a recording cannot differ from what was seen.
extension Timeline {
    /// Records and delivers input at the current time. Any input but a hover discards the timeline after that time.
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
            record { .down(RecordedTarget(in: $0.world, at: point).target) }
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
        case .rightClick(let point) where !isPressed && simulation.world.pointer.rightClickTarget(at: point) != nil:
            unrecordedHover = nil
            takeOver()
            record { .rightClick(RecordedTarget(in: $0.world, at: point).target) }
        case .wheel(let point, let amount) where !isPressed:
            let wheel = WheelScrolling(at: point, in: simulation.world)
            guard !wheel.scrollers.isEmpty, !wheel.pages(by: amount) || wheelPaging.turnsPage(by: amount, at: now)
            else {
                return
            }
            takeOver()
            record { .wheel(RecordedTarget(in: $0.world, at: point).pointTarget, by: amount.rounded(toParts: 10)) }
        case .key(let name) where !isPressed && simulation.handles(key: name):
            takeOver()
            record { _ in .key(name) }
        default: break
        }
    }

    /// True if a live finger, as opposed to a script's, is down at the current time.
    package var isPressed: Bool { input.isPressed(at: now) }

    /// Records input that happened at another time, because a phone's events arrive late or in batches. The timeline
    /// must be at its end. The input is never placed before the previous one. Returns the time at which it was
    /// recorded.
    package func send(_ new: Input, at time: Time) -> Time {
        let displayedTime = now
        let before = max(time - Time.tick, input.steps.last?.time ?? start, start)
        if before < displayedTime - Time.tick || before > displayedTime {
            seek(to: before)
            branch()
        }
        send(new)
        defer { if now < displayedTime { seek(to: displayedTime) } }
        return now
    }

    /// Prepares for new input at the current time: discards what follows and cancels any press.
    private func takeOver() {
        let unrecorded = now >= end ? unrecordedHover : nil
        unrecordedHover = nil
        branch()
        // Record the resting pointer first, because what this input sets in motion may move under it or away from it.
        if let unrecorded { record { .hover(RecordedTarget(in: $0.world, at: unrecorded).pointTarget) } }
        if isPressed { record { _ in .lift(isCancelled: true) } }
    }

    /// Sets a state variable of the scene, or of the layer at the address `owner`.
    package func set(_ name: String, of owner: String? = nil, to value: Value) {
        guard !input.isPressed(at: .never) else { return }
        guard loop == nil else { return setBeforeLoop(name, of: owner, to: value) }
        guard !isScriptBusy else { return }
        takeOver()
        record { _ in .setState(name, value, of: owner) }
    }

    /// Records a move of the pressed pointer. Small jitter is ignored, so that a tap stays a tap.
    private func move(to point: Point) {
        guard let press = simulation.world.pointer.state.press else { return }
        let travel = (point - (fingerStart ?? press.start)).rounded(toParts: 10)
        let last = simulation.world.pointer.position - press.start
        guard (travel - last).length > 0.05, last != .zero || travel.length >= GestureArena.earlySlop else { return }
        record { _ in .move(x: travel.x, y: travel.y) }
    }

    /// Records a hover, but only if it can change something. A nil point means that the pointer has left the scene.
    private func hover(at point: Point?) {
        guard configuration.scene.readsHover || configuration.scene.readsPointer, now >= end, loop == nil else {
            return
        }
        if configuration.scene.readsPointer, let point {
            guard point.rounded(toParts: 10) != simulation.world.pointer.state.eventPosition else { return }
            return record { .hover(RecordedTarget(in: $0.world, at: point).pointTarget) }
        }
        let world = simulation.world
        let hovered = point.map { HoverTest(at: $0, in: world).nodes } ?? []
        let isChange = hovered != world.pointer.interaction.hovered || world.pointer.state.isHovering != (point != nil)
        // In a scene that moves by itself, it matters where the pointer rests.
        guard isChange || (point != nil && simulation.nextEventTime < .never) else { return unrecordedHover = point }
        unrecordedHover = nil
        record { simulation in
            let recorded = point.map { RecordedTarget(in: simulation.world, at: $0) }
            return .hover(hovered.isEmpty || !isChange ? recorded?.pointTarget : recorded?.target)
        }
    }
}
