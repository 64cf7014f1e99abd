import LaminaGraphics
import LaminaRuntime
import LaminaScene

extension Playground {
    /// With less room than this, the panel shows only what has been chosen.
    private static let leastTreeHeight: Double = 90
    func drawInterface(on canvas: Canvas<Control>, layout: Layout, fitting: Fitting, damage: [PixelRect]) {
        let radius = isBare ? 0.0 : 10
        canvas.backdrop(
            layout.window.grown(by: 2), Theme.backdrop, holes: [fitting.frame], radius: radius)
        if !isBare { canvas.box(fitting.frame.grown(by: 1), radius: radius + 1, nil, border: Theme.line) }
        canvas.place(.scene, in: fitting.frame)
        if let timeline = live.timeline {
            timelineView.follow(timeline, isHeld: grip != nil && !timeline.isPressed)
            let needsLayers =
                layout.panel != nil || aids.contains(.inspector) || inspector.chosen != nil || cursorMark != nil
            inspector.look(at: timeline.simulation, isNeeded: needsLayers)
            if tuning?.follow(timeline, isHeld: grip != nil) == false { tuning = nil }
            if !workbench.isFlipped { tunedTiming = tuning?.timing }
            if layout.timeline != nil, workbench.draft == nil {
                jumpScan.advance(on: timeline, through: timelineView.range, instants: 4)
                if !jumpScan.isComplete { requestFrame() }
            }
            if let reference {
                let picture = reference.picture(at: timeline.now)
                canvas.picture(
                    picture, in: layout.reference ?? fitting.frame, radius: radius,
                    opacity: reference.liesOverScene ? 0.5 : 1)
            }
            inspector.point(
                at: aids.contains(.inspector)
                    ? canvas.pointer.flatMap { fitting.frame.contains($0) ? fitting.scenePoint($0) : nil } : nil)
            if aids.contains(.trails) || (layout.panel != nil && inspector.subject != nil) {
                trace.follow(
                    inspector.subject, on: timeline,
                    through: timeline.loop.map { $0.lowerBound...$0.upperBound } ?? timelineView.range)
                if !trace.isComplete { requestFrame() }
            }
        }
        if let panel = layout.panel { drawPanel(on: canvas, in: panel) }
        canvas.clipped(to: layout.stage) { drawAids(on: canvas, fitting: fitting, in: layout.stage, damage: damage) }
        if let area = layout.timeline { drawTimeline(on: canvas, in: area) }
        if let error {
            let others = live.diagnostics.count { $0.severity == .error } - 1
            canvas.errorCard(error, others: others, around: fitting.frame, radius: radius, in: layout.stage)
        }
        if let notice = notice?.notice, !isBare {
            let center = Point(layout.stage.center.x, 34)
            canvas.pill(
                notice.text, centeredAt: center, within: layout.stage, color: notice.isFailure ? Theme.red : Theme.text)
        }
        if workbench.isFlipped {
            let center = Point(layout.stage.center.x, layout.stage.maximum.y - 34)
            canvas.pill("As it was   C", centeredAt: center, within: layout.stage, fill: Theme.loop, color: Theme.well)
        }
        if let audience, aids.contains(.serving) { ServingCard(of: audience).draw(on: canvas, in: layout.stage) }
        if let (text, area) = canvas.tip {
            canvas.pill(text, centeredAt: area.center + Point(0, 34), within: layout.window)
        }
        if aids.contains(.help) { drawHelp(on: canvas, in: layout.window) }
    }

    /// `face` is an icon's name, or with `isText` a label.
    private func button(
        _ shortcut: Shortcut, _ face: String, isText: Bool = false, in frame: Rect, on canvas: Canvas<Control>,
        tint: Color = Theme.accent
    ) {
        let isHovered = canvas.place(.shortcut(shortcut), in: frame)
        let isOn = isOn(shortcut)
        let shape = Rect(center: frame.center, size: Size(frame.size.x - 2, 28))
        if isOn || isHovered { canvas.box(shape, radius: 7, isOn ? tint.faded(to: 0.18) : Theme.line) }
        let color = isOn ? tint : isHovered || shortcut == .play ? Theme.text : Theme.quiet
        if isText {
            canvas.text(face, in: frame, Theme.strong, color, alignment: 0.5)
        } else {
            canvas.icon(face, at: frame.center, size: shortcut == .play ? 24 : 18, color)
        }
        if isHovered { canvas.tip = ("\(shortcut.row.summary)   \(shortcut.keyLabel)", frame) }
    }

