import LaminaGraphics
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

    /// Assigns lanes and draws the bars. Screen transitions get lanes first, then the scene's own motion, then that of
    /// built-in components. A bar that gets no lane is drawn as a thin line at the bottom.
    func draw(_ activities: [Activity], endless: [Activity], on canvas: PanelCanvas) {
        var lanes = [[Range<Time>]](repeating: [], count: max((frame.size.y / Self.laneHeight).floored, 1))
        func rank(_ activity: Activity) -> Int {
            activity.kind == .transition ? 0 : activity.isBuiltIn ? 3 : activity.end == .never ? 2 : 1
        }
        let near = activities.filter { $0.end > scale.start - Time(seconds: 4) }.suffix(400) + endless.prefix(50)
        for activity in near.sorted(by: { rank($0) < rank($1) }) {
            let span = activity.start..<activity.end
            let lane = lanes.firstIndex { !$0.contains(where: span.overlaps) }
            if let lane { lanes[lane].append(span) }
            guard activity.end > scale.start else { continue }
            let color = Self.colors[activity.kind] ?? Theme.secondaryText
            if let lane {
                draw(activity, color, inLane: lane, on: canvas)
            } else {
                let bar = bar(from: activity.start, to: activity.end, inLane: 0)
                canvas.box(Rect(bar.minimum.x, frame.maximum.y - 2, bar.size.x, 2), color.faded(to: 0.6))
            }
        }
    }

    /// Draws one bar, with a line for its delay and a notch at the start of each staggered layer.
    private func draw(_ activity: Activity, _ color: Color, inLane lane: Int, on canvas: PanelCanvas) {
        let begin = (activity.start + Time(seconds: activity.timing?.delay ?? 0)).clamped(activity.start, activity.end)
        let fullBar = bar(from: activity.start, to: activity.end, inLane: lane)
        let body = bar(from: begin, to: activity.end, inLane: lane)
        let isSelected =
            selectedTiming.map { $0.start == activity.start && $0.text.isSource(of: activity.timing) } == true
        let isHovered = canvas.pointer.map(fullBar.contains) == true
        let isEditable = activity.timing?.source != nil
        if begin > activity.start {
            canvas.box(
                Rect(fullBar.minimum.x, fullBar.center.y - 0.5, body.minimum.x - fullBar.minimum.x, 1),
                color.faded(to: 0.6))
            canvas.box(Rect(fullBar.minimum.x, fullBar.center.y - 3, 1, 6), color.faded(to: 0.6))
        }
        let strength = isSelected ? 0.5 : isHovered && isEditable ? 0.38 : 0.26
        canvas.box(body, radius: 4, color.faded(to: strength), border: isSelected ? Theme.text : color.faded(to: 0.5))
        let notches = activity.stagger > .zero ? min(activity.layerCount - 1, 24) : 0
        for index in stride(from: 1, through: notches, by: 1) {
            let x = scale.x(at: begin + Time(flicks: activity.stagger.flicks / Int64(notches) * Int64(index)))
            canvas.box(Rect(x.rounded() - 1, body.maximum.y - 2, 2, 3), radius: 1, color)
        }
        let title = activity.label(from: begin)
        if body.size.x > 36 {
            canvas.text(title, in: body.intersection(frame).inset(x: 6), Theme.caption, isSelected ? Theme.text : color)
        }
        if isHovered { canvas.tooltip = (title, fullBar.moved(by: Point(0, -60))) }
        guard isEditable else { return }
        canvas.addControl(
            .bar(BarControl(activity: activity, secondsPerPoint: secondsPerPoint, isEnd: false)), in: fullBar)
        guard activity.end != .never else { return }
        let end = Rect(body.maximum.x - min(7, body.size.x / 2), body.minimum.y, 11, body.size.y)
        let isOverEnd = canvas.addControl(
            .bar(BarControl(activity: activity, secondsPerPoint: secondsPerPoint, isEnd: true)), in: end)
        if isHovered || isSelected || isOverEnd {
            canvas.box(
                Rect(body.maximum.x - 5, body.minimum.y + 4, 2, body.size.y - 8), radius: 1,
                isOverEnd ? Theme.loop : Theme.text)
        }
    }
}

extension Activity {
    fileprivate func label(from begin: Time) -> String {
        func milliseconds(_ seconds: Double) -> String { (seconds * 1000).formatted(decimals: 0) + " ms" }
        let count = layerCount > 1 ? " × \(layerCount)" : ""
        let length = end == .never ? "endless" : milliseconds((end - begin - stagger).seconds)
        let staggerText =
            stagger > .zero && layerCount > 1 ? ", \(milliseconds(stagger.seconds / Double(layerCount - 1))) apart" : ""
        return "\(title)\(count) · \(length)\(staggerText)"
    }
}
