import LaminaGraphics
import LaminaScene

/// The panel for one timing: where it is written, its picture, the presets and its numbers.
struct TuningView {
    private static let noteHeight: Double = 18
    private static let mostNotes: Int = 2
    private static let pictureHeight: Double = 190
    private static let presets: (curves: [Curve], springs: [Spring]) = (
        [Curve(0, 0, 1, 1), .ease, Curve(0.42, 0, 1, 1), Curve(0, 0, 0.58, 1), Curve(0.42, 0, 0.58, 1)],
        [0, 0.15, 0.3].map { Spring(duration: 0.5, bounce: $0) }
    )
    /// With room for all notes, so that nothing moves under the pointer when one comes.
    static let height: Double = 196 + pictureHeight + Double(mostNotes) * noteHeight

    let tuning: Tuning
    let entry: TextEntry?
    /// The timing that is not on show: as it was, or while that is on show, as it is.
    let other: Timing
    let isFlipped: Bool

    private var timing: Timing { tuning.timing }

    /// `buttons` draws those that all editing has.
    func draw(on canvas: PanelCanvas, in frame: Rect, now: Time, buttons: (Rect) -> Void) {
        var rest = frame
        canvas.heading("", in: rest.takeTop(10))
        var header = rest.takeTop(24)
        canvas.iconButton(.shortcut(.back), "close", in: header.takeRight(24), tip: "Close   Esc")
        canvas.text(tuning.title, in: header, Theme.title)
        let place = rest.takeTop(Self.noteHeight)
        if tuning.text.isBuiltInTransition {
            canvas.text("Built in. A change puts a copy in the scene.", in: place, Theme.small, Theme.faint)
        } else {
            canvas.link(to: tuning.text.location, in: place)
        }
        _ = rest.takeTop(6)
        var row = rest.takeTop(24)
        buttons(row.takeRight(78))
        drawKinds(on: canvas, in: row.takeLeft(140))
        _ = rest.takeTop(8)
        let room = (rest.size.y - (Self.height - Self.pictureHeight - 90)).clamped(90, Self.pictureHeight)
        let height = max(room - 23 * Double(tuning.text.stepFields.count), 70)
        TimingPicture(tuning, in: rest.takeTop(height)).draw(
            on: canvas, elapsed: now - tuning.start, isFlipped: isFlipped, other: other)
        _ = rest.takeTop(8)
        drawPresets(on: canvas, in: rest.takeTop(22))
        _ = rest.takeTop(6)
        drawNumbers(on: canvas, in: &rest)
        drawStep(on: canvas, in: &rest)
        for sharing in tuning.text.sharings.prefix(Self.mostNotes) {
            canvas.sharing(sharing, in: rest.takeTop(Self.noteHeight))
        }
    }

    private func control(for new: Timing) -> Playground.Control {
        .edit(Handle(click: .change { try tuning.edit(to: new) }))
    }

    /// A switch goes back to what was there, if that was of the kind.
    private func drawKinds(on canvas: PanelCanvas, in frame: Rect) {
        var row = frame
        let pace = timing.pace.rounded(to: 0.01).clamped(0.05, 60)
        let fresh = [
            timing.with(.curve(Curve(0, 0, 0.58, 1)), duration: pace),
            timing.with(.spring(Spring(duration: pace, bounce: 0.15))),
        ]
        for (title, standard) in zip(["Curve", "Spring"], fresh) where standard.isSpring || !tuning.text.isRelease {
            let new =
                [timing, tuning.before.with(delay: timing.delay)].first { $0.isSpring == standard.isSpring } ?? standard
            canvas.chip(control(for: new), title, in: row.takeLeft(66), isOn: standard.isSpring == timing.isSpring)
            _ = row.takeLeft(4)
        }
    }

