import LaminaGraphics
import LaminaRuntime
import LaminaSystem

/// What is laid over the scene: trails, damage, the frame time and a layer's outline.
final class Aids {
    enum Aid { case inspector, onionSkin, trails, damage, frameTime, speedPlot, help, serving }

    let trace: Trace = Trace()
    var shown: Set<Aid> = []
    var cursorMark: CursorMark?
    private let show: Show
    private var frameTimes: [Double] = []

    init(of show: Show) { self.show = show }

    func contains(_ aid: Aid) -> Bool { shown.contains(aid) }

    func noteFrame(milliseconds: Double) { frameTimes = frameTimes.suffix(59) + [milliseconds] }

    func draw(on canvas: PanelCanvas, fitting: Fitting, in stage: Rect, damage: [PixelRect], inspector: Inspector) {
        if contains(.damage) {
            for area in damage.prefix(400) { canvas.box(fitting.windowRect(area), Theme.series[1].faded(to: 0.3)) }
            if !damage.isEmpty, show.transport?.isPlaying == true { show.requestFrame() }
        }
        if contains(.trails), let timeline = show.live.timeline {
            drawTrails(on: canvas, fitting: fitting, timeline: timeline)
        }
        for layer in cursorMark?.layers(among: inspector.layers, of: show.live.simulation?.scene) ?? [] {
            canvas.line(through: layer.corners.map(fitting.windowPoint), CursorMark.color, width: 2, closedWith: .clear)
        }
        for (layer, isChosen) in inspector.outlined {
            let corners = layer.corners.map(fitting.windowPoint)
            canvas.line(
                through: corners, Theme.accent, width: isChosen ? 2 : 1,
                closedWith: Theme.accent.faded(to: isChosen ? 0 : 0.18))
            guard layer.identity == inspector.outlined.last?.layer.identity else { continue }
            let bounds = corners.reduce(Rect.nothing) { $0.including($1) }.intersection(stage)
            guard !bounds.isEmpty else { continue }
            let place = "\(Files.name(of: layer.location.file.path)):\(layer.location.line)"
            canvas.pill(
                "\(layer.address ?? layer.title)   \(place)", centeredAt: Point(bounds.center.x, bounds.minimum.y - 17),
                within: stage,
                fill: Color(hex: 0x2563D9))
        }
        if contains(.frameTime) { drawFrameTime(on: canvas, at: stage.minimum + 8) }
    }

    /// A dot for each frame, so that their spacing shows the speed. Those still to come are hollow.
    private func drawTrails(on canvas: PanelCanvas, fitting: Fitting, timeline: Timeline) {
        let near = trace.samples.filter { timeline.loop != nil || abs(($0.time - timeline.now).seconds) <= 1.5 }
        var order = [String]()
        var trails = [String: [(point: Point, isPast: Bool)]]()
        for sample in near {
            for (identity, center) in sample.centers where center.length < 1e6 {
                if trails[identity] == nil { order.append(identity) }
                let point = fitting.windowPoint(center)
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

    /// The last frames that drew anything. A full bar is a frame at 60 Hz.
    private func drawFrameTime(on canvas: PanelCanvas, at corner: Point) {
        var card = Rect(origin: corner, size: Size(140, 58))
        canvas.box(card, radius: 8, Theme.well.faded(to: 0.92), border: Theme.line)
        card = card.inset(x: 10, y: 6)
        let line = card.takeTop(18)
        canvas.text("\((frameTimes.last ?? 0).formatted(decimals: 1)) ms", in: line, Theme.strong)
        canvas.text(
            "most \((frameTimes.max() ?? 0).formatted(decimals: 1))", in: line, Theme.caption, Theme.quiet, alignment: 1
        )
        for (index, time) in frameTimes.enumerated() {
            let height = (time / 16.7 * card.size.y).clamped(1, card.size.y)
            canvas.box(
                Rect(card.minimum.x + Double(index) * 2, card.maximum.y - height, 1.5, height),
                time > 16.7 ? Theme.red : Theme.green)
        }
    }
}
