import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

extension Playground {
    package var cursor: CursorShape { canvasEditor.cursor ?? inputRouter.cursor }
    package func handle(_ input: WindowInput, clock: Double) -> NavigationRequest? {
        session.requestFrame()
        if case .move(let point) = input {
            if let pointer, let sceneViewport {
                inputRouter.pinchEmulator.moveCenter(
                    by: sceneViewport.scenePoint(point) - sceneViewport.scenePoint(pointer))
            }
            pointer = point
            pendingMove = point
            return nil
        }
        flushPendingMove(clock: clock)
        canvasEditor.finishNudge(before: input, clock: clock)
        switch input {
        case .down(let point, let isShifted):
            pointer = point
            // The controls of the last frame belong to the text before the entry's edit, so they must not edit it.
            let hasEdited = editController.submitEntry(clock: clock)
            guard !closePopovers(forPressAt: point) else { return nil }
            if hasEdited, case .edit(let editControl) = canvas?.hitTest(at: point).first {
                if case .type(let entry) = editControl.click { editController.beginEntryAfterNextFrame(entry) }
                return nil
            }
            editController.hasDragged = false
            // With Shift, a drag anywhere on the timeline sets the loop.
            pointerCapture = canvas?.hitTest(at: point).first { !isShifted || !$0.isOnTrack }.map {
                ($0, point, isShifted)
            }
            return pointerCapture.flatMap { press($0.control, at: point, clock: clock) }
        case .up(let point, let isTouch):
            inputRouter.releasePointer(at: isSceneCapturing ? sceneViewport?.scenePoint(point) : nil, clock: clock)
            if case .edit(let editControl) = pointerCapture?.control {
                editController.release(editControl, clock: clock)
            }
            if case .canvas = pointerCapture?.control { canvasEditor.release(clock: clock) }
            if case .divider = pointerCapture?.control { session.savePreferences() }
            if case .track = pointerCapture?.control, pointerCapture?.isShifted == true, live.timeline?.loop != nil {
                session.transport?.setPlaying(true, clock: clock)
            }
            pointerCapture = nil
            if isTouch { return handle(.leave, clock: clock) }
            pendingMove = point
        case .leave:
            pointer = nil
            if pointerCapture == nil { inputRouter.hover(at: nil, clock: clock) }
        case .wheel(let point, let notches): turnWheel(at: point, by: notches, clock: clock)
        case .rightClick(let point):
            guard pointerCapture == nil, let sceneViewport, case .scene = canvas?.hitTest(at: point).first else {
                break
            }
            inputRouter.rightClick(at: sceneViewport.scenePoint(point), clock: clock)
        case .key(let key): return press(key, clock: clock)
        case .composing(let text): inputRouter.keyHandler.composition = text
        case .fingers(let points): pinch(onScreenAt: points, clock: clock)
        case .modifiers(let modifiers):
            inputRouter.pinchEmulator.modifiers = modifiers
            editController.isLocal = modifiers.isAltDown
            canvasEditor.modifiers = modifiers
            // Alt takes effect in the middle of a drag too.
            if canvasEditor.isPressed { pendingMove = pointer }
            if case .edit = pointerCapture?.control { pendingMove = pointer }
        case .move: break
        }
        return nil
    }

    /// Handles a key press. For each of the key's names, the scene's handlers take priority over the shortcuts.
    private func press(_ key: Keystroke, clock: Double) -> NavigationRequest? {
        if case .edit = pointerCapture?.control {
            guard key.names.contains("escape") else { return nil }
            editController.discardDraft(clock: clock)
            pointerCapture = nil
            return nil
        }
        if editController.take(key, clock: clock) { return nil }
        if overlays.contains(.exportSheet) {
            let buttons = key.names.map(ExportSheet.buttons).first { !$0.isEmpty } ?? []
            for button in buttons where !key.isRepeated { press(button, clock: clock) }
            return nil
        }
        if !overlays.contains(.help), canvasEditor.press(key, clock: clock) { return nil }
        if !key.text.isEmpty { inputRouter.keyHandler.composition = "" }
        // A shortcut takes priority over the handlers for the names that follow its own.
        let shortcutIndex = key.names.firstIndex { Shortcut(key: $0) != nil }
        let sceneNames = key.names.prefix(shortcutIndex.map { $0 + 1 } ?? key.names.count)
        if !overlays.contains(.help), inputRouter.press(key, matching: sceneNames, clock: clock) { return nil }
        guard let shortcutIndex, let shortcut = Shortcut(key: key.names[shortcutIndex]) else { return nil }
        guard shortcut.repeats || !key.isRepeated else { return nil }
        return perform(shortcut, isShifted: key.isShiftDown, clock: clock)
    }

