import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// Lays the panel, the timeline and the cards out around the scene.
final class Interface {
    /// What else the playground holds while a frame is drawn.
    struct Moment {
        var isHeld: Bool = false
        /// The buttons that are lit.
        var lit: Set<Shortcut> = []
        var audience: Audience?
    }

    /// With less room than this, the panel shows only what has been chosen.
    private static let leastTreeHeight: Double = 90

    var isBare: Bool = false
    var reference: Reference?
    var timelineHeight: Double = 0
    var knobPanel: KnobPanel = KnobPanel()
    private let show: Show
    private let editing: Editing
    private let aids: Aids
    private let jumpScan: JumpScan = JumpScan()
    private var moment: Moment = Moment()

    init(of show: Show, editing: Editing, aids: Aids) {
        self.show = show
        self.editing = editing
        self.aids = aids
    }

    func layout(in size: Size) -> Layout {
        var layout = Layout(size: size, isBare: isBare, timelineHeight: timelineHeight)
        if let reference, !reference.liesOverScene { layout.makeRoom(for: reference, beside: show.sceneSize) }
        return layout
    }

    /// `drawOverScene` comes under the timeline and the cards.
    func draw(_ moment: Moment, on canvas: PanelCanvas, layout: Layout, fitting: Fitting, drawOverScene: () -> Void) {
        self.moment = moment
        // An audience that is kept would keep its port.
        defer { self.moment = Moment() }
        let radius = isBare ? 0.0 : 10
        canvas.backdrop(
            layout.window.grown(by: 2), Theme.backdrop, holes: [fitting.frame], radius: radius)
        if !isBare { canvas.box(fitting.frame.grown(by: 1), radius: radius + 1, nil, border: Theme.line) }
        canvas.place(.scene, in: fitting.frame)
        if let timeline = show.live.timeline {
            editing.timelineView.follow(timeline, isHeld: moment.isHeld && !timeline.isPressed)
            let needsLayers =
                layout.panel != nil || aids.contains(.inspector) || editing.inspector.chosen != nil
                || aids.cursorMark != nil
            editing.inspector.look(at: timeline.simulation, isNeeded: needsLayers)
            editing.followTuning(on: timeline, isHeld: moment.isHeld)
            if layout.timeline != nil, editing.workbench.draft == nil {
                jumpScan.advance(on: timeline, through: editing.timelineView.range, instants: 4)
                if !jumpScan.isComplete { show.requestFrame() }
            }
            if let reference {
                let picture = reference.picture(at: timeline.now)
                canvas.picture(
                    picture, in: layout.reference ?? fitting.frame, radius: radius,
                    opacity: reference.liesOverScene ? 0.5 : 1)
            }
            editing.inspector.point(
                at: aids.contains(.inspector)
                    ? canvas.pointer.flatMap { fitting.frame.contains($0) ? fitting.scenePoint($0) : nil } : nil)
            if aids.contains(.trails) || (layout.panel != nil && editing.inspector.subject != nil) {
                aids.trace.follow(
                    editing.inspector.subject, on: timeline,
                    through: timeline.loop.map { $0.lowerBound...$0.upperBound } ?? editing.timelineView.range)
                if !aids.trace.isComplete { show.requestFrame() }
            }
        }
        if let panel = layout.panel { drawPanel(on: canvas, in: panel) }
        canvas.clipped(to: layout.stage) { drawOverScene() }
        if let area = layout.timeline { drawTimeline(on: canvas, in: area) }
        if let error = show.error {
            canvas.errorCard(
                error, others: show.otherErrorCount, around: fitting.frame, radius: radius, in: layout.stage)
        }
        if let notice = show.notice?.notice, !isBare {
            let center = Point(layout.stage.center.x, 34)
            canvas.pill(
                notice.text, centeredAt: center, within: layout.stage, color: notice.isFailure ? Theme.red : Theme.text)
        }
        if editing.workbench.isFlipped {
            let center = Point(layout.stage.center.x, layout.stage.maximum.y - 34)
            canvas.pill("As it was   C", centeredAt: center, within: layout.stage, fill: Theme.loop, color: Theme.well)
        }
        if let audience = moment.audience, aids.contains(.serving) {
            ServingCard(of: audience).draw(on: canvas, in: layout.stage)
        }
        if let (text, area) = canvas.tip {
            canvas.pill(text, centeredAt: area.center + Point(0, 34), within: layout.window)
        }
        if aids.contains(.help) { canvas.drawHelp(in: layout.window) }
    }

