import LaminaGraphics
import LaminaRuntime
import LaminaScene

extension Playground {
    package func handle(_ input: WindowInput, clock: Double) -> Departure? {
        show.requestFrame()
        if case .move(let point) = input {
            if let pointer, let fitting { pinching.carry(by: fitting.scenePoint(point) - fitting.scenePoint(pointer)) }
            pointer = point
            waitingMove = point
            return nil
        }
        deliverMove(clock: clock)
        switch input {
        case .down(let point, let isShifted):
            pointer = point
            editing.submitEntry(clock: clock)
            editing.hasDragged = false
            // With Shift, a drag anywhere on the timeline sets the loop.
            grip = canvas?.controls(at: point).first { !isShifted || !$0.liesOnTrack }.map { ($0, point, isShifted) }
            return grip.flatMap { press($0.control, at: point, clock: clock) }
        case .up(let point, let isTouch):
            if case .scene = grip?.control, !pinching.isHeld { send(Input.up, at: point, clock: clock) }
            if pinching.isHeld { pinching.end(clock: clock) }
            if case .edit(let handle) = grip?.control { editing.release(handle, clock: clock) }
            if case .track = grip?.control, grip?.isShifted == true, live.timeline?.loop != nil {
                show.transport?.setPlaying(true, clock: clock)
            }
            grip = nil
            if isTouch { return handle(.leave, clock: clock) }
            waitingMove = point
        case .leave:
            pointer = nil
            if grip == nil { hover(.leave, clock: clock) }
        case .wheel(let point, let notches): turnWheel(at: point, by: notches, clock: clock)
        case .key(let key): return press(key, clock: clock)
        case .composing(let text): keys.composition = text
        case .fingers(let points): pinch(onScreenAt: points, clock: clock)
        case .modifiers(let modifiers): pinching.modifiers = modifiers
        case .move: break
        }
        return nil
    }

    /// The scene has the first claim on each of a key's names.
    private func press(_ key: Keystroke, clock: Double) -> Departure? {
        guard editing.entry == nil else {
            editing.type(key, clock: clock)
            return nil
        }
        if case .edit = grip?.control {
            guard key.names.contains("escape") else { return nil }
            editing.dropDraft(clock: clock)
            grip = nil
            return nil
        }
        if !key.text.isEmpty { keys.composition = "" }
        if !aids.contains(.help), keys.type(key, clock: clock) { return nil }
        for name in key.names {
            if !aids.contains(.help), keys.offer(name, of: key, clock: clock) { return nil }
            guard let shortcut = Shortcut(key: name) else { continue }
            return shortcut.repeats || !key.isRepeated ? perform(shortcut, isShifted: key.isShifted, clock: clock) : nil
        }
        return nil
    }

    private func send(_ input: (Point) -> Input, at point: Point, clock: Double) {
        guard let fitting, !aids.contains(.inspector) || live.timeline?.isPressed == true else { return }
        show.send(input(fitting.scenePoint(point)), clock: clock)
    }

    private func pinch(withMouseAt point: Point, clock: Double) {
        if let fitting { pinching.pinch(withMouseAt: fitting.scenePoint(point), clock: clock) }
    }

    /// A pinch that began elsewhere than on the scene is none.
    private func pinch(onScreenAt points: [Point], clock: Double) {
        guard let fitting, !aids.contains(.inspector), case .scene = grip?.control else { return }
        guard points.count < 2 else { return pinching.pinch(onScreenAt: points.map(fitting.scenePoint), clock: clock) }
        guard pinching.isHeld else { return }
        pinching.end(clock: clock)
        // The finger that stays does nothing more.
        grip = nil
    }

    func hover(_ input: Input, clock: Double) {
        guard show.transport?.isPlaying == true, let scene = live.timeline?.take.scene,
            scene.readsHover || scene.readsPointer,
            !aids.contains(.inspector), live.timeline?.isPressed == false
        else { return }
        show.send(input, clock: clock)
    }

