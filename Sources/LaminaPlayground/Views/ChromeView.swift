import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Lays out and draws the UI around the scene: the side panel, the timeline and the cards.
final class ChromeView {
    /// The state of the playground that is needed only while a frame is drawn.
    struct FrameState {
        var clock: Double = 0
        var isDragging: Bool = false
        /// True if the pointer is on a handle or a bar of the canvas, and so points at no layer.
        var isPointerOnHandle: Bool = false
        /// True if the input is being recorded to a file as it comes.
        var isRecording: Bool = false
        /// The shortcuts whose buttons are highlighted.
        var activeShortcuts: Set<Shortcut> = []
        var remoteClients: RemoteClients?
        /// The range that the export sheet would write, while that is open.
        var exportRange: Range<Time>?
    }

    var isBare: Bool = false
    var reference: ReferenceVideo?
    var knobPanel: KnobPanel = KnobPanel()
    var helpSheet: HelpSheet = HelpSheet()
    let session: PlaybackSession
    let editController: EditController
    let overlays: DebugOverlays
    let jumpScan: JumpScan = JumpScan()
    private(set) var frameState: FrameState = FrameState()
    private var tooltipTimer: TooltipTimer = TooltipTimer()

    init(of session: PlaybackSession, editController: EditController, overlays: DebugOverlays) {
        self.session = session
        self.editController = editController
        self.overlays = overlays
    }

    func layout(in size: Size) -> WindowLayout {
        var layout = WindowLayout(size: size, isBare: isBare, panelSizes: session.preferences.panelSizes)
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
        let visibleScene = sceneViewport.frame.intersection(layout.contentArea)
        canvas.addControl(.canvas(.surface), in: layout.contentArea)
        canvas.addControl(.scene, in: visibleScene)
        if let timeline = session.live.timeline {
            editController.timelineView.followPlayhead(
                timeline, isDragging: frameState.isDragging && !timeline.isPressed)
            let needsLayers =
                layout.panel != nil || overlays.contains(.inspector) || editController.inspector.selected != nil
                || overlays.cursorHighlight != nil
            editController.inspector.captureLayers(on: timeline, isNeeded: needsLayers)
            let isPointerOnPanel = canvas.pointer.flatMap { layout.panel?.contains($0) } == true
            editController.updateSelectedTiming(on: timeline, keepsScale: frameState.isDragging || isPointerOnPanel)
            if layout.timeline != nil, editController.editSession.draft == nil {
                jumpScan.advance(on: timeline, through: editController.timelineView.range, instants: 4)
                if !jumpScan.isComplete { session.requestFrame() }
            }
            if let reference {
                let picture = reference.picture(at: timeline.now)
                canvas.picture(
                    picture, in: layout.reference ?? sceneViewport.wholeFrame, radius: radius,
                    opacity: reference.isOverlaid ? 0.5 : 1)
            }
            editController.inspector.point(
                at: overlays.contains(.inspector)
                    ? canvas.pointer.flatMap {
                        visibleScene.contains($0) && !frameState.isPointerOnHandle ? sceneViewport.scenePoint($0) : nil
                    }
                    : nil)
            // Sampling replays the timeline, which a live drag would make it do for each frame.
            let needsSamples =
                overlays.contains(.trails) || (layout.panel != nil && editController.inspector.inspected != nil)
            if needsSamples, !editController.editSession.isPreviewLive {
                overlays.sampler.advance(
                    editController.inspector.inspected, on: timeline,
                    through: timeline.loop.map { $0.lowerBound...$0.upperBound } ?? editController.timelineView.range)
                if !overlays.sampler.isComplete { session.requestFrame() }
            }
        }
        drawPanels(on: canvas, layout: layout)
        canvas.clipped(to: layout.contentArea) { drawOverScene() }
        if let area = layout.timeline { drawTimeline(on: canvas, in: area) }
        drawDividers(on: canvas, layout: layout)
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
        drawPopovers(on: canvas, layout: layout, sceneFrame: sceneViewport.frame)
        if overlays.contains(.help) { return helpSheet.draw(on: canvas, in: layout.window) }
        guard
            let due = tooltipTimer.due(
                hasTooltip: canvas.tooltip != nil, pointer: canvas.pointer, clock: frameState.clock)
        else { return }
        if due <= frameState.clock { canvas.drawTooltip(within: layout.window) } else { session.requestFrame(at: due) }
    }

    private func drawPopovers(on canvas: PanelCanvas, layout: WindowLayout, sceneFrame: Rect) {
        canvas.uncoverPointer()
        if frameState.exportRange != nil || editController.menu != nil { canvas.tooltip = nil }
        guard let timeline = session.live.timeline else { return }
        let scene = timeline.configuration.scene
        if let range = frameState.exportRange {
            let duration = range.upperBound - range.lowerBound
            ExportSheet(
                choice: session.preferences.export, scene: scene, duration: duration, isLoop: timeline.loop != nil
            )
            .draw(on: canvas, in: layout.contentArea)
        } else if editController.menu != nil {
            editController.menu?.draw(on: canvas, within: layout.window)
        } else {
            editController.picker.draw(
                for: scene, shownIn: sceneFrame, context: fieldContext, on: canvas, layout: layout)
        }
    }

    private func drawDividers(on canvas: PanelCanvas, layout: WindowLayout) {
        if let frame = layout.timeline {
            canvas.divider(.timeline, along: Rect(0, frame.minimum.y, frame.size.x, 1)) { frame.maximum.y - $0.y }
        }
        if let frame = layout.treeColumn {
            canvas.divider(.tree, along: Rect(frame.maximum.x - 1, 0, 1, frame.size.y)) { $0.x }
        }
        if let frame = layout.panel {
            canvas.divider(.inspector, along: Rect(frame.minimum.x, 0, 1, frame.size.y)) { frame.maximum.x - $0.x }
        }
    }
}