    /// Closes the popovers at a press outside them. Returns true if that is all that the press does.
    private func closePopovers(forPressAt point: Point) -> Bool {
        guard canvas?.popoverFrame?.contains(point) != true else { return false }
        let wasOpen = overlays.enabled.remove(.exportSheet) != nil || editController.menu.take() != nil
        switch canvas?.hitTest(at: point).first {
        // A swatch opens or closes the picker itself, and a knob lets one try the colour in another state.
        case .edit(let control) where control.opensPicker: break
        case .knob: break
        default: editController.picker.close()
        }
        return wasOpen
    }

    /// True while a press that started on the scene lasts.
    private var isSceneCapturing: Bool {
        if case .scene = pointerCapture?.control { true } else { false }
    }

    /// Handles two fingers on a touch screen. A pinch that did not start on the scene is ignored.
    private func pinch(onScreenAt points: [Point], clock: Double) {
        guard let sceneViewport, isSceneCapturing else { return }
        let hasEnded = inputRouter.moveFingers(to: points.map(sceneViewport.scenePoint), clock: clock)
        // The remaining finger is ignored until it lifts.
        if hasEnded { pointerCapture = nil }
    }

    private func press(_ control: Control, at point: Point, clock: Double) -> NavigationRequest? {
        inputRouter.interruptGestures(clock: clock)
        overlays.cursorHighlight = nil
        switch control {
        case .export(let button): press(button, clock: clock)
        case .menuItem(let index): editController.chooseMenuItem(at: index, clock: clock)
        case .section(let name): editController.toggledSections.formSymmetricDifference([name])
        case .serving(let button): press(button)
        case .shortcut(let shortcut): return perform(shortcut, isShifted: false, clock: clock)
        case .edit where editController.editSession.isShowingOriginal,
            .bar where editController.editSession.isShowingOriginal,
            .canvas where editController.editSession.isShowingOriginal,
            .pinKnob where editController.editSession.isShowingOriginal:
            // The pressed control belongs to the original that was shown for comparison, so only return to the edited
            // scene.
            editController.discardDraft(clock: clock)
            pointerCapture = nil
        case .edit(let editControl): editController.drag(editControl, from: point, to: point, clock: clock)
        case .bar(let bar): pointerCapture?.control = .edit(editController.select(bar, clock: clock) ?? EditControl())
        case .jump(let jump):
            session.transport?.setPlaying(false, clock: clock)
            session.transport?.seek(to: jump.time + Time.tick, clock: clock)
            if editController.inspector.selected != jump.identity {
                editController.select(layer: jump.identity, clock: clock)
            }
        case .pinKnob(let knob): editController.saveAsInitialValue(knob, clock: clock)
        case .disclosure(let name): editController.inspector.tree.toggle(name)
        case .plotLegend(let key): editController.inspector.plottedKey = key
        case .sourceLink(let location): openEditor(at: location)
        case .canvas(let control): canvasEditor.press(control, at: point, clock: clock)
        case .scene:
            if let sceneViewport { inputRouter.pressPointer(at: sceneViewport.scenePoint(point), clock: clock) }
        case .track, .overview:
            session.transport?.setPlaying(false, clock: clock)
            drag(to: point, clock: clock)
        case .knob(let knob): adjust(knob, at: point, clock: clock)
        case .layer(let identity):
            editController.select(layer: identity, clock: clock)
            if editController.inspector.selected != nil { overlays.enabled.insert(.inspector) }
        case .knobList, .layerList, .fieldList, .divider, .reference, .popover: break
        }
        return nil
    }

