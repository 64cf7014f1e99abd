import LaminaGraphics
import LaminaModel

/// The path of a scripted drag between touch down and lift, or of a hover that glides. Points are in scene coordinates.
struct ScriptedDrag: Sendable {
    /// The time between moves. Gestures are recognised at these steps; in between, the dragged layer follows the
    /// pointer's velocity.
    fileprivate static let interval: Time = Time(milliseconds: 2)

    let from: Point
    let to: Point
    let start: Time
    let duration: Time
    /// How long the pointer stays still before it lifts.
    let hold: Time
    var curve: Curve = .linear
    /// False for a hover, which neither presses nor lifts.
    var isPressed: Bool = true

    fileprivate func point(after elapsed: Time) -> Point {
        from + (to - from) * curve.value(at: duration > .zero ? elapsed.seconds / duration.seconds : 1)
    }

    /// Returns the mean velocity over the interval that begins at `elapsed`, or over the last interval once the drag
    /// has ended.
    fileprivate func velocity(after elapsed: Time) -> Point {
        guard duration > .zero else { return .zero }
        guard curve != .linear else { return (to - from) / duration.seconds }
        let first = elapsed < duration ? elapsed : max(duration - Self.interval, .zero)
        let last = min(first + Self.interval, duration)
        return (point(after: last) - point(after: first)) / (last - first).seconds
    }
}

/// The path of a scripted pinch between touch down and lift.
struct ScriptedPinch: Sendable {
    let center: Point
    /// The final position of the fingers. Its centre is relative to `center`.
    let end: Script.PinchState
    let start: Time
    let duration: Time
    let hold: Time

    fileprivate func fingers(at time: Time) -> Script.PinchState {
        let fraction = time < start + duration ? (time - start).seconds / duration.seconds : 1
        return Script.PinchState(
            center: center + end.center * fraction, scale: 1 - fraction + end.scale * fraction,
            degrees: end.degrees * fraction)
    }
}

