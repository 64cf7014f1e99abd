import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Lays out and draws the UI around the scene: the side panel, the timeline and the cards.
final class ChromeView {
    /// The state of the playground that is needed only while a frame is drawn.
    struct FrameState {
        var isDragging: Bool = false
        /// The shortcuts whose buttons are highlighted.
        var activeShortcuts: Set<Shortcut> = []
        var remoteClients: RemoteClients?
    }

    /// If the layer tree would get less height than this, the panel shows only the selection's details.
    private static let minTreeHeight: Double = 90

    var isBare: Bool = false
    var reference: ReferenceVideo?
    var timelineHeight: Double = 0
    var knobPanel: KnobPanel = KnobPanel()
    private let session: PlaybackSession
    private let editController: EditController
    private let overlays: DebugOverlays
    private let jumpScan: JumpScan = JumpScan()
    private var frameState: FrameState = FrameState()

    init(of session: PlaybackSession, editController: EditController, overlays: DebugOverlays) {
        self.session = session
        self.editController = editController
        self.overlays = overlays
    }

    func layout(in size: Size) -> WindowLayout {
        var layout = WindowLayout(size: size, isBare: isBare, timelineHeight: timelineHeight)
        if let reference, !reference.isOverlaid { layout.makeRoom(for: reference, beside: session.sceneSize) }
        return layout
    }

    /// Draws the UI. Whatever `drawOverScene` draws lies above the scene but below the timeline and the cards.
    func draw(
        _ frameState: FrameState, on canvas: PanelCanvas, layout: WindowLayout, sceneViewport: SceneViewport,
        drawOverScene: () -> Void
    ) {
        self.frameState = frameState
        // Release the state afterwards: retaining `remoteClients` would keep the server's port open.
        defer { self.frameState = FrameState() }
        let radius = isBare ? 0.0 : 10
        canvas.backdrop(
            layout.window.grown(by: 2), Theme.backdrop, holes: [sceneViewport.frame], radius: radius)
        if !isBare { canvas.box(sceneViewport.frame.grown(by: 1), radius: radius + 1, nil, border: Theme.line) }
        canvas.addControl(.scene, in: sceneViewport.frame)
        if let timeline = session.live.timeline {
            editController.timelineView.followPlayhead(
                timeline, isDragging: frameState.isDragging && !timeline.isPressed)
            let needsLayers =
                layout.panel != nil || overlays.contains(.inspector) || editController.inspector.selected != nil
                || overlays.cursorHighlight != nil
            editController.inspector.captureLayers(at: timeline.simulation, isNeeded: needsLayers)
            editController.updateSelectedTiming(on: timeline, isDragging: frameState.isDragging)
            if layout.timeline != nil, editController.editSession.draft == nil {
                jumpScan.advance(on: timeline, through: editController.timelineView.range, instants: 4)
                if !jumpScan.isComplete { session.requestFrame() }
            }
            if let reference {
                let picture = reference.picture(at: timeline.now)
                canvas.picture(
                    picture, in: layout.reference ?? sceneViewport.frame, radius: radius,
                    opacity: reference.isOverlaid ? 0.5 : 1)
            }
            editController.inspector.point(
                at: overlays.contains(.inspector)
                    ? canvas.pointer.flatMap { sceneViewport.frame.contains($0) ? sceneViewport.scenePoint($0) : nil }
                    : nil)
            if overlays.contains(.trails) || (layout.panel != nil && editController.inspector.inspected != nil) {
                overlays.sampler.advance(
                    editController.inspector.inspected, on: timeline,
                    through: timeline.loop.map { $0.lowerBound...$0.upperBound } ?? editController.timelineView.range)
                if !overlays.sampler.isComplete { session.requestFrame() }
            }
        }
        if let panel = layout.panel { drawPanel(on: canvas, in: panel) }
        canvas.clipped(to: layout.contentArea) { drawOverScene() }
        if let area = layout.timeline { drawTimeline(on: canvas, in: area) }
        if let error = session.error {
            canvas.errorCard(
                error, otherErrorCount: session.otherErrorCount, around: sceneViewport.frame, radius: radius,
                in: layout.contentArea)
        }
        if let notice = session.notice?.notice, !isBare {
            let center = Point(layout.contentArea.center.x, 34)
            canvas.pill(
                notice.text, centeredAt: center, within: layout.contentArea,
                color: notice.isFailure ? Theme.red : Theme.text)
        }
        if editController.editSession.isShowingOriginal {
            let center = Point(layout.contentArea.center.x, layout.contentArea.maximum.y - 34)
            canvas.pill(
                "As it was   C", centeredAt: center, within: layout.contentArea, fill: Theme.loop, color: Theme.well)
        }
        if let remoteClients = frameState.remoteClients, overlays.contains(.serving) {
            ServingCard(of: remoteClients).draw(on: canvas, in: layout.contentArea)
        }
        if overlays.contains(.exportMenu) { ExportMenu.draw(on: canvas, in: layout.contentArea) }
        if let (text, area) = canvas.tooltip {
            canvas.pill(text, centeredAt: area.center + Point(0, 34), within: layout.window)
        }
        if overlays.contains(.help) { canvas.drawHelp(in: layout.window) }
    }

