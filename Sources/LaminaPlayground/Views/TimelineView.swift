import Glibc
import LaminaGraphics
import LaminaInspection
import LaminaRuntime
import LaminaTimeline

/// Maps a range of time to x coordinates in the window, and back.
package struct TimeScale {
    let start: Time
    let seconds: Double
    let area: Rect

    package func x(at time: Time) -> Double {
        (area.minimum.x + (time - start).seconds / seconds * area.size.x).clamped(-1e5, 1e5)
    }
    func time(at x: Double) -> Time { start + Time(seconds: (x - area.minimum.x) / area.size.x * seconds) }
}

/// Draws the timeline: the ruler, the input marks, the motion bars and the playhead, above an overview strip of the
/// whole timeline.
struct TimelineView {
    private var start: Time = .zero
    private var seconds: Double = 4
    private var lastPlayhead: Time = .zero
    /// The cached activities that never end, with the simulation state that they were found in.
    private var endless: (simulation: ObjectIdentifier, eventCount: Int, activities: [Activity])?

    var range: ClosedRange<Time> { start...(start + Time(seconds: seconds)) }

    mutating func center(on time: Time) { start = max(time - Time(seconds: seconds / 2), .zero) }

    mutating func zoomToFit(_ range: Range<Time>) {
        seconds = max((range.upperBound - range.lowerBound).seconds * 1.5, 0.2)
        start = max(range.lowerBound - Time(seconds: seconds / 10), .zero)
    }

    /// Zooms to a loop whose length has changed, if its end is out of view or it fills less than a third of the view.
    mutating func zoomToFitIfNeeded(_ loop: Range<Time>) {
        if !range.contains(loop.upperBound) || (loop.upperBound - loop.lowerBound).seconds < seconds / 3 {
            zoomToFit(loop)
        }
    }

    /// Applies a wheel turn: vertical movement zooms about `time`, and horizontal movement pans.
    mutating func zoomAndPan(by notches: Point, about time: Time) {
        let new = (seconds * pow(1.2, notches.y)).clamped(0.1, 120)
        start = max(time - Time(seconds: (time - start).seconds * new / seconds - notches.x * new / 10), .zero)
        seconds = new
    }

    /// Scrolls to keep a moving playhead in view, except during a drag.
    mutating func followPlayhead(_ timeline: Timeline, isDragging: Bool) {
        defer { lastPlayhead = timeline.now }
        guard timeline.now != lastPlayhead, !isDragging else { return }
        if let loop = timeline.loop, loop.contains(timeline.now) {
            if !range.contains(loop.lowerBound) || !range.contains(loop.upperBound), !range.contains(timeline.now) {
                zoomToFit(loop)
            }
            return
        }
        start = max(start, timeline.now - Time(seconds: seconds * 0.8))
        if timeline.now < start { start = max(timeline.now - Time(seconds: seconds * 0.1), .zero) }
    }

