import LaminaGraphics
import LaminaRuntime
import LaminaScene

extension Playground {
    package func handle(_ input: WindowInput, clock: Double) -> Departure? {
        requestFrame()
        if case .move(let point) = input {
            carryFingers(from: pointer, to: point)
            pointer = point
            waitingMove = point
            return nil
        }
        deliverMove(clock: clock)
        switch input {
        case .down(let point, let isShifted):
            pointer = point
            submitEntry(clock: clock)
            hasDragged = false
            // With Shift, a drag anywhere on the timeline sets the loop.
            grip = canvas?.controls(at: point).first { !isShifted || !$0.liesOnTrack }.map { ($0, point, isShifted) }
            return grip.flatMap { press($0.control, at: point, clock: clock) }
        case .up(let point, let isTouch):
            if case .scene = grip?.control, pinching.held == nil { send(Input.up, at: point, clock: clock) }
            if pinching.held != nil { endPinch(clock: clock) }
            if case .edit(let handle) = grip?.control { release(handle, clock: clock) }
            if case .track = grip?.control, grip?.isShifted == true, live.timeline?.loop != nil {
                transport?.setPlaying(true, clock: clock)
            }
            grip = nil
            if isTouch { return handle(.leave, clock: clock) }
            waitingMove = point
        case .leave:
            pointer = nil
            if grip == nil { hover(.leave, clock: clock) }
        case .wheel(let point, let notches): turnWheel(at: point, by: notches, clock: clock)
        case .key(let key): return press(key, clock: clock)
        case .composing(let text): composition = text
        case .fingers(let points): pinch(onScreenAt: points, clock: clock)
        case .modifiers(let modifiers): pinching.modifiers = modifiers
        case .move: break
        }
        return nil
    }

    /// The scene has the first claim on each of a key's names.
    private func press(_ key: Keystroke, clock: Double) -> Departure? {
        guard entry == nil else {
            type(key, clock: clock)
            return nil
        }
        if case .edit = grip?.control {
            guard key.names.contains("escape") else { return nil }
            attempt(clock: clock) { workbench.dropDraft() }
            grip = nil
            return nil
        }
        if !key.text.isEmpty { composition = "" }
        if !aids.contains(.help), typeIntoScene(key, clock: clock) { return nil }
        for name in key.names {
            if !aids.contains(.help), offerToScene(name, of: key, clock: clock) { return nil }
            guard let shortcut = Shortcut(key: name) else { continue }
            return shortcut.repeats || !key.isRepeated ? perform(shortcut, isShifted: key.isShifted, clock: clock) : nil
        }
        return nil
    }

    private func send(_ input: (Point) -> Input, at point: Point, clock: Double) {
        guard let fitting, !aids.contains(.inspector) || live.timeline?.isPressed == true else { return }
        transport?.advance(clock: clock, isStirred: true)
        live.timeline?.send(input(fitting.scenePoint(point)))
    }

    func hover(_ input: Input, clock: Double) {
        guard transport?.isPlaying == true, let scene = live.timeline?.take.scene,
            scene.readsHover || scene.readsPointer,
            !aids.contains(.inspector), live.timeline?.isPressed == false
        else { return }
        transport?.advance(clock: clock, isStirred: true)
        live.timeline?.send(input)
    }

    private func press(_ control: Control, at point: Point, clock: Double) -> Departure? {
        if let timeline = live.timeline { audience?.letGo(on: timeline) }
        cursorMark = nil
        endPinch(clock: clock)
        switch control {
        case .serving(let button): press(button)
        case .shortcut(let shortcut): return perform(shortcut, isShifted: false, clock: clock)
        case .edit where workbench.isFlipped, .bar where workbench.isFlipped, .keep where workbench.isFlipped:
            // What was pressed belongs to the scene as it was.
            attempt(clock: clock) { workbench.dropDraft() }
            grip = nil
        case .edit(let handle): drag(handle, to: point, clock: clock)
        case .bar(let bar): grip?.control = .edit(choose(bar, clock: clock) ?? Handle())
        case .jump(let jump):
            transport?.setPlaying(false, clock: clock)
            transport?.seek(to: jump.time + Timeline.tick, clock: clock)
            if inspector.chosen != jump.identity { choose(layer: jump.identity, clock: clock) }
        case .keep(let knob): keep(knob, clock: clock)
        case .fold(let name): inspector.tree.toggle(name)
        case .plotted(let key): inspector.plottedKey = key
        case .line(let location): openEditor(at: location)
        case .scene where aids.contains(.inspector): choose(layer: inspector.pointedAt, clock: clock)
        case .scene:
            transport?.goLive(clock: clock)
            if pinching.modifiers.isAlternate {
                pinch(withMouseAt: point, clock: clock)
            } else {
                send(Input.down, at: point, clock: clock)
            }
        case .track, .overview:
            transport?.setPlaying(false, clock: clock)
            drag(to: point, clock: clock)
        case .knob(let knob): turn(knob, at: point, clock: clock)
        case .layer(let identity): choose(layer: identity, clock: clock)
        case .knobList, .layerList, .fieldList, .divider, .reference: break
        }
        return nil
    }