    func flushPendingMove(clock: Double) {
        guard let point = pendingMove else { return }
        pendingMove = nil
        guard pointerCapture == nil else { return drag(to: point, clock: clock) }
        guard let sceneViewport, case .scene = canvas?.hitTest(at: point).first else {
            return inputRouter.hover(at: nil, clock: clock)
        }
        inputRouter.hover(at: sceneViewport.scenePoint(point), clock: clock)
    }

    private func drag(to point: Point, clock: Double) {
        guard let pointerCapture, let timeline = live.timeline else { return }
        switch pointerCapture.control {
        case .scene:
            if let sceneViewport { inputRouter.dragPointer(to: sceneViewport.scenePoint(point), clock: clock) }
        case .canvas: canvasEditor.move(to: point, clock: clock)
        case .track(let scale), .overview(let scale):
            let from = scale.time(at: pointerCapture.start.x)
            let to = scale.time(at: point.x).clamped(timeline.start, timeline.end)
            if pointerCapture.isShifted {
                let first = from.clamped(timeline.start, timeline.end)
                session.transport?.setLoop(min(first, to)..<max(first, to))
            }
            session.transport?.seek(to: to, clock: clock)
            if case .overview = pointerCapture.control { editController.timelineView.center(on: to) }
        case .divider(let divider, let size): session.preferences.panelSizes[divider] = size(point).rounded()
        case .edit(let editControl):
            editController.drag(editControl, from: pointerCapture.start, to: point, clock: clock)
        case .reference(let offset, let secondsPerPoint):
            reference?.offset =
                offset + Time(seconds: ((point.x - pointerCapture.start.x) * secondsPerPoint).rounded(to: 0.001))
        case .knob(let knob) where knob.isSlider: adjust(knob, at: point, clock: clock)
        default: break
        }
    }

    /// Sets a knob's variable from the pointer's position.
    private func adjust(_ knob: KnobControl, at point: Point, clock: Double) {
        if let value = knob.value(point) { session.setKnob(knob.name, of: knob.ownerAddress, to: value, clock: clock) }
    }

    private func turnWheel(at point: Point, by notches: Point, clock: Double) {
        if overlays.contains(.help) { return chrome.helpSheet.scroll += notches.y * WindowInput.pointsPerNotch }
        for control in canvas?.hitTest(at: point) ?? [] {
            switch control {
            case .canvas: return canvasEditor.turnWheel(at: point, by: notches)
            case .scene where inputRouter.pinchEmulator.modifiers.isControlDown:
                guard let sceneViewport else { return }
                return inputRouter.zoom(at: sceneViewport.scenePoint(point), byNotches: notches.y, clock: clock)
            case .scene:
                guard let sceneViewport, inputRouter.acceptsPointer else { return }
                let distance = notches * WindowInput.pointsPerNotch
                return inputRouter.scroll(at: sceneViewport.scenePoint(point), by: distance, clock: clock)
            case .track(let scale):
                return editController.timelineView.zoomAndPan(by: notches, about: scale.time(at: point.x))
            case .popover: return editController.scrollPopover(by: notches.y * WindowInput.pointsPerNotch)
            case .knobList: return chrome.knobPanel.scroll += notches.y * WindowInput.pointsPerNotch
            case .layerList: return editController.inspector.tree.scroll += notches.y * WindowInput.pointsPerNotch
            case .fieldList: return editController.inspector.properties.scroll += notches.y * WindowInput.pointsPerNotch
            default: continue
            }
        }
    }
}

extension Playground.Control {
    /// True for controls that are drawn over the timeline's track.
    fileprivate var isOnTrack: Bool {
        switch self {
        case .bar, .jump, .reference: true
        default: false
        }
    }
}
