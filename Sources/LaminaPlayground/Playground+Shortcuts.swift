import LaminaEncoders
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaTimeline

extension Playground {
    /// The scene sizes that the size shortcut cycles through, from a small phone to a small tablet.
    private static let sizes: [Size] = [
        Size(375, 667), Size(390, 844), Size(412, 915), Size(440, 956), Size(744, 1133),
    ]
    private static let textScales: [String] = ["1", "1.25", "1.5", "2", "3"]
    private static let overlaysByShortcut: [Shortcut: DebugOverlays.Kind] = [
        .inspect: .inspector, .onionSkin: .onionSkin, .trails: .trails, .damage: .damage, .frameTime: .frameTime,
        .speedPlot: .speedPlot, .help: .help,
    ]
    static let speedShortcuts: [Shortcut] = [.fullSpeed, .halfSpeed, .quarterSpeed, .tenthSpeed]

    /// Returns true if the shortcut's button is highlighted as active.
    func isOn(_ shortcut: Shortcut) -> Bool {
        switch shortcut {
        case .loop: live.timeline?.loop != nil
        case .appearance: live.settings.isDark
        case .size: live.settings.options.size != nil
        case .serve: remoteClients != nil
        case .export: overlays.contains(.exportSheet)
        case .skipIdle: skipsIdle
        case .compare: editController.editSession.isShowingOriginal
        case .overlay: reference?.isOverlaid == true
        default:
            Self.overlaysByShortcut[shortcut].map(overlays.contains)
                ?? (Self.speedShortcuts.firstIndex(of: shortcut).map {
                    Transport.speeds[$0] == session.transport?.speed
                }
                    == true)
        }
    }

    func perform(_ shortcut: Shortcut, isShifted: Bool, clock: Double) -> NavigationRequest? {
        switch shortcut {
        case .inspect, .onionSkin, .trails, .damage, .frameTime, .speedPlot, .help:
            overlays.enabled.formSymmetricDifference([Self.overlaysByShortcut[shortcut]].compactMap(\.self))
        case .bare: isBare.toggle()
        case .fit: canvasEditor.camera = CanvasCamera()
        case .serve: press(overlays.contains(.serving) ? .hide : remoteClients == nil ? .loopback : .show)
        case .restart: load(keeping: .nothing, clock: clock)
        case .appearance:
            live.settings.isDark.toggle()
            reload(clock: clock)
        case .size:
            let others = Self.sizes.drop { $0 != live.settings.options.size }.dropFirst()
            live.settings.options.size = live.settings.options.size == nil ? Self.sizes[0] : others.first
            reload(clock: clock)
        case .platform: chooseNext(.platform, titled: "Platform", clock: clock)
        case .model:
            live.settings.options.size = nil
            chooseNext(.model, titled: "Model", clock: clock)
        case .direction: chooseNext(.direction, titled: "Direction", clock: clock)
        case .textScale: chooseNext(.textScale, titled: "Text scale", clock: clock)
        case .reduceMotion: chooseNext(.reduceMotion, titled: "Reduced motion", clock: clock)
        case .edit: openEditor(at: currentLocation)
        case .undo, .redo:
            let isUndo = shortcut == .undo && !isShifted
            let isDone = editController.attempt(clock: clock) {
                if isUndo { try editController.editSession.undo() } else { try editController.editSession.redo() }
            }
            if isDone { session.notify(isUndo ? "Undone" : "Done again") }
        case .compare: editController.attempt(clock: clock) { try editController.editSession.toggleOriginal() }
        case .filter:
            editController.entry = TextEntry(name: TextEntry.filterName, text: editController.inspector.tree.filter)
        case .skipIdle:
            skipsIdle.toggle()
            session.notify(skipsIdle ? "Recordings leave out idle time" : "Recordings keep every wait")
        case .overlay:
            reference?.isOverlaid.toggle()
            if reference == nil {
                let sentences = ["There is no recording.", session.environment.referenceHint]
                session.notify(sentences.compactMap(\.self).joined(separator: " "))
            }
        case .back: return goBack(clock: clock)
        default:
            if let timeline = live.timeline {
                performTimelineShortcut(timeline, by: shortcut, isShifted: isShifted, clock: clock)
            }
        }
        return nil
    }