    private func drawPresets(on canvas: PanelCanvas, in frame: Rect) {
        var presets = Self.presets.curves.map { ($0.name ?? "", timing.with(.curve($0), duration: timing.duration)) }
        if timing.isSpring { presets = Self.presets.springs.map { ($0.name ?? "", timing.with(.spring($0))) } }
        let widths = presets.map { canvas.width(of: $0.0, Theme.small) }
        let padding = (frame.size.x + 4 - widths.reduce(0, +)) / Double(presets.count) - 4
        var row = frame
        for ((name, new), width) in zip(presets, widths) {
            canvas.chip(control(for: new), name, in: row.takeLeft(width + padding), isOn: timing.presetName == name)
            _ = row.takeLeft(4)
        }
    }

    private func dial(_ name: String, _ amount: Double, unit: String = "", make: @escaping (Double) -> Timing) -> Dial {
        dial(name, amount, unit: unit, change: { try tuning.edit(to: make($0)) })
    }

    private func dial(_ name: String, _ amount: Double, unit: String, change: @escaping (Double) throws -> SceneEdit)
        -> Dial
    {
        Dial(name: name, amount: amount, unit: unit, step: 0.01, change: change) { typed in
            let text = typed.lowercased().replacing(",", by: ".").filter { $0 != " " }
            guard let number = Double(text.prefix { !$0.isLetter }), number.isFinite else {
                throw Refusal("'\(typed)' is not a number")
            }
            return try change(text.hasSuffix("ms") ? number / 1000 : number)
        }
    }

    private func drawStep(on canvas: PanelCanvas, in rest: inout Rect) {
        for (key, field) in tuning.text.stepFields {
            var row = rest.takeTop(23).inset(y: 1.5)
            canvas.text(key.prefix(1).uppercased() + key.dropFirst(), in: row.takeLeft(64), Theme.body, Theme.quiet)
            guard let seconds = field.seconds else {
                canvas.formula(field, in: row)
                continue
            }
            let dial = dial(key, seconds, unit: " s", change: { try field.edit(toSeconds: max($0, min(seconds, 0))) })
            canvas.cell(dial, in: row.takeRight(72), entry: entry)
        }
    }

    private func drawNumbers(on canvas: PanelCanvas, in rest: inout Rect) {
        var rows: [(title: String, part: TimingText.Part, dials: [Dial])] = [
            ("Duration", .duration, [dial("duration", timing.pace, unit: " s", make: timing.with(pace:))])
        ]
        switch timing.easing {
        case .spring(let spring):
            let bounce = dial("bounce", spring.bounce) {
                timing.with(.spring(Spring(duration: spring.duration, bounce: $0.clamped(-0.99, 0.99))))
            }
            rows.append(("Bounce", .bounce, [bounce]))
        case .curve(let curve):
            let dials = curve.numbers.enumerated().map { index, number in
                dial("curve \(index)", number) { new in
                    var numbers = curve.numbers
                    numbers[index] = index % 2 == 0 ? new.clamped(0, 1) : new
                    return timing.with(
                        .curve(Curve(numbers[0], numbers[1], numbers[2], numbers[3])), duration: timing.duration)
                }
            }
            rows.append(("Curve", .curve, dials))
        }
        if !tuning.text.isRelease {
            rows.append(("Delay", .delay, [dial("delay", timing.delay, unit: " s", make: timing.with(delay:))]))
        }
        for (title, part, dials) in rows {
            var row = rest.takeTop(23).inset(y: 1.5)
            canvas.text(title, in: row.takeLeft(64), Theme.body, Theme.quiet)
            if let formula = tuning.text.formula(in: part) {
                canvas.formula(formula, in: row)
                continue
            }
            for dial in dials.reversed() {
                canvas.cell(dial, in: row.takeRight(dials.count == 1 ? 72 : 46), entry: entry)
                _ = row.takeRight(4)
            }
            guard part == .duration, timing.isSpring else { continue }
            canvas.text(
                "at rest after \(timing.duration.formatted(decimals: 2)) s", in: row.inset(x: 4), Theme.caption,
                Theme.faint, alignment: 1)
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