    private func drawPanel(on canvas: Canvas<Control>, in frame: Rect) {
        canvas.box(frame, Theme.panel)
        canvas.box(Rect(frame.minimum.x, 0, 1, frame.size.y), Theme.line)
        var rest = frame.inset(x: 14)
        _ = rest.takeTop(8)
        var header = rest.takeTop(28)
        let size = "\(sceneSize.x.formatted) × \(sceneSize.y.formatted)"
        canvas.text(size, in: header.takeRight(80), Theme.body, Theme.quiet, alignment: 1)
        canvas.text(name, in: header, Theme.title)
        var tools = rest.takeTop(38).inset(x: -4)
        let faces: [(Shortcut, String)] = [
            (.inspect, "ads_click"), (.onionSkin, "animation"), (.trails, "gesture"), (.damage, "grid_on"),
            (.frameTime, "speed"),
            (.appearance, "dark_mode"), (.size, "smartphone"), (.serve, "qr_code"), (.help, "help_outline"),
        ]
        for (shortcut, icon) in faces { button(shortcut, icon, in: tools.takeLeft(31), on: canvas) }
        guard let simulation = live.simulation else { return }
        // A height that does not follow the layer keeps the tree still under the pointer.
        var height = tuning != nil ? TuningView.height : inspector.subject != nil ? Inspector.detailHeight : 0
        if height > 0, rest.size.y - height < Self.leastTreeHeight { height = rest.size.y }
        let details = rest.takeBottom(height)
        drawDetails(of: simulation, on: canvas, in: details)
        guard rest.size.y >= Self.leastTreeHeight else { return }
        let knobs = Survey(simulation).knobs(with: inspector.layers)
        let wanted = knobPanel.room(for: knobs, picker: picker, isLooping: live.timeline?.loop != nil)
        let room = min(wanted + 6, (rest.size.y * 0.72 - 62).rounded())
        if room >= 28 {
            canvas.heading("STATE", in: rest.takeTop(30))
            knobPanel.draw(knobs, picker: picker, isDark: live.settings.isDark, on: canvas, in: rest.takeTop(room))
        }
        inspector.drawTree(on: canvas, in: rest, entry: entry)
    }

    private func drawDetails(of simulation: Simulation, on canvas: PanelCanvas, in frame: Rect) {
        let history = workbench.history
        let isFlipped = workbench.isFlipped
        func buttons(in frame: Rect) {
            var row = frame
            let faces: [(Shortcut, String, Bool)] = [
                (.compare, "compare", history.hasChangedSinceMark), (.undo, "undo", history.canUndo),
                (.redo, "redo", history.canRedo),
            ]
            for (shortcut, icon, isEnabled) in faces {
                canvas.iconButton(
                    .shortcut(shortcut), icon, in: row.takeLeft(26),
                    tip: "\(shortcut.row.summary)   \(shortcut.keyLabel)",
                    isOn: shortcut == .compare && isFlipped, isEnabled: isEnabled)
            }
        }
        canvas.clipped(to: frame.inset(x: -14)) {
            if let tuning {
                let other = isFlipped ? tunedTiming ?? tuning.before : tuning.before
                TuningView(tuning: tuning, entry: entry, other: other, isFlipped: isFlipped)
                    .draw(on: canvas, in: frame, now: simulation.now, buttons: buttons)
            } else {
                let context = FieldList.Context(entry: entry, picker: picker, isDark: live.settings.isDark)
                let plot = Plot(trace, showsSpeed: aids.contains(.speedPlot))
                inspector.drawDetails(
                    on: canvas, in: frame, of: simulation, plot: plot, context: context, buttons: buttons)
            }
        }
    }

