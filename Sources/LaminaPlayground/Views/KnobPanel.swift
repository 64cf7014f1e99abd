import Glibc
import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// A part of a knob, the control for a state variable, that can be pressed or dragged.
package struct KnobControl {
    package let name: String
    /// The address of the screen or component instance that owns the variable, or nil if the scene does.
    let ownerAddress: String?
    let isSlider: Bool
    /// Returns the variable's value for a pointer position in window points.
    let value: (Point) -> Value?
}

/// Shows the state variables of the scene and its screens as switches, sliders, segments and colour wells. Those of
/// component instances follow in a section that starts out folded.
struct KnobPanel {
    private static let rowHeight: Double = 28
    private static let componentSection: String = "components"

    var scroll: Double = 0
    private var reservedHeight: Double = 0

    /// Returns the height that the panel needs. It never shrinks during a loop, so that the tree stays put while
    /// screens come and go.
    mutating func preferredHeight(
        for knobs: [Knob], context: FieldContext, width: Double, isLooping: Bool, on canvas: PanelCanvas
    ) -> Double {
        let height = Self.height(of: knobs, context: context, width: width, on: canvas)
        reservedHeight = max(height, isLooping ? reservedHeight : 0)
        return reservedHeight
    }

    private static func height(of knobs: [Knob], context: FieldContext, width: Double, on canvas: PanelCanvas) -> Double
    {
        let shown = knobs.filter { !$0.isPrivate || context.isOpen(componentSection, byDefault: false) }
        let choiceRows = shown.reduce(0) { $0 + $1.choiceRows(width: width, on: canvas).count }
        return Double(shown.count + choiceRows + (knobs.contains(where: \.isPrivate) ? 1 : 0)) * rowHeight
    }

    mutating func draw(_ knobs: [Knob], context: FieldContext, on canvas: PanelCanvas, in frame: Rect) {
        let height = Self.height(of: knobs, context: context, width: frame.size.x, on: canvas)
        scroll = scroll.clamped(0, max(height - frame.size.y + 6, 0))
        canvas.addControl(.knobList, in: frame)
        canvas.scrollBar(beside: frame, height: height, scroll: scroll)
        var remaining = frame.moved(by: Point(0, -scroll))
        func draw(_ knobs: [Knob]) {
            let widest = knobs.map { canvas.width(of: $0.ownerPrefix + $0.variable.name) + 22 }.max() ?? 0
            for knob in knobs where remaining.minimum.y < frame.maximum.y {
                var row = remaining.takeTop(Self.rowHeight)
                let choiceRows = knob.choiceRows(width: frame.size.x, on: canvas)
                let nameWidth =
                    knob.isSlider ? widest.clamped(64, frame.size.x * 0.5) : row.size.x - (choiceRows.isEmpty ? 96 : 0)
                Self.drawName(of: knob, on: canvas, in: row.takeLeft(nameWidth))
                if choiceRows.isEmpty { Self.draw(knob, context: context, on: canvas, in: row) }
                for segments in choiceRows {
                    canvas.segments(segments, in: remaining.takeTop(Self.rowHeight).inset(y: 1).moved(by: Point(0, -2)))
                }
            }
        }
        canvas.clipped(to: frame.inset(x: -8)) {
            draw(knobs.filter { !$0.isPrivate })
            let privateKnobs = knobs.filter(\.isPrivate)
            guard !privateKnobs.isEmpty else { return }
            let isOpen = context.isOpen(Self.componentSection, byDefault: false)
            canvas.sectionTitle(
                "Inside components (\(privateKnobs.count))", named: Self.componentSection, isOpen: isOpen,
                in: remaining.takeTop(Self.rowHeight), font: Theme.small)
            if isOpen { draw(privateKnobs) }
        }
    }