    /// Draws a shortcut's button. `content` is the name of an icon or, with `isText`, a label.
    private func button(
        _ shortcut: Shortcut, _ content: String, isText: Bool = false, in frame: Rect, on canvas: PanelCanvas,
        tint: Color = Theme.accent
    ) {
        let isHovered = canvas.addControl(.shortcut(shortcut), in: frame)
        let isOn = frameState.activeShortcuts.contains(shortcut)
        let shape = Rect(center: frame.center, size: Size(frame.size.x - 2, 28))
        if isOn || isHovered { canvas.box(shape, radius: 7, isOn ? tint.faded(to: 0.18) : Theme.line) }
        let color = isOn ? tint : isHovered || shortcut == .play ? Theme.text : Theme.secondaryText
        if isText {
            canvas.text(content, in: frame, Theme.strong, color, alignment: 0.5)
        } else {
            canvas.icon(content, at: frame.center, size: shortcut == .play ? 24 : 18, color)
        }
        if isHovered { canvas.tooltip = ("\(shortcut.helpEntry.summary)   \(shortcut.keyLabel)", frame) }
    }

    private func drawPanel(on canvas: PanelCanvas, in frame: Rect) {
        canvas.box(frame, Theme.panel)
        canvas.box(Rect(frame.minimum.x, 0, 1, frame.size.y), Theme.line)
        var remaining = frame.inset(x: 14)
        _ = remaining.takeTop(8)
        var header = remaining.takeTop(28)
        let size = "\(session.sceneSize.x.formatted) × \(session.sceneSize.y.formatted)"
        canvas.text(size, in: header.takeRight(80), Theme.body, Theme.secondaryText, alignment: 1)
        canvas.text(session.name, in: header, Theme.title)
        var tools = remaining.takeTop(38).inset(x: -4)
        let items: [(Shortcut, String)] = [
            (.inspect, "ads_click"), (.onionSkin, "animation"), (.trails, "gesture"), (.damage, "grid_on"),
            (.frameTime, "speed"),
            (.appearance, "dark_mode"), (.size, "smartphone"), (.serve, "qr_code"), (.help, "help_outline"),
        ]
        for (shortcut, icon) in items { button(shortcut, icon, in: tools.takeLeft(31), on: canvas) }
        guard let simulation = session.live.simulation else { return }
        // The height is the same for every layer, so that the tree does not move under the pointer.
        var height =
            editController.selectedTiming != nil
            ? TimingEditorView.height : editController.inspector.inspected != nil ? InspectorPanel.detailHeight : 0
        if height > 0, remaining.size.y - height < Self.minTreeHeight { height = remaining.size.y }
        let details = remaining.takeBottom(height)
        drawDetails(of: simulation, on: canvas, in: details)
        guard remaining.size.y >= Self.minTreeHeight else { return }
        let knobs = SceneInspector(simulation).knobs(with: editController.inspector.layers)
        let preferredHeight = knobPanel.preferredHeight(
            for: knobs, picker: editController.picker, isLooping: session.live.timeline?.loop != nil)
        let knobsHeight = min(preferredHeight + 6, (remaining.size.y * 0.72 - 62).rounded())
        if knobsHeight >= 28 {
            canvas.heading("STATE", in: remaining.takeTop(30))
            knobPanel.draw(
                knobs, picker: editController.picker, isDark: session.live.settings.isDark, on: canvas,
                in: remaining.takeTop(knobsHeight))
        }
        editController.inspector.drawTree(on: canvas, in: remaining, entry: editController.entry)
    }

