import LaminaGraphics
import LaminaTimeline

extension ChromeView {
    func drawTimeline(on canvas: PanelCanvas, in frame: Rect) {
        canvas.box(frame, Theme.panel)
        canvas.box(Rect(0, frame.minimum.y, frame.size.x, 1), Theme.line)
        guard let transport = session.transport else { return }
        var remaining = frame.inset(x: 12)
        var bar = remaining.takeTop(42)
        drawTransportButtons(transport, on: canvas, in: &bar)
        drawOutputButtons(on: canvas, in: &bar)
        drawClock(transport, on: canvas, in: bar)
        _ = remaining.takeBottom(6)
        editController.timelineView.draw(
            transport.timeline, selectedTiming: editController.selectedTiming, scan: jumpScan, reference: reference,
            on: canvas, in: remaining)
    }

    func button(
        _ shortcut: Shortcut, _ icon: String, title: String? = nil, in frame: Rect, on canvas: PanelCanvas,
        tint: Color = Theme.accent
    ) {
        let isOn = frameState.activeShortcuts.contains(shortcut)
        canvas.shortcutButton(shortcut, icon, title: title, in: frame, isOn: isOn, tint: tint)
    }

    private func drawTransportButtons(_ transport: Transport, on canvas: PanelCanvas, in bar: inout Rect) {
        let items: [(Shortcut, String)] = [
            (.restart, "replay"), (.stepBack, "skip_previous"), (.play, transport.isPlaying ? "pause" : "play_arrow"),
            (.stepForward, "skip_next"),
        ]
        for (shortcut, icon) in items { button(shortcut, icon, in: bar.takeLeft(32), on: canvas) }
        button(.loop, "repeat", in: bar.takeLeft(32), on: canvas, tint: Theme.loop)
        _ = bar.takeLeft(12)
        guard bar.size.x > 330 else { return }
        let speeds = zip(Playground.speedShortcuts, ["1×", "0.5", "0.25", "0.1"]).map { shortcut, title in
            Segment(
                control: .shortcut(shortcut), title: title, isOn: frameState.activeShortcuts.contains(shortcut),
                tip: shortcut.tip)
        }
        canvas.segments(speeds, in: bar.takeLeft(150).inset(y: 8))
        _ = bar.takeLeft(16)
    }

    /// Draws the buttons that write files, from the right, as long as they leave room for the clock.
    private func drawOutputButtons(on canvas: PanelCanvas, in bar: inout Rect) {
        guard bar.size.x > 160 else { return }
        canvas.primaryButton(.shortcut(.export), "Export", in: bar.takeRight(68).inset(y: 8), tip: Shortcut.export.tip)
        _ = bar.takeRight(8)
        let hasTitles = bar.size.x > 440
        var items: [(Shortcut, String, String?)] = [
            (.png, "photo_camera", "Frame"), (.writeScript, "description", "Script"), (.skipIdle, "content_cut", nil),
        ]
        if reference != nil { items.insert((.overlay, "layers", nil), at: 0) }
        for (shortcut, icon, name) in items where bar.size.x > 150 {
            let title = hasTitles ? name : nil
            button(shortcut, icon, title: title, in: bar.takeRight(title == nil ? 32 : 76), on: canvas)
        }
    }

    private func drawClock(_ transport: Transport, on canvas: PanelCanvas, in frame: Rect) {
        var row = frame
        let timeline = transport.timeline
        _ = row.takeLeft(canvas.text(timeline.now.clockText(decimals: 3), in: row, Theme.title) + 10)
        if let loop = timeline.loop {
            let milliseconds = ((loop.upperBound - loop.lowerBound).seconds * 1000).formatted(decimals: 0)
            canvas.text("loop of \(milliseconds) ms", in: row, Theme.body, Theme.loop)
        } else if !transport.isLive {
            canvas.text("of \(timeline.end.clockText(decimals: 1))", in: row, Theme.body, Theme.secondaryText)
        } else if frameState.isRecording {
            canvas.dot(row.takeLeft(14).center - Point(3, 0), diameter: 8, Theme.red)
            canvas.text("recording", in: row, Theme.body, Theme.red)
        } else {
            canvas.text("live", in: row, Theme.body, Theme.green)
        }
    }
}