    /// Draws a knob's name. If its value differs from the initial one, a pin button writes it to the file.
    private static func drawName(of knob: Knob, on canvas: PanelCanvas, in frame: Rect) {
        var row = frame.inset(x: 10).moved(by: Point(-10, 0))
        let nameWidth = canvas.width(of: knob.variable.name)
        let owner = row.takeLeft(min(canvas.width(of: knob.ownerPrefix), max(row.size.x - nameWidth, 0)))
        canvas.text(knob.ownerPrefix, in: owner, Theme.body, Theme.tertiaryText)
        let used = canvas.text(knob.variable.name, in: row, Theme.body, Theme.secondaryText)
        let canPin = [.number, .color, .boolean].contains(knob.value.scalarType) || !knob.variable.choices.isEmpty
        guard knob.value != knob.initialValue, canPin else { return }
        let pin = Rect(row.minimum.x + used + 1, row.minimum.y + 4, 20, 20)
        canvas.iconButton(.pinKnob(knob), "push_pin", in: pin, tip: "Keep as its first value")
    }

    private static func draw(_ knob: Knob, context: FieldContext, on canvas: PanelCanvas, in frame: Rect) {
        var row = frame
        switch knob.value {
        case .boolean(let isOn) where knob.isEditable:
            canvas.toggle(
                knob.control { _ in .boolean(!isOn) }, isOn: isOn, in: row.takeRight(32).inset(y: 5),
                tip: "Turn \(knob.variable.name) \(isOn ? "off" : "on")")
        case .number(let number) where knob.isEditable:
            drawSlider(of: knob, at: number, entry: context.entry, on: canvas, in: row)
        case .color(let color): drawWell(of: knob, color: color, context: context, on: canvas, in: row)
        case .text(let text) where knob.isEditable:
            let typing = TextEntry.Destination.knob(name: knob.variable.name, ownerAddress: knob.owner?.address) {
                .text($0)
            }
            let field = TextEntry(name: knob.fieldName, text: text, to: typing)
            canvas.cell(
                EditControl(click: .type(field)), named: field.name, text, in: row.inset(y: 3), entry: context.entry)
        case .list(let items):
            let count = "\(items.count) \(items.count == 1 ? "item" : "items")"
            canvas.text(count, in: row, Theme.body, Theme.tertiaryText, alignment: 1)
        default: canvas.text(knob.value.text(isDark: false), in: row, Theme.body, Theme.tertiaryText, alignment: 1)
        }
    }

    private static func drawSlider(
        of knob: Knob, at number: Double, entry: TextEntry?, on canvas: PanelCanvas, in frame: Rect
    ) {
        var row = frame
        let (range, step) = knob.sliderScale
        let typing = knob.destination { text in Arithmetic.evaluate(text).map { .number($0.amount.rounded(to: 0.0001)) }
        }
        let field = TextEntry(name: knob.fieldName, text: number.brief, step: step, to: typing)
        canvas.cell(
            EditControl(click: .type(field)), named: field.name, field.text, in: row.takeRight(44).inset(y: 3),
            entry: entry)
        _ = row.takeRight(4)
        let track = row.inset(x: 7, y: 12)
        let length = range.upperBound - range.lowerBound
        let control = knob.control(isSlider: true) { point in
            let steps = (((point.x - track.minimum.x) / track.size.x).clamped(0, 1) * length / step).rounded()
            // Round the value the way a recording serializes it.
            return Double(min(range.lowerBound + steps * step, range.upperBound).formatted).map(Value.number)
        }
        canvas.addControl(control, in: row)
        let filledWidth = ((number - range.lowerBound) / length).clamped(0, 1) * track.size.x
        canvas.box(track, radius: 2, Theme.raised)
        canvas.box(Rect(origin: track.minimum, size: Size(filledWidth, 4)), radius: 2, Theme.primary)
        canvas.dot(Point(track.minimum.x + filledWidth, track.center.y), diameter: 12, .white)
    }

