import LaminaAuthoring
import LaminaGraphics
import LaminaModel

/// The panel that edits one timing: its source location, its graph, the presets and its numbers.
struct TimingEditorView {
    private static let noteHeight: Double = 18
    private static let maxNoteCount: Int = 2
    private static let graphHeight: Double = 190
    private static let presets: (curves: [Curve], springs: [Spring]) = (
        [Curve(0, 0, 1, 1), .ease, Curve(0.42, 0, 1, 1), Curve(0, 0, 0.58, 1), Curve(0.42, 0, 0.58, 1)],
        [0, 0.15, 0.3].map { Spring(duration: 0.5, bounce: $0) }
    )
    /// The panel's height. It leaves space for all notes, so that nothing moves under the pointer when one appears.
    static let height: Double = 196 + graphHeight + Double(maxNoteCount) * noteHeight

    let selection: TimingSelection
    let context: FieldContext
    /// The timing to compare with: the original, or the edited one while the original is shown.
    let other: Timing
    let isShowingOriginal: Bool

    private var timing: Timing { selection.timing }

    func draw(on canvas: PanelCanvas, in frame: Rect, now: Time) {
        var remaining = frame
        canvas.heading("", in: remaining.takeTop(10))
        var header = remaining.takeTop(24)
        canvas.iconButton(.shortcut(.back), "close", in: header.takeRight(24), tip: "Close   Esc")
        canvas.text(selection.title, in: header, Theme.title)
        let locationRow = remaining.takeTop(Self.noteHeight)
        if selection.text.isBuiltInTransition {
            canvas.text(
                "Built in. A change puts a copy in the scene.", in: locationRow, Theme.small, Theme.tertiaryText)
        } else {
            canvas.link(to: selection.text.location, in: locationRow)
        }
        _ = remaining.takeTop(6)
        drawKinds(on: canvas, in: remaining.takeTop(26))
        _ = remaining.takeTop(8)
        let availableHeight = (remaining.size.y - (Self.height - Self.graphHeight - 90)).clamped(
            90, (frame.size.x * 0.85).rounded())
        let height = max(availableHeight - 23 * Double(selection.text.stepValues.count), 70)
        TimingGraph(selection, in: remaining.takeTop(height)).draw(
            on: canvas, elapsed: now - selection.start, isShowingOriginal: isShowingOriginal, other: other)
        _ = remaining.takeTop(8)
        drawPresets(on: canvas, in: remaining.takeTop(22))
        _ = remaining.takeTop(6)
        drawNumbers(on: canvas, in: &remaining)
        drawStep(on: canvas, in: &remaining)
        for usages in selection.text.usages.prefix(Self.maxNoteCount) {
            canvas.usages(usages, in: remaining.takeTop(Self.noteHeight))
        }
        guard selection.text.usages.contains(where: { !$0.locations.isEmpty }) else { return }
        let isLocal = context.controller.isLocal
        canvas.text(
            isLocal ? "Changes are for this layer only" : "Hold Alt to change this layer only",
            in: remaining.takeTop(Self.noteHeight), Theme.small, isLocal ? Theme.loop : Theme.tertiaryText)
    }

    private func control(for new: Timing) -> Playground.Control {
        .edit(EditControl(click: .change { try selection.edit(to: new) }))
    }

    /// Draws the switch between curve and spring. Switching restores the original timing if that was of the chosen
    /// kind.
    private func drawKinds(on canvas: PanelCanvas, in frame: Rect) {
        var segments: [Segment] = []
        let duration = timing.nominalDuration.rounded(to: 0.01).clamped(0.05, 60)
        let defaults = [
            timing.with(.curve(Curve(0, 0, 0.58, 1)), duration: duration),
            timing.with(.spring(Spring(duration: duration, bounce: 0.15))),
        ]
        for (title, defaultTiming) in zip(["Curve", "Spring"], defaults)
        where defaultTiming.isSpring || !selection.text.isRelease {
            let new =
                [timing, selection.original.with(delay: timing.delay)].first { $0.isSpring == defaultTiming.isSpring }
                ?? defaultTiming
            let tip =
                new.isSpring
                ? "Time it by a spring, which keeps its speed when it is interrupted" : "Time it by a Bézier curve"
            segments.append(
                Segment(control: control(for: new), title: title, isOn: new.isSpring == timing.isSpring, tip: tip))
        }
        canvas.segments(segments, in: frame)
    }

