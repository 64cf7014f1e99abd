import LaminaGraphics
import LaminaScene

/// The moving part of a script's drag.
struct Stroke: Sendable {
    /// Gestures are recognised at these steps; between them, what is held follows the pointer's velocity.
    fileprivate static let interval: Time = Time(milliseconds: 2)

    let from: Point
    let to: Point
    let start: Time
    let duration: Time
    /// How long the pointer stays still before it lifts.
    let hold: Time
    var curve: Curve = .linear

    fileprivate func point(after elapsed: Time) -> Point {
        from + (to - from) * curve.value(at: duration > .zero ? elapsed.seconds / duration.seconds : 1)
    }

    /// Over the interval that begins then, or the last one.
    fileprivate func velocity(after elapsed: Time) -> Point {
        guard duration > .zero else { return .zero }
        guard curve != .linear else { return (to - from) / duration.seconds }
        let first = elapsed < duration ? elapsed : max(duration - Self.interval, .zero)
        let last = min(first + Self.interval, duration)
        return (point(after: last) - point(after: first)) / (last - first).seconds
    }
}

/// The moving part of a script's pinch.
struct Squeeze: Sendable {
    let center: Point
    /// Its centre is measured from `center`.
    let end: Script.Fingers
    let start: Time
    let duration: Time
    let hold: Time

    fileprivate func fingers(at time: Time) -> Script.Fingers {
        let share = time < start + duration ? (time - start).seconds / duration.seconds : 1
        return Script.Fingers(
            center: center + end.center * share, scale: 1 - share + end.scale * share, degrees: end.degrees * share)
    }
}

/// Turns the steps of a script into input and actions.
struct ScriptPlayer {
    let world: World

    private var root: Node { world.root }

    func schedule(step index: Int) {
        guard let steps = world.script?.steps, index < steps.count else { return }
        world.state.agenda.add(.step(index), at: steps[index].time)
    }

    /// For a run that goes on from another's state, and may have another script.
    func scheduleStepsToCome() {
        world.state.agenda.cancelSteps()
        schedule(step: world.script?.steps.partitionIndex { $0.time > world.now } ?? .max)
    }

    func perform(step index: Int) {
        guard let steps = world.script?.steps, index < steps.count else { return }
        perform(steps[index])
        schedule(step: index + 1)
    }

    /// Drops the steps that are still to come.
    func end() {
        world.script = world.script?.cut(after: world.now)
        world.state.agenda.cancelSteps()
    }

    func point(_ target: Script.Target, isForPress: Bool = false) -> Point? {
        switch target {
        case .point(let x, let y):
            return world.moment.acting { Point([x, y].map { $0.number(in: root).clamped(-1e9, 1e9) }) }
        case .address(let address, let spot, let fallback):
            let text = world.moment.acting { address.text(in: root) }
            guard let node = world.addresses.layer(addressed: text, at: fallback == nil ? address.location : nil) else {
                return fallback
            }
            let local = node.size * spot.share + spot.offset
            if isForPress, fallback == nil { warnIfUnreachable(node, at: local, addressedBy: address, as: text) }
            return node.placement.projection().apply(to: local) ?? node.placement.sceneBounds.center
        }
    }

    /// The press still happens, as a finger's would, but it does not do what the script seems to say.
    private func warnIfUnreachable(_ node: Node, at local: Point, addressedBy address: Expression, as text: String) {
        guard Rect(size: node.size).contains(local), let point = node.placement.projection().apply(to: local) else {
            return
        }
        let location = address.location
        world.faults.warnOnce(about: "press \(location.file.path):\(location.line):\(location.column) \(text)") {
            let hits = Hits(at: point, in: world, takesAll: true).nodes
            let taker = hits.first { $0.template.handles(.tap) || $0.template.input != nil }
            let isInSight = Rect(size: world.scene.size).contains(point) && hits.contains { $0.lies(inside: node) }
            let isCovered =
                (node.template.handles(.tap) || node.template.input != nil) && taker?.lies(inside: node) == false
            guard !isInSight || isCovered else { return nil }
            let reason = isInSight ? "is covered by '\(taker?.title ?? "")'" : "is out of sight or covered"
            return Diagnostic(
                "'\(text)' \(reason) at \(world.now.seconds.formatted)s, so a finger cannot reach it", at: location,
                mend: isInSight ? nil : "Bring it into sight first, as with 'scrollTo' or a 'wait'.", severity: .warning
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
            send(.pinch(Script.Fingers(center: center)))
            continueSqueeze(Squeeze(center: center, end: end, start: world.now, duration: duration, hold: hold))
        case .type(let text, let needsField):
            guard needsField, world.focus.field == nil else { return send(.text(text)) }
            world.fail(Diagnostic("no field has the focus", at: step.location, mend: "Tap one first."))
        case .lift(let isCancelled):
            send(isCancelled ? .cancel : .up(world.pointer.position))
        case .knob(let name, let value, let address):
            let holder = address == nil ? root : address.flatMap { world.addresses.layer(addressed: $0, at: nil) }
            if let holder { turnKnob(name, of: holder, to: value) }
        case .snapshot(let name):
            world.onSnapshot?(name, step.location)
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
        case .wheel(let target, let amount):
            if let point = point(target) { send(.wheel(point, by: amount)) }
        case .key(let name):
            send(.key(name))
        case .action(let action):
            world.journal?.note(.change, "", at: world.now)
            world.actions.run([action], on: root)
        case .expect(let condition, let text):
            guard !world.moment.acting({ condition.isTrue(in: root) }) else { return }
            let facts = world.moment.acting { condition.explanation(writtenAs: text, in: root) }
            world.fail(Diagnostic("the expectation '\(text)' does not hold", at: condition.location, mend: facts))
        }
    }

    private func turnKnob(_ name: String, of holder: Node, to value: Value) {
        let slot = holder.template.variables.firstIndex { $0.name == name && $0.initial.type == value.scalarType }
        guard let slot, holder.variables[slot] != value else { return }
        world.journal?.note(.knob, name, at: world.now)
        world.animate { holder.variables.set(slot, to: value) }
    }

    private func drag(from: Point, to: Point, duration: Time, hold: Time, curve: Curve = .linear) {
        send(.down(from))
        continueStroke(Stroke(from: from, to: to, start: world.now, duration: duration, hold: hold, curve: curve))
    }

    func continueSqueeze(_ squeeze: Squeeze) {
        let end = squeeze.start + squeeze.duration
        let next = min(world.now + Timeline.tick, end)
        PinchRouter(world: world).move(squeeze.fingers(at: world.now), next: squeeze.fingers(at: next))
        guard world.now < end else { return world.state.agenda.add(.input(.endPinch), at: end + squeeze.hold) }
        world.state.agenda.add(.squeeze(squeeze), at: next)
    }

    func continueStroke(_ stroke: Stroke) {
        let elapsed = world.now - stroke.start
        let velocity = stroke.velocity(after: elapsed)
        guard elapsed < stroke.duration else {
            send(.move(stroke.to, velocity: stroke.hold == .zero ? velocity : .zero))
            return world.state.agenda.add(.input(.up(stroke.to)), at: world.now + stroke.hold)
        }
        send(.move(stroke.point(after: elapsed), velocity: velocity))
        world.state.agenda.add(.stroke(stroke), at: min(world.now + Stroke.interval, stroke.start + stroke.duration))
    }
}
