import LaminaGraphics
import LaminaRuntime
import LaminaTimeline

/// Tracks which overlays are enabled, and draws those that lie over the scene: motion trails, damage, the frame time
/// and the layers at an editor's cursor.
final class DebugOverlays {
    enum Kind { case inspector, onionSkin, trails, damage, frameTime, speedPlot, help, serving, exportSheet }

    let sampler: PropertySampler = PropertySampler()
    var enabled: Set<Kind> = []
    var cursorHighlight: CursorHighlight?
    private let session: PlaybackSession
    private var frameTimes: [Double] = []

    init(of session: PlaybackSession) { self.session = session }

    func contains(_ kind: Kind) -> Bool { enabled.contains(kind) }

    func noteFrame(milliseconds: Double) { frameTimes = frameTimes.suffix(59) + [milliseconds] }

    func draw(
        on canvas: PanelCanvas, sceneViewport: SceneViewport, in stage: Rect, damage: [PixelRect],
        inspector: InspectorPanel
    ) {
        if contains(.damage) {
            for area in damage.prefix(400) {
                canvas.box(sceneViewport.windowRect(area), Theme.series[1].faded(to: 0.3))
            }
            if !damage.isEmpty, session.transport?.isPlaying == true { session.requestFrame() }
        }
        if contains(.trails), let timeline = session.live.timeline {
            drawTrails(on: canvas, sceneViewport: sceneViewport, timeline: timeline)
        }
        for layer in cursorHighlight?.layers(among: inspector.layers, of: session.live.simulation?.scene) ?? [] {
            canvas.line(
                through: layer.corners.map(sceneViewport.windowPoint), CursorHighlight.color, width: 2,
                closedWith: .clear)
        }
        if contains(.frameTime) { drawFrameTime(on: canvas, at: Point(stage.minimum.x + 8, stage.maximum.y - 66)) }
    }

    /// Draws the motion trails with a dot per frame, so that the spacing shows the speed. Future positions are hollow.
    private func drawTrails(on canvas: PanelCanvas, sceneViewport: SceneViewport, timeline: Timeline) {
        let near = sampler.samples.filter { timeline.loop != nil || abs(($0.time - timeline.now).seconds) <= 1.5 }
        var order = [String]()
        var trails = [String: [(point: Point, isPast: Bool)]]()
        for sample in near {
            for (identity, center) in sample.centers where center.length < 1e6 {
                if trails[identity] == nil { order.append(identity) }
                let point = sceneViewport.windowPoint(center)
                guard trails[identity]?.last.map({ ($0.point - point).length > 0.3 }) ?? true else { continue }
                trails[identity, default: []].append((point, sample.time <= timeline.now))
            }
        }
        for (index, identity) in order.prefix(24).enumerated() {
            let color = Theme.series[(index + 1) % Theme.series.count]
            let trail = trails[identity] ?? []
            canvas.line(through: trail.map(\.point), color.faded(to: 0.6), width: 1)
            for (point, isPast) in trail {
                canvas.dot(point, diameter: 7, isPast ? color : .white, border: isPast ? .white : color)
            }
        }
    }

    /// Draws a bar chart of the times of the last frames that had damage. A full bar is one frame at 60 Hz.
    private func drawFrameTime(on canvas: PanelCanvas, at corner: Point) {
        var card = Rect(origin: corner, size: Size(140, 58))
        canvas.box(card, radius: 8, Theme.well.faded(to: 0.92), border: Theme.line)
        card = card.inset(x: 10, y: 6)
        let line = card.takeTop(18)
        canvas.text("\((frameTimes.last ?? 0).formatted(decimals: 1)) ms", in: line, Theme.strong)
        canvas.text(
            "most \((frameTimes.max() ?? 0).formatted(decimals: 1))", in: line, Theme.caption, Theme.secondaryText,
            alignment: 1
        )
        for (index, time) in frameTimes.enumerated() {
            let height = (time / 16.7 * card.size.y).clamped(1, card.size.y)
            canvas.box(
                Rect(card.minimum.x + Double(index) * 2, card.maximum.y - height, 1.5, height),
                time > 16.7 ? Theme.red : Theme.green)
        }
    }
}
