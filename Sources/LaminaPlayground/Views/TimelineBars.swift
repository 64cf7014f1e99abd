import LaminaGraphics
import LaminaInspection
import LaminaRuntime

/// The hit-test region of a timeline bar whose timing can be edited.
package struct BarControl {
    let activity: Activity
    let secondsPerPoint: Double
    /// True for the bar's trailing edge, where a drag changes the duration instead of the delay.
    package let isEnd: Bool
}

/// Draws a bar for each motion, packed into the lanes of the timeline.
struct TimelineBars {
    private static let laneHeight: Double = 18
    private static let colors: [Activity.Kind: Color] = [
        .transition: Theme.series[0], .motion: Theme.series[2], .animation: Theme.series[4], .glide: Theme.series[3],
    ]

    let scale: TimeScale
    var frame: Rect
    let selectedTiming: TimingSelection?

    private var secondsPerPoint: Double { scale.seconds / scale.area.size.x }

    private func bar(from start: Time, to end: Time, inLane lane: Int) -> Rect {
        let left = max(scale.x(at: start), frame.minimum.x - 8)
        let right = min(scale.x(at: end), frame.maximum.x + 8)
        return Rect(
            left, frame.minimum.y + Double(lane) * Self.laneHeight + 1, max(right - left, 2), Self.laneHeight - 2)
    }

    /// Draws the reference video in the first lane and reserves that lane. A notch marks each frame that differs from
    /// the previous one.
    mutating func draw(_ reference: ReferenceVideo, on canvas: PanelCanvas) {
        let bar = bar(from: reference.offset, to: reference.offset + reference.source.end, inLane: 0)
        let lane = frame.takeTop(Self.laneHeight)
        let isHovered = canvas.addControl(
            .reference(offset: reference.offset, secondsInPoint: secondsPerPoint), in: lane)
        let color = Theme.series[5]
        canvas.box(bar, radius: 4, color.faded(to: isHovered ? 0.26 : 0.16), border: color.faded(to: 0.5))
        var last = frame.minimum.x
        for time in reference.changeTimes[
            reference.changeTimes.partitionIndex { $0 + reference.offset >= scale.start }...]
        {
            let x = scale.x(at: time + reference.offset).rounded()
            guard x < frame.maximum.x else { break }
            guard x >= last + 2 else { continue }
            canvas.box(Rect(x, bar.maximum.y - 3, 1, 2), color.faded(to: 0.7))
            last = x
        }
        let title = "\(reference.name) · offset \(reference.offset.seconds.formatted(decimals: 3)) s"
        canvas.text(
            title, in: (bar.size.x > 200 ? bar.intersection(lane) : lane).inset(x: 5).moved(by: Point(0, -1)),
            Theme.caption, color)
    }

    /// Assigns lanes and draws the bars. Spans that follow the pointer and screen transitions get lanes first, then the
    /// scene's own motion, then that of built-in components. A bar that gets no lane is drawn as a thin line at the
    /// bottom.
    func draw(_ bars: [TimelineBar], trackingSpans: [PointerTrackingSpan], on canvas: PanelCanvas) {
        var lanes = [[Range<Time>]](repeating: [], count: max((frame.size.y / Self.laneHeight).floored, 1))
        func takeLane(for span: Range<Time>) -> Int? {
            let lane = lanes.firstIndex { !$0.contains(where: span.overlaps) }
            if let lane { lanes[lane].append(span) }
            return lane
        }
        func rank(_ bar: TimelineBar) -> Int {
            bar.activity.kind == .transition ? 0 : bar.activity.isBuiltIn ? 3 : bar.end == .never ? 2 : 1
        }
        for span in trackingSpans.suffix(100) where span.end > span.start {
            if let lane = takeLane(for: span.start..<span.end) { draw(span, inLane: lane, on: canvas) }
        }
        for item in bars.sorted(by: { rank($0) < rank($1) }) {
            let span = item.activity.start..<max(item.end, item.nominalEnd)
            let lane = takeLane(for: span)
            guard span.upperBound > scale.start else { continue }
            let color = Self.colors[item.activity.kind] ?? Theme.secondaryText
            if let lane {
                draw(item, color, inLane: lane, on: canvas)
            } else {
                let bar = bar(from: span.lowerBound, to: span.upperBound, inLane: 0)
                canvas.box(Rect(bar.minimum.x, frame.maximum.y - 2, bar.size.x, 2), color.faded(to: 0.6))
            }
        }
    }