    mutating func draw(
        _ timeline: Timeline, selectedTiming: TimingSelection?, scan: JumpScan, reference: ReferenceVideo?,
        on canvas: PanelCanvas,
        in frame: Rect
    ) {
        var area = frame
        drawOverview(timeline, on: canvas, in: area.takeBottom(14))
        let scale = TimeScale(start: start, seconds: seconds, area: area.inset(x: 6))
        canvas.box(area, radius: 8, Theme.well)
        canvas.addControl(.track(scale), in: area)
        let simulation = timeline.simulation
        let all = timeline.activities
        if endless.map({ ($0.simulation, $0.eventCount) != (ObjectIdentifier(simulation), simulation.eventCount) })
            ?? true
        {
            endless = (
                ObjectIdentifier(simulation), simulation.eventCount, SceneInspector(simulation).endlessActivities
            )
        }
        // Include activities from well before the visible range, so that a bar keeps its lane while the view scrolls.
        let near = all[
            all.partitionIndex {
                $0.start >= start - Time(seconds: 30)
            }..<all.partitionIndex { $0.start > range.upperBound }
        ].suffix(4000)
        canvas.clipped(to: area, radius: 8) {
            var remaining = area
            let endX = scale.x(at: timeline.end)
            canvas.box(Rect(from: Point(endX, area.minimum.y), to: area.maximum), Theme.panel.faded(to: 0.5))
            if let loop = timeline.loop {
                let left = scale.x(at: loop.lowerBound)
                let right = scale.x(at: loop.upperBound)
                canvas.box(Rect(left, area.minimum.y, right - left, area.size.y), Color.white.faded(to: 0.045))
                canvas.box(Rect(left, area.minimum.y, right - left, 2), Theme.loop)
            }
            drawRuler(on: canvas, scale: scale, in: remaining.takeTop(18), down: area.maximum.y)
            let marks = remaining.takeTop(14)
            drawMarks(near, on: canvas, scale: scale, in: marks, end: timeline.end)
            drawJumps(scan.jumps.filter { range.contains($0.time) }, on: canvas, scale: scale, in: marks)
            var bars = TimelineBars(scale: scale, frame: remaining, selectedTiming: selectedTiming)
            if let reference { bars.draw(reference, on: canvas) }
            let finite = TimelineBar.bars(for: near).filter { $0.end > start - Time(seconds: 4) }.suffix(400)
            bars.draw(
                finite + TimelineBar.bars(for: endless?.activities.prefix(50) ?? []), trackingSpans: scan.trackingSpans,
                on: canvas)
            if all.isEmpty, endless?.activities.isEmpty != false, scan.trackingSpans.isEmpty, reference == nil {
                let hint = "Tap or drag the scene. Each motion gets a bar here, which you can tune."
                canvas.text(
                    hint, in: remaining.inset(x: 12).moved(by: Point(0, -8)), Theme.body, Theme.tertiaryText,
                    alignment: 0.5)
            }
            let x = scale.x(at: timeline.now)
            canvas.box(Rect(x - 0.75, area.minimum.y, 1.5, area.size.y), Theme.text)
            canvas.box(Rect(x - 4, area.minimum.y - 4, 8, 12), radius: 3, Theme.text)
        }
    }

