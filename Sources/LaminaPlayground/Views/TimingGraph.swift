import LaminaAuthoring
import LaminaGraphics
import LaminaModel

/// Graphs a timing's progress over time, with draggable handles. The timing to compare it with is drawn faintly behind.
struct TimingGraph {
    /// The height of a spring's bounce handle above a progress of 1, per unit of bounce.
    private static let bounceHeight: Double = 0.9

    let selection: TimingSelection
    let frame: Rect
    private let area: Rect
    private let progress: ClosedRange<Double>

    init(_ selection: TimingSelection, in frame: Rect) {
        self.selection = selection
        self.frame = frame
        area = Rect(from: frame.minimum + Point(20, 6), to: frame.maximum - Point(8, 18))
        progress = if case .spring = selection.timing.easing { -0.06...1.55 } else { -0.28...1.3 }
    }

    /// The number of points per second (x) and per unit of progress (y, which is negative).
    private var scale: Size { area.size / Size(selection.graphDuration, progress.lowerBound - progress.upperBound) }

    private func point(_ seconds: Double, _ value: Double) -> Point {
        area.minimum + Point(seconds, value - progress.upperBound) * scale
    }

    private func points(of timing: Timing) -> [Point] {
        let end = min(timing.duration, selection.graphDuration)
        let moving = (0...96).map { Double($0) / 96 * end }.map {
            point($0, timing.eased($0 / max(timing.duration, 1e-9)))
        }
        return moving + (end < selection.graphDuration ? [point(end, 1), point(selection.graphDuration, 1)] : [])
    }

    /// Draws the graph. `elapsed` is the time since the motion began.
    func draw(on canvas: PanelCanvas, elapsed: Time, isShowingOriginal: Bool, other: Timing) {
        canvas.box(frame, radius: 8, Theme.well)
        let timing = selection.timing
        let color = isShowingOriginal ? Theme.loop : Theme.accent
        canvas.clipped(to: frame, radius: 8) {
            drawAxes(on: canvas)
            if other.easing != timing.easing || other.duration != timing.duration {
                canvas.line(through: points(of: other), Theme.text.faded(to: 0.28))
            }
            let curve = points(of: timing)
            canvas.line(through: curve + [point(selection.graphDuration, 0)], .clear, closedWith: color.faded(to: 0.08))
            canvas.line(through: curve, color, width: 2.5)
            let seconds = elapsed.seconds - timing.delay
            if seconds > 0, seconds < selection.graphDuration {
                canvas.dot(point(seconds, timing.progress(after: elapsed)), diameter: 8, .white)
            }
            switch timing.easing {
            case .curve(let curve): drawHandles(of: curve, on: canvas)
            case .spring(let spring): drawHandles(of: spring, on: canvas)
            }
        }
    }

    private func drawAxes(on canvas: PanelCanvas) {
        for value in [0.0, 1] {
            let y = point(0, value).y.rounded()
            canvas.box(Rect(area.minimum.x, y, area.size.x + 8, 1), Theme.swatchBorder.faded(to: 0.6))
            canvas.text(
                value.formatted, in: Rect(frame.minimum.x, y - 7, 18, 14), Theme.caption, Theme.tertiaryText,
                alignment: 0.5)
        }
        let step = Ruler.step(forSpan: selection.graphDuration, count: area.size.x / 46)
        for seconds in stride(from: 0, through: selection.graphDuration, by: step) {
            let x = point(seconds, 0).x.rounded()
            canvas.box(Rect(x, frame.minimum.y, 1, frame.size.y - 16), Theme.line.faded(to: 0.7))
            guard x < frame.maximum.x - 16 else { continue }
            let label = Rect(x - 24, frame.maximum.y - 16, 48, 14)
            canvas.text(
                seconds == 0 ? "0" : seconds.formatted + " s", in: label, Theme.caption, Theme.tertiaryText,
                alignment: 0.5)
        }
    }

    /// Draws a handle. `move` maps the drag's translation, in seconds and progress, to a new timing.
    private func handle(
        _ part: EditableTiming.Part, at position: Point, from base: Point, _ color: Color, tip: String,
        on canvas: PanelCanvas,
        move: @escaping (Point) -> Timing
    ) {
        let center = pointwiseMin(pointwiseMax(position, frame.minimum + 7), frame.maximum - 7)
        let isLocked = selection.isLocked(part)
        canvas.line(through: [base, position], (isLocked ? Theme.tertiaryText : color).faded(to: 0.7), width: 1.25)
        let area = Rect(center: center, size: Size(22, 22))
        let control = EditControl(drag: { translation, _ in try selection.edit(to: move(translation / scale)) })
        let isHovered = canvas.addControl(.edit(control), in: area, tip: isLocked ? "\(tip): a formula" : tip)
        canvas.thumb(at: center, fill: isLocked ? Theme.tertiaryText : color, diameter: isHovered ? 15 : 12)
    }

    private func durationHandle(on canvas: PanelCanvas) {
        let timing = selection.timing
        handle(
            .duration, at: point(timing.nominalDuration, 0), from: point(timing.nominalDuration, 1), Theme.series[3],
            tip: "Duration",
            on: canvas
        ) {
            timing.with(nominalDuration: (timing.nominalDuration + $0.x).rounded(to: 0.01))
        }
    }

    private func drawHandles(of curve: Curve, on canvas: PanelCanvas) {
        let timing = selection.timing
        durationHandle(on: canvas)
        for end in [0, 1] {
            let controlPoint = Point(curve.numbers[2 * end], curve.numbers[2 * end + 1])
            let base = point(Double(end) * timing.duration, Double(end))
            let tip = end == 0 ? "How it sets off" : "How it arrives"
            handle(
                .curve, at: point(controlPoint.x * timing.duration, controlPoint.y), from: base, Theme.series[1],
                tip: tip, on: canvas
            ) { translation in
                var numbers = curve.numbers
                numbers[2 * end] = (controlPoint.x + translation.x / max(timing.duration, 0.01)).clamped(0, 1).rounded(
                    to: 0.01)
                numbers[2 * end + 1] = (controlPoint.y + translation.y).clamped(-2, 3).rounded(to: 0.01)
                return timing.with(
                    .curve(Curve(numbers[0], numbers[1], numbers[2], numbers[3])), duration: timing.duration)
            }
        }
    }

    private func drawHandles(of spring: Spring, on canvas: PanelCanvas) {
        let timing = selection.timing
        durationHandle(on: canvas)
        let seconds = spring.duration * 0.55
        let position = point(seconds, 1 + spring.bounce * Self.bounceHeight)
        handle(.bounce, at: position, from: point(seconds, 1), Theme.series[1], tip: "Bounce", on: canvas) {
            translation in
            let bounce = (spring.bounce + translation.y / Self.bounceHeight).clamped(-0.9, 0.9).rounded(to: 0.01)
            return timing.with(.spring(Spring(duration: spring.duration, bounce: bounce)))
        }
    }
}