    private func drawTimeline(on canvas: Canvas<Control>, in frame: Rect) {
        canvas.box(frame, Theme.panel)
        canvas.box(Rect(0, frame.minimum.y, frame.size.x, 1), Theme.line)
        let isHovered = canvas.place(
            .divider(windowBottom: frame.maximum.y), in: Rect(0, frame.minimum.y - 4, frame.size.x, 10))
        canvas.box(
            Rect(frame.center.x - 18, frame.minimum.y + 3, 36, 3), radius: 1.5, isHovered ? Theme.accent : Theme.raised)
        var rest = frame.inset(x: 12)
        var bar = rest.takeTop(42)
        guard let transport else { return }
        let faces: [(Shortcut, String)] = [
            (.restart, "replay"), (.stepBack, "skip_previous"), (.play, transport.isPlaying ? "pause" : "play_arrow"),
            (.stepOn, "skip_next"),
        ]
        for (shortcut, icon) in faces { button(shortcut, icon, in: bar.takeLeft(32), on: canvas) }
        button(.loop, "repeat", in: bar.takeLeft(32), on: canvas, tint: Theme.loop)
        _ = bar.takeLeft(12)
        for (shortcut, label) in zip(Self.speedShortcuts, ["1×", "½", "¼", "⅒"]) where bar.size.x > 130 {
            button(shortcut, label, isText: true, in: bar.takeLeft(30), on: canvas)
        }
        for (shortcut, icon) in [(Shortcut.png, "photo_camera"), (.gif, "gif_box"), (.record, "radio_button_checked")]
        where bar.size.x > 130 {
            button(shortcut, icon, in: bar.takeRight(32), on: canvas, tint: Theme.red)
        }
        if bar.size.x > 230 { button(.skipIdle, "content_cut", in: bar.takeRight(32), on: canvas) }
        if reference != nil, bar.size.x > 130 { button(.overlay, "layers", in: bar.takeRight(32), on: canvas) }
        _ = bar.takeLeft(16)
        let timeline = transport.timeline
        let used = canvas.text(timeline.now.clockText(decimals: 3), in: bar, Theme.title)
        _ = bar.takeLeft(used + 10)
        let isLive = transport.isPlaying && timeline.now >= timeline.end
        let status = timeline.loop.map {
            "loop of \((($0.upperBound - $0.lowerBound).seconds * 1000).formatted(decimals: 0)) ms"
        }
        canvas.text(
            status ?? (isLive ? "live" : "of \(timeline.end.clockText(decimals: 1))"), in: bar, Theme.body,
            status != nil ? Theme.loop : isLive ? Theme.green : Theme.quiet)
        _ = rest.takeBottom(6)
        timelineView.draw(timeline, tuning: tuning, jumps: jumpScan.jumps, reference: reference, on: canvas, in: rest)
    }

    private func drawHelp(on canvas: Canvas<Control>, in window: Rect) {
        canvas.box(window, Color(hex: 0, alpha: 0.6))
        canvas.place(.shortcut(.help), in: window)
        let rows = Shortcut.allCases.map { ($0.keyLabel, $0.row.summary) } + [("Ctrl Q", "Quit")]
        let columns = window.size.x < 620 ? 1 : 2
        let count = (rows.count + columns - 1) / columns
        let height = min(26, ((window.size.y - 110) / Double(count)).rounded(.down))
        var card = Rect(
            center: window.center.rounded(.down), size: Size(Double(columns) * 290 + 32, Double(count) * height + 92))
        canvas.box(card, radius: 14, Theme.panel, border: Theme.line, isRaised: true)
        card = card.inset(x: 20, y: 12)
        canvas.text("Keys", in: card.takeTop(36), Theme.title)
        canvas.text(
            "Shift-drag the timeline to loop. Ctrl reaches a key that the scene takes.", in: card.takeBottom(26),
            Theme.body, Theme.quiet)
        for (index, (key, summary)) in rows.enumerated() {
            var row = Rect(
                card.minimum.x + Double(index / count) * 290, card.minimum.y + Double(index % count) * height, 282,
                height)
            let cap = row.takeLeft(52).inset(y: height > 20 ? 3 : 1)
            canvas.box(cap, radius: 5, Theme.raised)
            canvas.text(key, in: cap, Theme.strong, alignment: 0.5)
            _ = row.takeLeft(10)
            canvas.text(summary, in: row, Theme.body, Theme.text.faded(to: 0.85))
        }
    }
}