    private func drawRuler(
        on canvas: ImmediateModeCanvas<Playground.Control>, scale: TimeScale, in frame: Rect, down bottom: Double
    ) {
        let steps = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000].map { Time(milliseconds: $0) }
        let step = steps.first { $0.seconds / seconds * frame.size.x >= 64 } ?? steps[steps.count - 1]
        for flicks in stride(
            from: start.flicks / step.flicks * step.flicks, through: range.upperBound.flicks, by: Int(step.flicks))
        {
            let time = Time(flicks: flicks)
            let x = scale.x(at: Time(flicks: flicks)).rounded()
            canvas.box(Rect(x, frame.minimum.y, 1, bottom - frame.minimum.y), Theme.line.faded(to: 0.7))
            let decimals = step.seconds >= 1 ? 0 : step.seconds >= 0.1 ? 1 : 2
            canvas.text(
                time.clockText(decimals: decimals), in: Rect(x + 5, frame.minimum.y + 1, 60, frame.size.y),
                Theme.caption, Theme.tertiaryText)
        }
    }

    /// Draws a capsule for each press, a dot for other input, a diamond for each navigation and a flag for each marker.
    private func drawMarks(
        _ activities: ArraySlice<Activity>, on canvas: ImmediateModeCanvas<Playground.Control>, scale: TimeScale,
        in frame: Rect,
        end: Time
    ) {
        var lift = end
        var lastDot = Double.infinity
        var diamonds = [Point]()
        var nextFlag = frame.maximum.x
        for activity in activities.reversed() {
            let center = Point(scale.x(at: activity.start), frame.center.y)
            switch activity.kind {
            case .lift: lift = activity.start
            case .press where lift >= start:
                canvas.box(
                    Rect(center.x - 4, center.y - 4, scale.x(at: lift) - center.x + 8, 8), radius: 4, Theme.series[1])
            case .change, .knob:
                guard center.x > -8, lastDot - center.x >= 2 else { continue }
                canvas.dot(center, diameter: 6, Theme.secondaryText)
                lastDot = center.x
            case .transition where center.x > -8: diamonds.append(center)
            case .marker where center.x >= frame.minimum.x && center.x < nextFlag:
                let width = min(canvas.width(of: activity.title, Theme.caption) + 10, nextFlag - center.x)
                let flag = Rect(center.x, frame.minimum.y - 16, width, 14)
                canvas.box(Rect(center.x, flag.center.y, 1, frame.maximum.y - flag.center.y), Theme.green)
                canvas.box(flag, radius: 2, Theme.green)
                if width > 20 { canvas.text(activity.title, in: flag.inset(x: 4), Theme.caption, Theme.well) }
                nextFlag = center.x - 1
            default: break
            }
        }
        for center in diamonds {
            let corners = [Point(0, -6), Point(6, 0), Point(0, 6), Point(-6, 0)].map { center + $0 }
            canvas.line(through: corners, Theme.well, width: 1, closedWith: Theme.accent)
        }
    }

    /// Marks the discontinuities in motion. Each mark is labelled with its layer's name if that fits before the next.
    private func drawJumps(_ jumps: [Jump], on canvas: PanelCanvas, scale: TimeScale, in frame: Rect) {
        var next = frame.maximum.x
        for jump in jumps.suffix(200).reversed() {
            let x = scale.x(at: jump.time)
            guard x < next - 6 else { continue }
            let name = String(jump.title.split(separator: "/").last ?? "")
            let width = canvas.width(of: name, Theme.caption) + 18
            let mark = Rect(x - 6, frame.minimum.y + 0.5, x + width < next ? width : 13, 13)
            canvas.box(mark, radius: 6.5, Theme.red)
            canvas.icon("bolt", at: Point(x + 0.5, mark.center.y), size: 12, .white)
            if mark.size.x > 13 { canvas.text(name, in: Rect(x + 7, mark.minimum.y, width, 13), Theme.caption, .white) }
            next = x - 6
            guard canvas.addControl(.jump(jump), in: mark) else { continue }
            let others = jump.otherCount > 0 ? ", and \(jump.otherCount) more" : ""
            canvas.tooltip = (
                "\(jump.title) jumps by \(jump.distance.formatted(decimals: 0)) points\(others)",
                mark
            )
        }
    }

    private func drawOverview(_ timeline: Timeline, on canvas: ImmediateModeCanvas<Playground.Control>, in frame: Rect)
    {
        let length = max((timeline.end - timeline.start).seconds, (range.upperBound - timeline.start).seconds, 0.1)
        let scale = TimeScale(start: timeline.start, seconds: length, area: frame)
        let strip = Rect(frame.minimum.x, frame.maximum.y - 7, frame.size.x, 5)
        canvas.addControl(.overview(scale), in: frame.inset(y: -2))
        canvas.box(strip, radius: 2.5, Theme.well)
        let left = max(scale.x(at: start), frame.minimum.x)
        let right = scale.x(at: range.upperBound)
        canvas.box(Rect(left, strip.minimum.y, max(right - left, 5), 5), radius: 2.5, Theme.raised)
        // Search once per few points, so that the cost does not grow with the number of activities.
        for x in stride(from: frame.minimum.x, to: frame.maximum.x - 3, by: 4) {
            let from = scale.time(at: x)
            let to = scale.time(at: x + 4)
            let here = timeline.activities[timeline.activities.partitionIndex { $0.start >= from }...].prefix(40).prefix
            { $0.start < to }
            guard let mark = here.first(where: { $0.kind == .transition }) ?? here.first(where: { $0.kind == .press })
            else { continue }
            canvas.box(
                Rect(x, strip.minimum.y + 1, 3, 3), radius: 1.5, mark.kind == .press ? Theme.series[1] : Theme.accent)
        }
    }
}

extension Time {
    /// Formats the time in seconds, or as minutes and seconds from one minute up.
    func clockText(decimals: Int) -> String {
        let minutes = flicks / (60 * Self.flicksPerSecond)
        let rest = seconds - Double(minutes * 60)
        return minutes == 0
            ? rest.formatted(decimals: decimals) + " s"
            : "\(minutes):" + (rest < 10 ? "0" : "") + rest.formatted(decimals: decimals)
    }
}