    private func chooseNext(_ key: SceneSettings.Key, titled title: String, clock: Double) {
        let choices = key == .textScale ? Self.textScales : key.choices
        let current = live.settings.options.settings[key] ?? live.simulation?.scene.settings[key]
        // A scene need not have a model, so after the last one it gets its own size back.
        let isPastEnd = key == .model && live.settings.options.settings[key] == choices.last
        let next = isPastEnd ? nil : choices.drop { $0 != current }.dropFirst().first ?? choices[0]
        live.settings.options.settings[key] = next
        reload(clock: clock)
        session.notify("\(title): \(next ?? "the scene's own")")
    }

    private func goBack(clock: Double) -> NavigationRequest? {
        if overlays.enabled.remove(.help) ?? overlays.enabled.remove(.serving) != nil
            || overlays.cursorHighlight.take() != nil
        {
            return nil
        }
        guard editController.inspector.selected == nil, editController.selectedTiming == nil,
            !overlays.contains(.inspector)
        else {
            editController.select(layer: nil, clock: clock)
            overlays.enabled.remove(.inspector)
            return nil
        }
        // A runtime error can be dismissed, but an error in the source cannot.
        guard session.error == nil || live.error != nil else {
            session.error = nil
            return nil
        }
        return .back
    }

    private func performTimelineShortcut(_ timeline: Timeline, by shortcut: Shortcut, isShifted: Bool, clock: Double) {
        session.transport?.advance(clock: clock)
        // End any gesture first: a finger cannot stay down while the playhead moves.
        if !Self.speedShortcuts.contains(shortcut) { inputRouter.interruptGestures(clock: clock) }
        if case .scene = pointerCapture?.control, !Self.speedShortcuts.contains(shortcut) {
            timeline.send(.cancel)
            pointerCapture = nil
        }
        switch shortcut {
        case .play:
            let isPlaying = session.transport?.isPlaying == true
            session.transport?.setPlaying(!isPlaying, clock: clock)
        case .stepBack, .stepForward:
            session.transport?.step(frames: (shortcut == .stepForward ? 1 : -1) * (isShifted ? 10 : 1), clock: clock)
        case .toStart: session.transport?.seek(to: timeline.loop?.lowerBound ?? timeline.start, clock: clock)
        case .toEnd:
            session.transport?.setLoop(nil)
            session.transport?.seek(to: timeline.end, clock: clock)
        case .fullSpeed, .halfSpeed, .quarterSpeed, .tenthSpeed:
            session.transport?.setSpeed(
                Transport.speeds[Self.speedShortcuts.firstIndex(of: shortcut) ?? 0], clock: clock)
        case .loop where timeline.loop != nil: session.transport?.setLoop(nil)
        case .loop:
            guard session.transport?.loopLastInteraction(clock: clock) == true, let loop = timeline.loop else {
                return session.notify("Nothing has moved yet. Shift-drag on the timeline to loop any range.")
            }
            editController.timelineView.zoomToFit(loop)
        case .loopFrom:
            let end = timeline.loop?.upperBound ?? timeline.end
            session.transport?.setLoop(timeline.now..<(end > timeline.now ? end : timeline.now + Time(seconds: 1)))
        case .loopTo:
            session.transport?.setLoop(min(timeline.loop?.lowerBound ?? timeline.start, timeline.now)..<timeline.now)
        case .zoomIn, .zoomOut:
            editController.timelineView.zoomAndPan(by: Point(0, shortcut == .zoomIn ? -3 : 3), about: timeline.now)
        case .writeScript: recorder.writeScript(of: timeline)
        case .png:
            session.exportQueue.writePNG(
                of: timeline.makeConfiguration(from: timeline.now, to: timeline.now),
                to: session.exportQueue.reservePath(beside: live.settings.path, suffix: ".png"))
        case .export: overlays.enabled.insert(.exportSheet)
        default: break
        }
    }

    /// The location to open in the editor: that of the error, the selected timing or the inspected layer, in that
    /// order, or else the top of the scene file.
    private var currentLocation: Location {
        let entry = editController.inspector.inspectedEntry
        let layerLocation = entry.map { $0.layer?.location ?? $0.template.location }
        let top = Location(file: SourceFile(path: live.settings.path, contents: []))
        return [session.error?.location, editController.selectedTiming?.text.location, layerLocation].compactMap(
            \.self
        ).first {
            !$0.file.isBuiltIn
        }
            ?? top
    }

    func openEditor(at location: Location) {
        do {
            let isAtLine = try ExternalEditor.open(location) { [exportQueue = session.exportQueue] in
                exportQueue.post(ExportQueue.Notice(text: $0, isFailure: true))
            }
            if !isAtLine { session.notify("Opening the desktop's editor. The place is \(location.brief)") }
        } catch {
            session.notify(error.message, isFailure: true)
        }
    }
}
