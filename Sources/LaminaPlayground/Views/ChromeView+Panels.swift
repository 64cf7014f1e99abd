import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

extension ChromeView {
    /// If the layer tree would get less height than this, a narrow window's panel shows only the selection's details.
    private static let minTreeHeight: Double = 90
    private static let margin: Double = 14

    var fieldContext: FieldContext {
        FieldContext(
            controller: editController, isDark: session.live.settings.isDark, isDragging: frameState.isDragging,
            isDesigning: overlays.contains(.inspector))
    }

    /// Draws the side panel and, in a wide window, the tree's column.
    func drawPanels(on canvas: PanelCanvas, layout: WindowLayout) {
        guard let frame = layout.panel else { return }
        canvas.box(frame, Theme.panel)
        canvas.box(Rect(frame.minimum.x, 0, 1, frame.size.y), Theme.line)
        var panel = frame.inset(x: Self.margin)
        _ = panel.takeTop(8)
        var header = panel.takeTop(30)
        drawHistoryButtons(on: canvas, in: header.takeRight(78).moved(by: Point(4, 0)))
        drawTools(on: canvas, in: panel.takeTop(36).inset(x: -5), hasModeButton: layout.treeColumn == nil)
        guard let columnFrame = layout.treeColumn else {
            canvas.text(session.name, in: header, Theme.title)
            return drawStacked(on: canvas, in: panel)
        }
        drawModes(on: canvas, in: header.takeLeft(160).inset(y: 1))
        drawDetails(on: canvas, in: panel)
        canvas.box(columnFrame, Theme.panel)
        canvas.box(Rect(columnFrame.maximum.x - 1, 0, 1, columnFrame.size.y), Theme.line)
        var column = columnFrame.inset(x: Self.margin)
        _ = column.takeTop(8)
        var title = column.takeTop(30)
        let size = "\(session.sceneSize.x.formatted) × \(session.sceneSize.y.formatted)"
        _ = title.takeRight(canvas.text(size, in: title, Theme.small, Theme.tertiaryText, alignment: 1) + 8)
        canvas.text(session.name, in: title, Theme.title)
        drawTreeAndKnobs(on: canvas, in: column)
    }

    private func drawModes(on canvas: PanelCanvas, in frame: Rect) {
        let isInspecting = overlays.contains(.inspector)
        let modes = [
            ("Interact", "Tap and drag the scene as a user does", false), ("Design", "Select and edit layers", true),
        ]
        let segments = modes.map { title, summary, inspects in
            Segment(
                control: inspects == isInspecting ? .edit(EditControl()) : .shortcut(.inspect), title: title,
                isOn: inspects == isInspecting, tip: "\(summary)   \(Shortcut.inspect.keyLabel)")
        }
        canvas.segments(segments, in: frame)
    }

    private func drawHistoryButtons(on canvas: PanelCanvas, in frame: Rect) {
        var row = frame
        let history = editController.editSession.history
        let items: [(Shortcut, String, Bool)] = [
            (.compare, "compare", history.hasChangedSinceMark), (.undo, "undo", history.canUndo),
            (.redo, "redo", history.canRedo),
        ]
        for (shortcut, icon, isEnabled) in items {
            canvas.iconButton(
                .shortcut(shortcut), icon, in: row.takeLeft(26), tip: shortcut.tip,
                isOn: frameState.activeShortcuts.contains(shortcut), isEnabled: isEnabled)
        }
    }

    /// Draws the overlays' buttons from the left, and those for how the scene is shown from the right.
    private func drawTools(on canvas: PanelCanvas, in frame: Rect, hasModeButton: Bool) {
        var row = frame
        let left: [(Shortcut, String)] = [
            (.inspect, "ads_click"), (.onionSkin, "animation"), (.trails, "gesture"), (.damage, "grid_on"),
            (.frameTime, "speed"),
        ]
        let right: [(Shortcut, String)] = [
            (.appearance, "dark_mode"), (.size, "smartphone"), (.platform, "devices"), (.serve, "qr_code"),
            (.help, "help_outline"),
        ]
        let width = min((row.size.x / Double(left.count + right.count)).rounded(.down), 30)
        for (shortcut, icon) in left.dropFirst(hasModeButton ? 0 : 1) {
            button(shortcut, icon, in: row.takeLeft(width), on: canvas)
        }
        for (shortcut, icon) in right.reversed() { button(shortcut, icon, in: row.takeRight(width), on: canvas) }
    }

    /// Draws a narrow window's panel, in which the selection's details lie below the tree.
    private func drawStacked(on canvas: PanelCanvas, in frame: Rect) {
        var remaining = frame
        if editController.selectedTiming != nil || editController.inspector.inspected != nil {
            // The height is the same for every layer, so that the tree does not move under the pointer.
            let wanted = max(TimingEditorView.height, (remaining.size.y * 0.62).rounded())
            let height = remaining.size.y - wanted < Self.minTreeHeight ? remaining.size.y : wanted
            drawDetails(on: canvas, in: remaining.takeBottom(height))
        }
        if remaining.size.y >= Self.minTreeHeight { drawTreeAndKnobs(on: canvas, in: remaining) }
    }

    private func drawTreeAndKnobs(on canvas: PanelCanvas, in frame: Rect) {
        guard let timeline = session.live.timeline else { return }
        var remaining = frame
        let knobs = SceneInspector(timeline.simulation).knobs(with: editController.inspector.layers)
        let context = fieldContext
        let natural = knobPanel.preferredHeight(
            for: knobs, context: context, width: frame.size.x, isLooping: timeline.loop != nil, on: canvas)
        let wanted = session.preferences.panelSizes[.knobs] ?? min(natural + 40, max(frame.size.y * 0.42, 180))
        let height = min(max(wanted, 64), frame.size.y - 80).rounded()
        guard natural > 0, height >= 56 else {
            return editController.inspector.drawTree(on: canvas, in: remaining, entry: editController.entry)
        }
        var area = remaining.takeBottom(height)
        let edge = Rect(frame.minimum.x - Self.margin, area.minimum.y + 3, frame.size.x + 2 * Self.margin, 1)
        editController.inspector.drawTree(on: canvas, in: remaining, entry: editController.entry)
        canvas.heading("State", in: area.takeTop(32))
        knobPanel.draw(knobs, context: context, on: canvas, in: area)
        canvas.divider(.knobs, along: edge) { frame.maximum.y - $0.y + 3 }
    }

    private func drawDetails(on canvas: PanelCanvas, in frame: Rect) {
        guard let simulation = session.live.simulation else { return }
        let isShowingOriginal = editController.editSession.isShowingOriginal
        let context = fieldContext
        canvas.clipped(to: frame.inset(x: -Self.margin)) {
            if let selection = editController.selectedTiming {
                let other = isShowingOriginal ? editController.editedTiming ?? selection.original : selection.original
                TimingEditorView(
                    selection: selection, context: context, other: other, isShowingOriginal: isShowingOriginal
                )
                .draw(on: canvas, in: frame, now: simulation.now)
            } else {
                let plot = PropertyPlot(overlays.sampler, showsSpeed: overlays.contains(.speedPlot))
                editController.inspector.drawDetails(
                    on: canvas, in: frame, of: simulation, plot: plot, context: context)
            }
        }
    }
}