    private func press(_ control: Control, at point: Point, clock: Double) -> Departure? {
        if let timeline = live.timeline { audience?.letGo(on: timeline) }
        aids.cursorMark = nil
        pinching.end(clock: clock)
        switch control {
        case .serving(let button): press(button)
        case .shortcut(let shortcut): return perform(shortcut, isShifted: false, clock: clock)
        case .edit where editing.workbench.isFlipped, .bar where editing.workbench.isFlipped,
            .keep where editing.workbench.isFlipped:
            // What was pressed belongs to the scene as it was.
            editing.dropDraft(clock: clock)
            grip = nil
        case .edit(let handle): editing.drag(handle, from: point, to: point, clock: clock)
        case .bar(let bar): grip?.control = .edit(editing.choose(bar, clock: clock) ?? Handle())
        case .jump(let jump):
            show.transport?.setPlaying(false, clock: clock)
            show.transport?.seek(to: jump.time + Timeline.tick, clock: clock)
            if editing.inspector.chosen != jump.identity { editing.choose(layer: jump.identity, clock: clock) }
        case .keep(let knob): editing.keep(knob, clock: clock)
        case .fold(let name): editing.inspector.tree.toggle(name)
        case .plotted(let key): editing.inspector.plottedKey = key
        case .line(let location): openEditor(at: location)
        case .scene where aids.contains(.inspector): editing.choose(layer: editing.inspector.pointedAt, clock: clock)
        case .scene:
            show.transport?.goLive(clock: clock)
            if pinching.modifiers.isAlternate {
                pinch(withMouseAt: point, clock: clock)
            } else {
                send(Input.down, at: point, clock: clock)
            }
        case .track, .overview:
            show.transport?.setPlaying(false, clock: clock)
            drag(to: point, clock: clock)
        case .knob(let knob): turn(knob, at: point, clock: clock)
        case .layer(let identity): editing.choose(layer: identity, clock: clock)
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
        case .scene where pinching.isHeld: pinch(withMouseAt: point, clock: clock)
        case .scene: send({ .move($0) }, at: point, clock: clock)
        case .track(let scale), .overview(let scale):
            let from = scale.time(at: grip.start.x)
            let to = scale.time(at: point.x).clamped(timeline.start, timeline.end)
            if grip.isShifted {
                let first = from.clamped(timeline.start, timeline.end)
                show.transport?.setLoop(min(first, to)..<max(first, to))
            }
            show.transport?.seek(to: to, clock: clock)
            if case .overview = grip.control { editing.timelineView.center(on: to) }
        case .divider(let bottom): interface.timelineHeight = bottom - point.y
        case .edit(let handle): editing.drag(handle, from: grip.start, to: point, clock: clock)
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
        if timeline.loop == nil { show.transport?.goLive(clock: clock) }
        timeline.set(knob.name, of: knob.holder, to: value)
    }

    private func turnWheel(at point: Point, by notches: Point, clock: Double) {
        for control in canvas?.controls(at: point) ?? [] {
            switch control {
            case .scene where pinching.modifiers.isControlled:
                guard let fitting, !aids.contains(.inspector) else { return }
                return pinching.zoom(at: fitting.scenePoint(point), by: notches.y, clock: clock)
            case .scene:
                // A wheel that is brushed while the past is on show must not cut off the future.
                guard show.transport?.replaysEdits == false, let timeline = live.timeline, timeline.now >= timeline.end
                else { return }
                return send({ .wheel($0, by: notches * WindowInput.pointsInNotch) }, at: point, clock: clock)
            case .track(let scale): return editing.timelineView.turn(by: notches, about: scale.time(at: point.x))
            case .knobList: return interface.knobPanel.scroll += notches.y * WindowInput.pointsInNotch
            case .layerList: return editing.inspector.tree.scroll += notches.y * WindowInput.pointsInNotch
            case .fieldList: return editing.inspector.fields.scroll += notches.y * WindowInput.pointsInNotch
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
