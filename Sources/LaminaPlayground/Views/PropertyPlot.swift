import LaminaGraphics

/// Plots a layer's changing numeric properties, or their velocities, over time. Each curve is scaled to the full
/// height, and the axis belongs to the curve selected in the legend.
struct PropertyPlot {
    private struct Series {
        let key: String
        let color: Color
        /// The samples, with nil wherever the layer is not visible.
        let points: [(time: Time, value: Double)?]
        let range: ClosedRange<Double>
    }

    private let series: [Series]
    private let showsSpeed: Bool
    private let times: ClosedRange<Time>?

    init(_ sampler: PropertySampler, showsSpeed: Bool) {
        self.showsSpeed = showsSpeed
        times = sampler.samples.first.flatMap { first in sampler.samples.last.map { first.time...$0.time } }
        series = zip(sampler.changingKeys, Theme.series).map { key, color in
            var points = sampler.samples.map { sample in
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
            let minimum = values.min() ?? 0
            return Series(
                key: key, color: color, points: points, range: minimum...max(values.max() ?? 0, minimum + 1e-6))
        }
    }

    var isEmpty: Bool { series.isEmpty }
    var colors: [String: Color] { Dictionary(series.map { ($0.key, $0.color) }) { first, _ in first } }

    func draw(on canvas: PanelCanvas, in frame: Rect, selectedKey: String?, now: Time) {
        canvas.box(frame, radius: 8, Theme.well)
        guard let times, times.upperBound > times.lowerBound,
            let selected = series.first(where: { $0.key == selectedKey }) ?? series.first
        else {
            canvas.text(
                "No number changes in this stretch", in: frame, Theme.caption, Theme.tertiaryText, alignment: 0.5)
            return
        }
        var remaining = frame.inset(x: 8, y: 3)
        drawLegend(on: canvas, in: &remaining, selected: selected.key)
        let labels = remaining.takeBottom(13)
        let axis = remaining.takeLeft(36)
        let scale = TimeScale(
            start: times.lowerBound, seconds: (times.upperBound - times.lowerBound).seconds, area: remaining.inset(y: 7)
        )
        func y(_ value: Double, in range: ClosedRange<Double>) -> Double {
            scale.area.maximum.y - (value - range.lowerBound) / (range.upperBound - range.lowerBound)
                * scale.area.size.y
        }
        let step = Ruler.step(
            forSpan: selected.range.upperBound - selected.range.lowerBound, count: scale.area.size.y / 14)
        for value in stride(
            from: (selected.range.lowerBound / step - 0.01).rounded(.up) * step,
            through: selected.range.upperBound + step / 100, by: step
        ).prefix(12) {
            let level = y(value, in: selected.range).rounded()
            canvas.box(Rect(remaining.minimum.x, level, remaining.size.x, 1), Theme.line)
            canvas.text(
                value.brief, in: Rect(axis.minimum.x - 6, level - 7, axis.size.x + 2, 14), Theme.caption,
                selected.color,
                alignment: 1)
        }
        let tick = Ruler.step(forSpan: scale.seconds, count: remaining.size.x / 44)
        for seconds in stride(
            from: (scale.start.seconds / tick).rounded(.up) * tick, through: times.upperBound.seconds, by: tick)
        {
            let x = scale.x(at: Time(seconds: seconds)).rounded()
            canvas.box(Rect(x, remaining.minimum.y, 1, remaining.size.y), Theme.line.faded(to: 0.7))
            guard x < frame.maximum.x - 16 else { continue }
            canvas.text(
                seconds.formatted + " s", in: Rect(x - 24, labels.minimum.y, 48, 13), Theme.caption, Theme.tertiaryText,
                alignment: 0.5)
        }
        canvas.box(
            Rect(
                scale.x(at: now.clamped(times.lowerBound, times.upperBound)) - 0.5, remaining.minimum.y, 1,
                remaining.size.y),
            Theme.secondaryText)
        for curve in series.filter({ $0.key != selected.key }) + [selected] {
            let isSelected = curve.key == selected.key
            let points = curve.points.map { $0.map { Point(scale.x(at: $0.time), y($0.value, in: curve.range)) } }
            for run in points.split(separator: nil) {
                canvas.line(
                    through: run.compactMap(\.self), curve.color.faded(to: isSelected ? 1 : 0.5),
                    width: isSelected ? 2 : 1.25
                )
            }
        }
    }

    private func drawLegend(on canvas: PanelCanvas, in remaining: inout Rect, selected: String) {
        var line = remaining.takeTop(20)
        let button = line.takeRight(50).inset(y: 2).moved(by: Point(3, 0))
        canvas.chip(
            .shortcut(.speedPlot), showsSpeed ? "speed" : "value", in: button, isOn: showsSpeed,
            tip: Shortcut.speedPlot.tip)
        for curve in series {
            let width = canvas.width(of: curve.key, Theme.caption) + 9
            if width > line.size.x { line = remaining.takeTop(14) }
            let cell = line.takeLeft(width)
            let isHovered = canvas.addControl(.plotLegend(key: curve.key), in: cell, tip: "Show its scale on the axis")
            canvas.text(
                curve.key, in: cell, Theme.caption, curve.color.faded(to: curve.key == selected || isHovered ? 1 : 0.6))
        }
    }
}