    private func drawPresets(on canvas: PanelCanvas, in frame: Rect) {
        var presets = Self.presets.curves.map { ($0.name ?? "", timing.with(.curve($0), duration: timing.duration)) }
        if timing.isSpring { presets = Self.presets.springs.map { ($0.name ?? "", timing.with(.spring($0))) } }
        let widths = presets.map { canvas.width(of: $0.0, Theme.small) }
        let padding = (frame.size.x + 4 - widths.reduce(0, +)) / Double(presets.count) - 4
        var row = frame
        for ((name, new), width) in zip(presets, widths) {
            canvas.chip(
                control(for: new), name, in: row.takeLeft(width + padding), isOn: timing.presetName == name,
                tip: "Use the preset \(name)")
            _ = row.takeLeft(4)
        }
    }

    private func scrubField(_ name: String, _ amount: Double, unit: String = "", make: @escaping (Double) -> Timing)
        -> ScrubField
    {
        scrubField(name, amount, unit: unit, change: { try selection.edit(to: make($0)) })
    }

    private func scrubField(
        _ name: String, _ amount: Double, unit: String, change: @escaping (Double) throws -> SceneEdit
    )
        -> ScrubField
    {
        ScrubField(name: name, amount: amount, unit: unit, step: 0.01, editForValue: change) { typed in
            guard let number = Arithmetic.evaluate(typed) else { throw EditError("'\(typed)' is not a number") }
            return try change(number.unit == "ms" ? number.amount / 1000 : number.amount)
        }
    }

    private func drawStep(on canvas: PanelCanvas, in remaining: inout Rect) {
        for (key, field) in selection.text.stepValues {
            var row = remaining.takeTop(23).inset(y: 1.5)
            canvas.text(
                key.prefix(1).uppercased() + key.dropFirst(), in: row.takeLeft(64), Theme.body, Theme.secondaryText)
            guard let seconds = field.seconds else {
                canvas.formula(field, in: row)
                continue
            }
            let scrubField = scrubField(
                key, seconds, unit: " s",
                change: {
                    try (context.controller.isLocal ? field.detached : field).edit(toSeconds: max($0, min(seconds, 0)))
                })
            canvas.cell(scrubField, in: row.takeRight(72), entry: context.entry)
        }
    }

    private func drawNumbers(on canvas: PanelCanvas, in remaining: inout Rect) {
        var rows: [(title: String, part: EditableTiming.Part, fields: [ScrubField])] = [
            (
                "Duration", .duration,
                [scrubField("duration", timing.nominalDuration, unit: " s", make: timing.with(nominalDuration:))]
            )
        ]
        switch timing.easing {
        case .spring(let spring):
            let bounce = scrubField("bounce", spring.bounce) {
                timing.with(.spring(Spring(duration: spring.duration, bounce: $0.clamped(-0.99, 0.99))))
            }
            rows.append(("Bounce", .bounce, [bounce]))
        case .curve(let curve):
            let dials = curve.numbers.enumerated().map { index, number in
                scrubField("curve \(index)", number) { new in
                    var numbers = curve.numbers
                    numbers[index] = index % 2 == 0 ? new.clamped(0, 1) : new
                    return timing.with(
                        .curve(Curve(numbers[0], numbers[1], numbers[2], numbers[3])), duration: timing.duration)
                }
            }
            rows.append(("Curve", .curve, dials))
        }
        if !selection.text.isRelease {
            rows.append(("Delay", .delay, [scrubField("delay", timing.delay, unit: " s", make: timing.with(delay:))]))
        }
        for (title, part, dials) in rows {
            var row = remaining.takeTop(23).inset(y: 1.5)
            canvas.text(title, in: row.takeLeft(64), Theme.body, Theme.secondaryText)
            if let formula = selection.text.formula(in: part) {
                canvas.formula(formula, in: row)
                continue
            }
            for scrubField in dials.reversed() {
                canvas.cell(scrubField, in: row.takeRight(dials.count == 1 ? 72 : 46), entry: context.entry)
                _ = row.takeRight(4)
            }
            guard part == .duration, timing.isSpring else { continue }
            canvas.text(
                "at rest after \(timing.duration.formatted(decimals: 2)) s", in: row.inset(x: 4), Theme.caption,
                Theme.tertiaryText, alignment: 1)
        }
    }
}

extension Timing {
    fileprivate var isSpring: Bool { if case .spring = easing { true } else { false } }

    fileprivate var presetName: String? {
        switch easing {
        case .curve(let curve): curve.name
        case .spring(let spring): spring.name
        }
    }
}