    private func drawDetails(of simulation: Simulation, on canvas: PanelCanvas, in frame: Rect) {
        let history = editController.editSession.history
        let isShowingOriginal = editController.editSession.isShowingOriginal
        func buttons(in frame: Rect) {
            var row = frame
            let items: [(Shortcut, String, Bool)] = [
                (.compare, "compare", history.hasChangedSinceMark), (.undo, "undo", history.canUndo),
                (.redo, "redo", history.canRedo),
            ]
            for (shortcut, icon, isEnabled) in items {
                canvas.iconButton(
                    .shortcut(shortcut), icon, in: row.takeLeft(26),
                    tip: "\(shortcut.helpEntry.summary)   \(shortcut.keyLabel)",
                    isOn: shortcut == .compare && isShowingOriginal, isEnabled: isEnabled)
            }
        }
        canvas.clipped(to: frame.inset(x: -14)) {
            if let selection = editController.selectedTiming {
                let other = isShowingOriginal ? editController.editedTiming ?? selection.original : selection.original
                TimingEditorView(
                    selection: selection, entry: editController.entry, other: other,
                    isShowingOriginal: isShowingOriginal
                )
                .draw(on: canvas, in: frame, now: simulation.now, buttons: buttons)
            } else {
                let context = PropertyList.Context(
                    entry: editController.entry, picker: editController.picker, isDark: session.live.settings.isDark)
                let plot = PropertyPlot(overlays.sampler, showsSpeed: overlays.contains(.speedPlot))
                editController.inspector.drawDetails(
                    on: canvas, in: frame, of: simulation, plot: plot, context: context, buttons: buttons)
            }
        }
    }

    private func drawTimeline(on canvas: PanelCanvas, in frame: Rect) {
        canvas.box(frame, Theme.panel)
        canvas.box(Rect(0, frame.minimum.y, frame.size.x, 1), Theme.line)
        let isHovered = canvas.addControl(
            .divider(windowBottom: frame.maximum.y), in: Rect(0, frame.minimum.y - 4, frame.size.x, 10))
        canvas.box(
            Rect(frame.center.x - 18, frame.minimum.y + 3, 36, 3), radius: 1.5, isHovered ? Theme.accent : Theme.raised)
        var remaining = frame.inset(x: 12)
        var bar = remaining.takeTop(42)
        guard let transport = session.transport else { return }
        let items: [(Shortcut, String)] = [
            (.restart, "replay"), (.stepBack, "skip_previous"), (.play, transport.isPlaying ? "pause" : "play_arrow"),
            (.stepForward, "skip_next"),
        ]
        for (shortcut, icon) in items { button(shortcut, icon, in: bar.takeLeft(32), on: canvas) }
        button(.loop, "repeat", in: bar.takeLeft(32), on: canvas, tint: Theme.loop)
        _ = bar.takeLeft(12)
        for (shortcut, label) in zip(Playground.speedShortcuts, ["1×", "½", "¼", "⅒"]) where bar.size.x > 130 {
            button(shortcut, label, isText: true, in: bar.takeLeft(30), on: canvas)
        }
        for (shortcut, icon) in [
            (Shortcut.png, "photo_camera"), (.export, "ios_share"), (.record, "radio_button_checked"),
        ]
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
            status != nil ? Theme.loop : isLive ? Theme.green : Theme.secondaryText)
        _ = remaining.takeBottom(6)
        editController.timelineView.draw(
            timeline, selectedTiming: editController.selectedTiming, jumps: jumpScan.jumps, reference: reference,
            on: canvas, in: remaining)
    }
}