    private static func drawWell(
        of knob: Knob, color: Color, context: FieldContext, on canvas: PanelCanvas, in frame: Rect
    ) {
        var row = frame
        let well = row.takeRight(32).inset(y: 5)
        let isOpen = context.picker.openName == knob.fieldName
        canvas.swatch(color, in: well, radius: 5, isOn: isOpen)
        guard knob.isEditable else { return }
        canvas.addControl(
            .edit(EditControl(click: .pick(knob.fieldName))), in: well, tip: "Pick a colour   \(color.hex)")
        guard isOpen else { return }
        let isDark = context.isDark
        context.picker.target = ColorPicker.Target(
            title: knob.variable.name, color: color, name: nil, anchor: well,
            slider: { color in knob.control(isSlider: true) { .color(color($0)) } },
            choice: { _, color in knob.control { _ in .color(color) } },
            typing: knob.destination { text in
                [text, "#" + text].compactMap { Color(spelled: $0, isDark: isDark) }.first.map(Value.color)
            })
    }
}

extension Knob {
    /// The prefix of the knob's label: the owner's title and a dot, or nothing for the scene's own state.
    fileprivate var ownerPrefix: String { owner.map { $0.title + "." } ?? "" }
    fileprivate var fieldName: String { "knob \(owner?.identity ?? "") \(variable.name)" }
    fileprivate var isPrivate: Bool { owner?.template.isInstance == true && owner?.isScreen == false }
    fileprivate var isSlider: Bool { isEditable && value.scalarType == .number && variable.choices.isEmpty }

    /// Returns the segments of a `oneOf` variable, in rows that each fit `width`.
    fileprivate func choiceRows(width: Double, on canvas: PanelCanvas) -> [[Segment]] {
        var rows: [[Segment]] = []
        for (choice, option) in zip(variable.choices, variable.allowedValues) where isEditable {
            let segment = Segment(
                control: control { _ in option }, title: choice, isOn: value == option,
                tip: "Set \(variable.name) to \(choice)")
            if let last = rows.last, canvas.width(of: last + [segment]) <= width {
                rows[rows.count - 1].append(segment)
            } else {
                rows.append([segment])
            }
        }
        return rows
    }

    /// Returns the destination for typed text. `parse` returns nil for text that is no value of the variable.
    fileprivate func destination(parse: @escaping (String) -> Value?) -> TextEntry.Destination {
        .knob(name: variable.name, ownerAddress: owner?.address) { [name = variable.name] text in
            guard let value = parse(String(text.trimmed)) else { throw EditError("'\(name)' cannot be '\(text)'") }
            return value
        }
    }

    fileprivate func control(isSlider: Bool = false, value: @escaping (Point) -> Value?) -> Playground.Control {
        .knob(KnobControl(name: variable.name, ownerAddress: owner?.address, isSlider: isSlider, value: value))
    }
    /// The slider's range and step, as the scene declares them. By default the range extends to about twice the initial
    /// value, in whole steps if that is an integer.
    fileprivate var sliderScale: (range: ClosedRange<Double>, step: Double) {
        var initial = 0.0
        if case .number(let number) = self.initialValue { initial = number.clamped(-1e9, 1e9) }
        let isInteger = initial == initial.rounded()
        let extent = isInteger ? max(abs(initial) * 2, 10) : (abs(initial) <= 1 ? 1 : (abs(initial) * 2).rounded(.up))
        let range = variable.range ?? (initial < 0 ? -extent : 0)...extent
        let fine = max(pow(10, log10((range.upperBound - range.lowerBound) / 100).rounded(.down)), 1e-6)
        return (range, variable.step ?? (variable.range == nil && isInteger ? max(fine, 1) : fine))
    }
}

extension Double {
    /// The number formatted with few enough decimals to fit the panel.
    var brief: String { (abs(self) >= 100 ? (self * 10).rounded() / 10 : (self * 1000).rounded() / 1000).formatted }
}