    /// `face` is an icon's name, or with `isText` a label.
    private func button(
        _ shortcut: Shortcut, _ face: String, isText: Bool = false, in frame: Rect, on canvas: PanelCanvas,
        tint: Color = Theme.accent
    ) {
        let isHovered = canvas.place(.shortcut(shortcut), in: frame)
        let isOn = moment.lit.contains(shortcut)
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

    private func drawPanel(on canvas: PanelCanvas, in frame: Rect) {
        canvas.box(frame, Theme.panel)
        canvas.box(Rect(frame.minimum.x, 0, 1, frame.size.y), Theme.line)
        var rest = frame.inset(x: 14)
        _ = rest.takeTop(8)
        var header = rest.takeTop(28)
        let size = "\(show.sceneSize.x.formatted) × \(show.sceneSize.y.formatted)"
        canvas.text(size, in: header.takeRight(80), Theme.body, Theme.quiet, alignment: 1)
        canvas.text(show.name, in: header, Theme.title)
        var tools = rest.takeTop(38).inset(x: -4)
        let faces: [(Shortcut, String)] = [
            (.inspect, "ads_click"), (.onionSkin, "animation"), (.trails, "gesture"), (.damage, "grid_on"),
            (.frameTime, "speed"),
            (.appearance, "dark_mode"), (.size, "smartphone"), (.serve, "qr_code"), (.help, "help_outline"),
        ]
        for (shortcut, icon) in faces { button(shortcut, icon, in: tools.takeLeft(31), on: canvas) }
        guard let simulation = show.live.simulation else { return }
        // A height that does not follow the layer keeps the tree still under the pointer.
        var height =
            editing.tuning != nil ? TuningView.height : editing.inspector.subject != nil ? Inspector.detailHeight : 0
        if height > 0, rest.size.y - height < Self.leastTreeHeight { height = rest.size.y }
        let details = rest.takeBottom(height)
        drawDetails(of: simulation, on: canvas, in: details)
        guard rest.size.y >= Self.leastTreeHeight else { return }
        let knobs = Survey(simulation).knobs(with: editing.inspector.layers)
        let wanted = knobPanel.room(for: knobs, picker: editing.picker, isLooping: show.live.timeline?.loop != nil)
        let room = min(wanted + 6, (rest.size.y * 0.72 - 62).rounded())
        if room >= 28 {
            canvas.heading("STATE", in: rest.takeTop(30))
            knobPanel.draw(
                knobs, picker: editing.picker, isDark: show.live.settings.isDark, on: canvas, in: rest.takeTop(room))
        }
        editing.inspector.drawTree(on: canvas, in: rest, entry: editing.entry)
    }

    private func drawDetails(of simulation: Simulation, on canvas: PanelCanvas, in frame: Rect) {
        let history = editing.workbench.history
        let isFlipped = editing.workbench.isFlipped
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
            if let tuning = editing.tuning {
                let other = isFlipped ? editing.tunedTiming ?? tuning.before : tuning.before
                TuningView(tuning: tuning, entry: editing.entry, other: other, isFlipped: isFlipped)
                    .draw(on: canvas, in: frame, now: simulation.now, buttons: buttons)
            } else {
                let context = FieldList.Context(
                    entry: editing.entry, picker: editing.picker, isDark: show.live.settings.isDark)
                let plot = Plot(aids.trace, showsSpeed: aids.contains(.speedPlot))
                editing.inspector.drawDetails(
                    on: canvas, in: frame, of: simulation, plot: plot, context: context, buttons: buttons)
            }
        }
    }

    private func drawTimeline(on canvas: PanelCanvas, in frame: Rect) {
        canvas.box(frame, Theme.panel)
        canvas.box(Rect(0, frame.minimum.y, frame.size.x, 1), Theme.line)
        let isHovered = canvas.place(
            .divider(windowBottom: frame.maximum.y), in: Rect(0, frame.minimum.y - 4, frame.size.x, 10))
        canvas.box(
            Rect(frame.center.x - 18, frame.minimum.y + 3, 36, 3), radius: 1.5, isHovered ? Theme.accent : Theme.raised)
        var rest = frame.inset(x: 12)
        var bar = rest.takeTop(42)
        guard let transport = show.transport else { return }
        let faces: [(Shortcut, String)] = [
            (.restart, "replay"), (.stepBack, "skip_previous"), (.play, transport.isPlaying ? "pause" : "play_arrow"),
            (.stepOn, "skip_next"),
        ]
        for (shortcut, icon) in faces { button(shortcut, icon, in: bar.takeLeft(32), on: canvas) }
        button(.loop, "repeat", in: bar.takeLeft(32), on: canvas, tint: Theme.loop)
        _ = bar.takeLeft(12)
        for (shortcut, label) in zip(Playground.speedShortcuts, ["1×", "½", "¼", "⅒"]) where bar.size.x > 130 {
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
        editing.timelineView.draw(
            timeline, tuning: editing.tuning, jumps: jumpScan.jumps, reference: reference, on: canvas, in: rest)
    }
}
