import LaminaExport
import LaminaGraphics
import LaminaRuntime
import LaminaScene

extension Playground {
    /// From a small phone to a small tablet.
    private static let sizes: [Size] = [
        Size(375, 667), Size(390, 844), Size(412, 915), Size(440, 956), Size(744, 1133),
    ]
    private static let aidsByShortcut: [Shortcut: Aids.Aid] = [
        .inspect: .inspector, .onionSkin: .onionSkin, .trails: .trails, .damage: .damage, .frameTime: .frameTime,
        .speedPlot: .speedPlot, .help: .help,
    ]
    static let speedShortcuts: [Shortcut] = [.fullSpeed, .halfSpeed, .quarterSpeed, .tenthSpeed]

    /// Whether its button is lit.
    func isOn(_ shortcut: Shortcut) -> Bool {
        switch shortcut {
        case .loop: live.timeline?.loop != nil
        case .appearance: live.settings.isDark
        case .size: live.settings.options.size != nil
        case .record: recordingPath != nil
        case .serve: audience != nil
        case .skipIdle: skipsIdle
        case .compare: editing.workbench.isFlipped
        case .overlay: reference?.liesOverScene == true
        default:
            Self.aidsByShortcut[shortcut].map(aids.contains)
                ?? (Self.speedShortcuts.firstIndex(of: shortcut).map { Transport.speeds[$0] == show.transport?.speed }
                    == true)
        }
    }

    func perform(_ shortcut: Shortcut, isShifted: Bool, clock: Double) -> Departure? {
        switch shortcut {
        case .inspect, .onionSkin, .trails, .damage, .frameTime, .speedPlot, .help:
            aids.shown.formSymmetricDifference([Self.aidsByShortcut[shortcut]].compactMap(\.self))
        case .bare: isBare.toggle()
        case .serve: press(aids.contains(.serving) ? .hide : audience == nil ? .loopback : .show)
        case .restart: load(keeping: .nothing, clock: clock)
        case .appearance:
            live.settings.isDark.toggle()
            reload(clock: clock)
        case .size:
            let others = Self.sizes.drop { $0 != live.settings.options.size }.dropFirst()
            live.settings.options.size = live.settings.options.size == nil ? Self.sizes[0] : others.first
            reload(clock: clock)
        case .edit: openEditor(at: placeInHand)
        case .undo, .redo:
            let isUndo = shortcut == .undo && !isShifted
            let isDone = editing.attempt(clock: clock) {
                if isUndo { try editing.workbench.undo() } else { try editing.workbench.redo() }
            }
            if isDone { show.tell(isUndo ? "Undone" : "Done again") }
        case .compare: editing.attempt(clock: clock) { try editing.workbench.flip() }
        case .filter: editing.entry = TextEntry(name: TextEntry.filterName, text: editing.inspector.tree.filter)
        case .skipIdle:
            skipsIdle.toggle()
            show.tell(skipsIdle ? "Recordings leave out idle time" : "Recordings keep every wait")
        case .overlay:
            reference?.liesOverScene.toggle()
            if reference == nil { show.tell("There is no recording. Start with --beside FILE.") }
        case .back: return goBack(clock: clock)
        default: if let timeline = live.timeline { control(timeline, by: shortcut, isShifted: isShifted, clock: clock) }
        }
        return nil
    }

    private func goBack(clock: Double) -> Departure? {
        if aids.shown.remove(.help) ?? aids.shown.remove(.serving) != nil || aids.cursorMark.take() != nil {
            return nil
        }
        guard editing.inspector.chosen == nil, editing.tuning == nil, !aids.contains(.inspector) else {
            editing.choose(layer: nil, clock: clock)
            aids.shown.remove(.inspector)
            return nil
        }
        // A fault at run time is over once it has been read. One in the file is not.
        guard show.error == nil || live.error != nil else {
            show.error = nil
            return nil
        }
        return .back
    }

    private func control(_ timeline: Timeline, by shortcut: Shortcut, isShifted: Bool, clock: Double) {
        show.transport?.advance(clock: clock)
        // A finger cannot stay down while the time is moved under it.
        if !Self.speedShortcuts.contains(shortcut) {
            audience?.letGo(on: timeline)
            pinching.end(clock: clock)
        }
        if case .scene = grip?.control, !Self.speedShortcuts.contains(shortcut) {
            timeline.send(.cancel)
            grip = nil
        }
        switch shortcut {
        case .play:
            let isPlaying = show.transport?.isPlaying == true
            show.transport?.setPlaying(!isPlaying, clock: clock)
        case .stepBack, .stepOn:
            show.transport?.step(frames: (shortcut == .stepOn ? 1 : -1) * (isShifted ? 10 : 1), clock: clock)
        case .toStart: show.transport?.seek(to: timeline.loop?.lowerBound ?? timeline.start, clock: clock)
        case .toEnd:
            show.transport?.setLoop(nil)
            show.transport?.seek(to: timeline.end, clock: clock)
        case .fullSpeed, .halfSpeed, .quarterSpeed, .tenthSpeed:
            show.transport?.setSpeed(Transport.speeds[Self.speedShortcuts.firstIndex(of: shortcut) ?? 0], clock: clock)
        case .loop where timeline.loop != nil: show.transport?.setLoop(nil)
        case .loop:
            guard show.transport?.loopLastDeed(clock: clock) == true, let loop = timeline.loop else {
                return show.tell("Nothing has moved yet. Shift-drag on the timeline to loop any range.")
            }
            editing.timelineView.show(loop)
        case .loopFrom:
            let end = timeline.loop?.upperBound ?? timeline.end
            show.transport?.setLoop(timeline.now..<(end > timeline.now ? end : timeline.now + Time(seconds: 1)))
        case .loopTo:
            show.transport?.setLoop(min(timeline.loop?.lowerBound ?? timeline.start, timeline.now)..<timeline.now)
        case .zoomIn, .zoomOut:
            editing.timelineView.turn(by: Point(0, shortcut == .zoomIn ? -3 : 3), about: timeline.now)
        case .record:
            recorder.write(
                timeline, to: show.studio.freePath(beside: live.settings.path, suffix: ".script.yaml"),
                isAnnounced: true)
        case .png:
            show.studio.writePNG(
                of: timeline.take(from: timeline.now, to: timeline.now),
                to: show.studio.freePath(beside: live.settings.path, suffix: ".png"))
        case .gif:
            let recent = max(timeline.now - Time(seconds: 3), timeline.start)..<timeline.now
            let range = timeline.loop ?? show.transport?.lastDeed(upTo: timeline.now)?.range ?? recent
            let path = show.studio.freePath(beside: live.settings.path, suffix: ".gif")
            show.tell("Writing \(path)…")
            show.studio.writeGIF(
                of: timeline.take(from: range.lowerBound, to: range.upperBound), range: range, to: path)
        default: break
        }
    }

    /// The error's line if there is one, else the timing's or the layer's, else the scene's first.
    private var placeInHand: Location {
        let layer = live.simulation.map(Survey.init)?.layers.first { $0.identity == editing.inspector.subject }
        let top = Location(file: SourceFile(path: live.settings.path, contents: []))
        return [show.error?.location, editing.tuning?.text.location, layer?.location].compactMap(\.self).first {
            !$0.file.isBuiltIn
        }
            ?? top
    }

    func openEditor(at location: Location) {
        do {
            try Editor.open(location) {
                [studio = show.studio] in
                studio.post(Studio.Notice(text: $0, isFailure: true))
            }
        } catch {
            show.tell(error.message, isFailure: true)
        }
    }
}
