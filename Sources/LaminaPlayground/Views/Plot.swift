import LaminaGraphics

/// The numbers of a layer that change, or their speeds, over time. Each curve fills the height by itself, and the
/// axis is that of the one that is chosen in the legend.
struct Plot {
    private struct Series {
        let key: String
        let color: Color
        /// Nil where the layer is not on show.
        let points: [(time: Time, value: Double)?]
        let range: ClosedRange<Double>
    }

    private let series: [Series]
    private let showsSpeed: Bool
    private let times: ClosedRange<Time>?

    init(_ trace: Trace, showsSpeed: Bool) {
        self.showsSpeed = showsSpeed
        times = trace.samples.first.flatMap { first in trace.samples.last.map { first.time...$0.time } }
        series = zip(trace.changingKeys, Theme.series).map { key, color in
            var points = trace.samples.map { sample in
                sample.values.first { $0.key == key }.map { (time: sample.time, value: $0.value) }
            }
            if showsSpeed {
                points = zip(points, points.dropFirst()).map { before, after in
                    guard let before, let after else { return nil }
                    let middle = Time(flicks: (before.time.flicks + after.time.flicks) / 2)
                    return (middle, (after.value - before.value) / (after.time - before.time).seconds)
                }
            }
            let values = points.compactMap { $0?.value }.filter(\.isFinite) + (showsSpeed ? [0] : [])
            let least = values.min() ?? 0
            return Series(key: key, color: color, points: points, range: least...max(values.max() ?? 0, least + 1e-6))
        }
    }

    var colors: [String: Color] { Dictionary(series.map { ($0.key, $0.color) }) { first, _ in first } }

    func draw(on canvas: PanelCanvas, in frame: Rect, chosenKey: String?, now: Time) {
        canvas.box(frame, radius: 8, Theme.well)
        guard let times, times.upperBound > times.lowerBound,
            let chosen = series.first(where: { $0.key == chosenKey }) ?? series.first
        else {
            canvas.text("No number changes in this stretch", in: frame, Theme.caption, Theme.faint, alignment: 0.5)
            return
        }
        var rest = frame.inset(x: 8, y: 3)
        drawLegend(on: canvas, in: &rest, chosen: chosen.key)
        let labels = rest.takeBottom(13)
        let axis = rest.takeLeft(36)
        let scale = TimeScale(
            start: times.lowerBound, seconds: (times.upperBound - times.lowerBound).seconds, area: rest.inset(y: 7))
        func y(_ value: Double, in range: ClosedRange<Double>) -> Double {
            scale.area.maximum.y - (value - range.lowerBound) / (range.upperBound - range.lowerBound)
                * scale.area.size.y
        }
        let step = Ruler.step(forSpan: chosen.range.upperBound - chosen.range.lowerBound, count: scale.area.size.y / 14)
        for value in stride(
            from: (chosen.range.lowerBound / step - 0.01).rounded(.up) * step,
            through: chosen.range.upperBound + step / 100, by: step
        ).prefix(12) {
            let level = y(value, in: chosen.range).rounded()
            canvas.box(Rect(rest.minimum.x, level, rest.size.x, 1), Theme.line)
            canvas.text(
                value.brief, in: Rect(axis.minimum.x - 6, level - 7, axis.size.x + 2, 14), Theme.caption, chosen.color,
                alignment: 1)
        }
        let tick = Ruler.step(forSpan: scale.seconds, count: rest.size.x / 44)
        for seconds in stride(
            from: (scale.start.seconds / tick).rounded(.up) * tick, through: times.upperBound.seconds, by: tick)
        {
            let x = scale.x(at: Time(seconds: seconds)).rounded()
            canvas.box(Rect(x, rest.minimum.y, 1, rest.size.y), Theme.line.faded(to: 0.7))
            guard x < frame.maximum.x - 16 else { continue }
            canvas.text(
                seconds.formatted + " s", in: Rect(x - 24, labels.minimum.y, 48, 13), Theme.caption, Theme.faint,
                alignment: 0.5)
        }
        canvas.box(
            Rect(scale.x(at: now.clamped(times.lowerBound, times.upperBound)) - 0.5, rest.minimum.y, 1, rest.size.y),
            Theme.quiet)
        for one in series.filter({ $0.key != chosen.key }) + [chosen] {
            let isChosen = one.key == chosen.key
            let points = one.points.map { $0.map { Point(scale.x(at: $0.time), y($0.value, in: one.range)) } }
            for run in points.split(separator: nil) {
                canvas.line(
                    through: run.compactMap(\.self), one.color.faded(to: isChosen ? 1 : 0.5), width: isChosen ? 2 : 1.25
                )
            }
        }
    }

    private func drawLegend(on canvas: PanelCanvas, in rest: inout Rect, chosen: String) {
        var line = rest.takeTop(20)
        let button = line.takeRight(50).inset(y: 2).moved(by: Point(3, 0))
        canvas.chip(.shortcut(.speedPlot), showsSpeed ? "speed" : "value", in: button, isOn: showsSpeed)
        for one in series {
            let width = canvas.width(of: one.key, Theme.caption) + 9
            if width > line.size.x { line = rest.takeTop(14) }
            let cell = line.takeLeft(width)
            let isHovered = canvas.place(.plotted(key: one.key), in: cell)
            canvas.text(one.key, in: cell, Theme.caption, one.color.faded(to: one.key == chosen || isHovered ? 1 : 0.6))
        }
    }
}