/// Turns the steps of a script into input and actions.
package struct ScriptPlayer {
    let world: World

    private var root: Node { world.root }

    func schedule(step index: Int) {
        guard let steps = world.script?.steps, index < steps.count else { return }
        world.state.eventQueue.add(.step(index), at: steps[index].time)
    }

    /// Schedules the steps after the current time. It is for a run that continues from another's state, possibly with a
    /// different script.
    func scheduleRemainingSteps() {
        world.state.eventQueue.cancelSteps()
        schedule(step: world.script?.steps.partitionIndex { $0.time > world.now } ?? .max)
    }

    func perform(step index: Int) {
        guard let steps = world.script?.steps, index < steps.count else { return }
        perform(steps[index])
        schedule(step: index + 1)
    }

    /// Ends the script here, dropping its remaining steps.
    package func end() {
        world.script = world.script?.truncated(after: world.now)
        world.state.eventQueue.cancelSteps()
    }

    /// Resolves a script's target to a point in scene coordinates. Returns nil if its layer is missing and it has no
    /// fallback.
    func point(_ target: Script.Target, isForPress: Bool = false) -> Point? {
        switch target {
        case .point(let x, let y):
            return world.evaluation.readingAsAction { Point([x, y].map { $0.number(in: root).clamped(-1e9, 1e9) }) }
        case .address(let address, let spot, let fallback):
            let text = world.evaluation.readingAsAction { address.text(in: root) }
            guard let node = world.pathResolver.layer(addressed: text, at: fallback == nil ? address.location : nil)
            else {
                return fallback
            }
            let local = node.size * spot.fraction + spot.offset
            if isForPress, fallback == nil { warnIfUnreachable(node, at: local, addressedBy: address, as: text) }
            return node.placement.projection().apply(to: local) ?? node.placement.sceneBounds.center
        }
    }

    /// Warns if the addressed layer is off screen or covered. The press still happens, as a real one would, but it
    /// misses that layer.
    private func warnIfUnreachable(_ node: Node, at local: Point, addressedBy address: Expression, as text: String) {
        guard Rect(size: node.size).contains(local), let point = node.placement.projection().apply(to: local) else {
            return
        }
        let location = address.location
        world.diagnostics.warnOnce(about: "press \(location.file.path):\(location.line):\(location.column) \(text)") {
            let hits = HitTest(at: point, in: world, including: .subtree(node)).nodes
            let receiver = hits.first { $0.acceptsTap }
            let isVisible = Rect(size: world.scene.size).contains(point) && hits.contains { $0.lies(inside: node) }
            let isCovered =
                node.acceptsTap
                && receiver?.lies(inside: node) == false
            guard !isVisible || isCovered else { return nil }
            let reason = isVisible ? "is covered by '\(receiver?.title ?? "")'" : "is out of sight or covered"
            return Diagnostic(
                "'\(text)' \(reason) at \(world.now.seconds.formatted)s, so a finger cannot reach it", at: location,
                hint: isVisible ? nil : "Bring it into sight first, as with 'scrollTo' or a 'wait'.", severity: .warning
            )
        }
    }

    private func send(_ input: Input) { input.deliver(to: world) }

    func perform(_ step: Script.Step) {
        switch step.input {
        case .down(let target):
            if let point = point(target, isForPress: true) { send(.down(point)) }
        case .move(let x, let y):
            if let press = world.pointer.state.press { send(.move(press.start + Point(x, y))) }
        case .lift where world.state.pinch != nil: send(.endPinch)
        case .fingers(let fingers): send(.pinch(fingers))
        case .pinch(let target, let end, let duration, let hold):
            guard let center = point(target) else { return }
            send(.pinch(Script.PinchState(center: center)))
            continuePinch(ScriptedPinch(center: center, end: end, start: world.now, duration: duration, hold: hold))
        case .type(let text, let needsField):
            guard needsField, world.textInputClient == nil else { return send(.text(text)) }
            world.fail(Diagnostic("no field has the focus", at: step.location, hint: "Tap one first."))
        case .lift(let isCancelled):
            send(isCancelled ? .cancel : .up(world.pointer.position))
        case .setState(let name, let value, let address):
            let owner = address == nil ? root : address.flatMap { world.pathResolver.layer(addressed: $0, at: nil) }
            if let owner { setKnob(name, of: owner, to: value) }
        case .snapshot(let name):
            world.onSnapshot?(name, step.location)
        case .marker(let name):
            world.activityLog?.log(.marker, name, at: world.now)
        case .drag(let from, .to(let to), let curve, let duration, let hold):
            if let from = point(from, isForPress: true), let to = point(to) {
                drag(from: from, to: to, duration: duration, hold: hold, curve: curve)
            }
        case .drag(let from, .by(let travel), let curve, let duration, let hold):
            if let from = point(from, isForPress: true) {
                drag(from: from, to: from + travel, duration: duration, hold: hold, curve: curve)
            }
        case .swipe(let target, let travel, let duration):
            if let from = point(target) { drag(from: from, to: from + travel, duration: duration, hold: .zero) }
        case .hover(let target):
            send(target.flatMap { point($0) }.map { .move($0) } ?? .leave)
        case .glide(let target, let curve, let duration):
            guard let to = point(target) else { return }
            let from = world.pointer.state.eventPosition
            continueDrag(
                ScriptedDrag(
                    from: from, to: to, start: world.now, duration: duration, hold: .zero, curve: curve,
                    isPressed: false))
        case .rightClick(let target):
            if let point = point(target) { send(.rightClick(point)) }
        case .wheel(let target, let amount):
            if let point = point(target) { send(.wheel(point, by: amount)) }
        case .key(let name):
            send(.key(name))
        case .action(let action):
            world.activityLog?.log(.change, "", at: world.now)
            world.actions.run([action], on: root)
        case .expect(let condition, let text):
            guard !world.evaluation.readingAsAction({ condition.isTrue(in: root) }) else { return }
            let explanation = world.evaluation.readingAsAction { condition.explanation(writtenAs: text, in: root) }
            world.fail(Diagnostic("the expectation '\(text)' does not hold", at: condition.location, hint: explanation))
        }
    }

    private func setKnob(_ name: String, of owner: Node, to value: Value) {
        let slot = owner.template.variables.firstIndex { $0.name == name && $0.initial.type == value.scalarType }
        guard let slot, owner.variables[slot] != value else { return }
        world.activityLog?.log(.knob, name, at: world.now)
        world.animate { owner.variables.set(slot, to: value) }
    }

    private func drag(from: Point, to: Point, duration: Time, hold: Time, curve: Curve = .linear) {
        send(.down(from))
        continueDrag(ScriptedDrag(from: from, to: to, start: world.now, duration: duration, hold: hold, curve: curve))
    }

    func continuePinch(_ pinch: ScriptedPinch) {
        let end = pinch.start + pinch.duration
        let next = min(world.now + Time.tick, end)
        PinchRouter(world: world).move(pinch.fingers(at: world.now), next: pinch.fingers(at: next))
        guard world.now < end else { return world.state.eventQueue.add(.input(.endPinch), at: end + pinch.hold) }
        world.state.eventQueue.add(.scriptedPinch(pinch), at: next)
    }

    func continueDrag(_ drag: ScriptedDrag) {
        let elapsed = world.now - drag.start
        let velocity = drag.velocity(after: elapsed)
        guard elapsed < drag.duration else {
            guard drag.isPressed else { return send(.move(drag.to, velocity: .zero)) }
            send(.move(drag.to, velocity: drag.hold == .zero ? velocity : .zero))
            return world.state.eventQueue.add(.input(.up(drag.to)), at: world.now + drag.hold)
        }
        send(.move(drag.point(after: elapsed), velocity: velocity))
        world.state.eventQueue.add(
            .scriptedDrag(drag), at: min(world.now + ScriptedDrag.interval, drag.start + drag.duration))
    }
}