    private func draw(_ span: PointerTrackingSpan, inLane lane: Int, on canvas: PanelCanvas) {
        guard span.end > scale.start else { return }
        let body = bar(from: span.start, to: span.end, inLane: lane)
        let color = Theme.series[1]
        let title = "\(span.title) · follows the pointer"
        canvas.box(body, radius: 4, color.faded(to: 0.25))
        if body.size.x > 36 { canvas.text(title, in: body.intersection(frame).inset(x: 6), Theme.caption, color) }
        if canvas.pointer.map(body.contains) == true { canvas.tooltip = (title, body.intersection(frame)) }
    }

    /// Draws one bar, with a line for its delay, a notch at the start of each staggered layer, and a spring's tail.
    private func draw(_ item: TimelineBar, _ color: Color, inLane lane: Int, on canvas: PanelCanvas) {
        let activity = item.activity
        let fullBar = bar(from: activity.start, to: max(item.end, item.nominalEnd), inLane: lane)
        let body = bar(from: item.begin, to: item.nominalEnd, inLane: lane)
        let isSelected =
            selectedTiming.map { $0.start == activity.start && $0.text.isSource(of: activity.timing) } == true
        let isHovered = canvas.pointer.map(fullBar.contains) == true
        let isEditable = activity.timing?.source != nil
        if item.begin > activity.start {
            let width = body.minimum.x - fullBar.minimum.x
            canvas.box(Rect(fullBar.minimum.x, fullBar.center.y - 0.5, width, 1), color.faded(to: 0.6))
            canvas.box(Rect(fullBar.minimum.x, fullBar.center.y - 3, 1, 6), color.faded(to: 0.6))
        }
        if item.end > item.nominalEnd {
            canvas.box(Rect(from: body.minimum, to: fullBar.maximum), radius: 4, color.faded(to: 0.09))
        }
        let strength = isSelected ? 0.5 : isHovered && isEditable ? 0.36 : 0.25
        canvas.box(body, radius: 4, color.faded(to: strength), border: isSelected ? Theme.text : nil)
        let notches = activity.stagger > .zero ? min(activity.layerCount - 1, 24) : 0
        for index in stride(from: 1, through: notches, by: 1) {
            let x = scale.x(at: item.begin + Time(flicks: activity.stagger.flicks / Int64(notches) * Int64(index)))
            canvas.box(Rect(x.rounded() - 1, body.maximum.y - 2, 2, 3), radius: 1, color)
        }
        // The label may run on over the tail, unless the border and the grip would cross it.
        let labelEnd = isSelected ? body.maximum : fullBar.maximum
        let labelArea = Rect(from: body.minimum, to: labelEnd).intersection(frame).inset(x: 6)
        if labelArea.size.x > 24 {
            canvas.text(item.label, in: labelArea, Theme.caption, isSelected ? Theme.text : color)
        }
        if isHovered { canvas.tooltip = (item.label, fullBar.intersection(frame)) }
        guard isEditable else { return }
        canvas.addControl(
            .bar(BarControl(activity: activity, secondsPerPoint: secondsPerPoint, isEnd: false)), in: fullBar)
        guard item.end != .never else { return }
        let end = Rect(body.maximum.x - min(7, body.size.x / 2), body.minimum.y, 11, body.size.y)
        let isOverEnd = canvas.addControl(
            .bar(BarControl(activity: activity, secondsPerPoint: secondsPerPoint, isEnd: true)), in: end)
        if isOverEnd { canvas.tooltip = ("Drag to change the duration", end) }
        if isHovered || isSelected || isOverEnd {
            let grip = Rect(body.maximum.x - 5, body.minimum.y + 4, 2, body.size.y - 8)
            canvas.box(grip, radius: 1, isOverEnd ? Theme.loop : Theme.text)
        }
    }
}