    func deliverMove(clock: Double) {
        guard let point = waitingMove else { return }
        waitingMove = nil
        guard grip == nil else { return drag(to: point, clock: clock) }
        guard let fitting, case .scene = canvas?.controls(at: point).first else { return hover(.leave, clock: clock) }
        hover(.move(fitting.scenePoint(point)), clock: clock)
    }

    private func drag(to point: Point, clock: Double) {
        guard let grip, let timeline = live.timeline else { return }
        switch grip.control {
        case .scene where pinching.held != nil: pinch(withMouseAt: point, clock: clock)
        case .scene: send({ .move($0) }, at: point, clock: clock)
        case .track(let scale), .overview(let scale):
            let from = scale.time(at: grip.start.x)
            let to = scale.time(at: point.x).clamped(timeline.start, timeline.end)
            if grip.isShifted {
                let first = from.clamped(timeline.start, timeline.end)
                transport?.setLoop(min(first, to)..<max(first, to))
            }
            transport?.seek(to: to, clock: clock)
            if case .overview = grip.control { timelineView.center(on: to) }
        case .divider(let bottom): timelineHeight = bottom - point.y
        case .edit(let handle): drag(handle, to: point, clock: clock)
        case .reference(let offset, let secondsInPoint):
            reference?.offset = offset + Time(seconds: ((point.x - grip.start.x) * secondsInPoint).rounded(to: 0.001))
        case .knob(let knob) where knob.isSlider: turn(knob, at: point, clock: clock)
        default: break
        }
    }

    /// In a loop a knob acts from before its start. Otherwise it is input like any other.
    private func turn(_ knob: KnobControl, at point: Point, clock: Double) {
        guard let value = knob.value(point), let timeline = live.timeline else { return }
        let survey = Survey(timeline.simulation)
        let knobs = survey.knobs(with: [knob.holder.flatMap(survey.layer(addressed:))].compactMap(\.self))
        guard
            knobs.contains(where: {
                $0.variable.name == knob.name && $0.holder?.address == knob.holder && $0.value != value
            })
        else { return }
        if timeline.loop == nil { transport?.goLive(clock: clock) }
        timeline.set(knob.name, of: knob.holder, to: value)
    }

    private func turnWheel(at point: Point, by notches: Point, clock: Double) {
        for control in canvas?.controls(at: point) ?? [] {
            switch control {
            case .scene where pinching.modifiers.isControlled:
                guard let fitting, !aids.contains(.inspector) else { return }
                return zoom(at: fitting.scenePoint(point), by: notches.y, clock: clock)
            case .scene:
                // A wheel that is brushed while the past is on show must not cut off the future.
                guard transport?.replaysEdits == false, let timeline = live.timeline, timeline.now >= timeline.end
                else { return }
                return send({ .wheel($0, by: notches * WindowInput.pointsInNotch) }, at: point, clock: clock)
            case .track(let scale): return timelineView.turn(by: notches, about: scale.time(at: point.x))
            case .knobList: return knobPanel.scroll += notches.y * WindowInput.pointsInNotch
            case .layerList: return inspector.tree.scroll += notches.y * WindowInput.pointsInNotch
            case .fieldList: return inspector.fields.scroll += notches.y * WindowInput.pointsInNotch
            default: continue
            }
        }
    }
}

extension Playground.Control {
    fileprivate var liesOnTrack: Bool {
        switch self {
        case .bar, .jump, .reference: true
        default: false
        }
    }
}
