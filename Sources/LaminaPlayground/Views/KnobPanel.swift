import Glibc
import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// A part of a knob that can be pressed or dragged.
struct KnobControl {
    let name: String
    /// The address of the screen or the instance that has the state, unless the scene does.
    let holder: String?
    let isSlider: Bool
    /// What the pointer sets it to at a point.
    let value: (Point) -> Value?
}

/// The state of the scene, its screens and its instances, as switches, sliders and colours.
struct KnobPanel {
    private static let rowHeight: Double = 28

    var scroll: Double = 0
    private var heldHeight: Double = 0

    /// In a loop it does not shrink, so that what lies below stays still while screens come and go.
    mutating func room(for knobs: [Knob], picker: ColorPicker, isLooping: Bool) -> Double {
        heldHeight = max(Double(knobs.count) * Self.rowHeight, isLooping ? heldHeight : 0)
        return heldHeight + height(of: knobs, picker: picker) - Double(knobs.count) * Self.rowHeight
    }

    private func height(of knobs: [Knob], picker: ColorPicker) -> Double {
        Double(knobs.count) * Self.rowHeight
            + (knobs.contains { $0.pickerName == picker.openName } ? ColorPicker.height : 0)
    }

    mutating func draw(_ knobs: [Knob], picker: ColorPicker, isDark: Bool, on canvas: PanelCanvas, in frame: Rect) {
        let height = height(of: knobs, picker: picker)
        scroll = scroll.clamped(0, max(height - frame.size.y, 0))
        canvas.place(.knobList, in: frame)
        canvas.scrollBar(beside: frame, height: height, scroll: scroll)
        var rest = frame.moved(by: Point(0, -scroll))
        let widest = knobs.map { canvas.width(of: $0.owner + $0.variable.name) + 20 }.max() ?? 0
        canvas.clipped(to: frame.inset(x: -8)) {
            for knob in knobs where rest.minimum.y < frame.maximum.y {
                var row = rest.takeTop(Self.rowHeight)
                drawName(of: knob, on: canvas, in: row.takeLeft(widest.clamped(92, 160)))
                draw(knob, on: canvas, in: row)
                guard case .color(let color) = knob.value, picker.openName == knob.pickerName else { continue }
                picker.draw(color, isDark: isDark, on: canvas, in: rest.takeTop(ColorPicker.height)) { choice in
                    switch choice {
                    case .slide(let color): knob.control(isSlider: true) { .color(color($0)) }
                    case .named(let name): knob.control { _ in Color(spelled: name, isDark: isDark).map(Value.color) }
                    }
                }
            }
        }
    }

    /// A knob that has left its first value has a pin, which writes it to the file.
    private func drawName(of knob: Knob, on canvas: PanelCanvas, in frame: Rect) {
        var row = frame
        let pin = row.takeRight(20).inset(y: 4)
        let owner = row.takeLeft(
            min(canvas.width(of: knob.owner), max(row.size.x - canvas.width(of: knob.variable.name), 0)))
        canvas.text(knob.owner, in: owner, Theme.body, Theme.faint)
        canvas.text(knob.variable.name, in: row, Theme.body)
        guard knob.value != knob.first, [.number, .color, .boolean].contains(knob.value.scalarType) else { return }
        canvas.iconButton(.keep(knob), "push_pin", in: pin, tip: "Keep as its first value")
    }

    private func draw(_ knob: Knob, on canvas: PanelCanvas, in frame: Rect) {
        var row = frame
        switch knob.value {
        case .boolean(let isOn) where knob.canTurn:
            canvas.toggle(knob.control { _ in .boolean(!isOn) }, isOn: isOn, in: row.takeRight(34).inset(y: 4))
        case .number(let number) where knob.canTurn:
            canvas.text(number.brief, in: row.takeRight(48), Theme.body, Theme.quiet, alignment: 1)
            let (range, step) = knob.scale
            let track = row.inset(x: 8, y: 12)
            let length = range.upperBound - range.lowerBound
            let control = knob.control(isSlider: true) { point in
                let steps = (((point.x - track.minimum.x) / track.size.x).clamped(0, 1) * length / step).rounded()
                // As a recording spells it.
                return Double(min(range.lowerBound + steps * step, range.upperBound).formatted).map(Value.number)
            }
            canvas.place(control, in: row)
            let reach = ((number - range.lowerBound) / length).clamped(0, 1) * track.size.x
            canvas.box(track, radius: 2, Theme.raised)
            canvas.box(Rect(origin: track.minimum, size: Size(reach, 4)), radius: 2, Theme.accent)
            canvas.dot(Point(track.minimum.x + reach, track.center.y), diameter: 14, .white)
        case .color(let color):
            if knob.canTurn { canvas.place(.edit(Handle(click: .pick(knob.pickerName))), in: frame) }
            canvas.box(row.takeRight(34).inset(y: 4), radius: 6, color, border: Theme.rim)
            canvas.text(color.hex, in: row.inset(x: 8), Theme.body, Theme.quiet, alignment: 1)
        case .list(let items):
            canvas.text(
                "\(items.count) \(items.count == 1 ? "item" : "items")", in: row, Theme.body, Theme.faint, alignment: 1)
        default: canvas.text(knob.value.text(isDark: false), in: row, Theme.body, Theme.faint, alignment: 1)
        }
    }
}

extension Knob {
    /// What stands before its name.
    fileprivate var owner: String { holder.map { $0.title + "." } ?? "" }
    fileprivate var pickerName: String { "knob \(holder?.identity ?? "") \(variable.name)" }

    fileprivate func control(isSlider: Bool = false, value: @escaping (Point) -> Value?) -> Playground.Control {
        .knob(KnobControl(name: variable.name, holder: holder?.address, isSlider: isSlider, value: value))
    }
    /// The range that the scene gives. Without one: up to about twice the first value, by whole numbers if that is one.
    fileprivate var scale: (range: ClosedRange<Double>, step: Double) {
        var first = 0.0
        if case .number(let number) = self.first { first = number.clamped(-1e9, 1e9) }
        let isWhole = first == first.rounded()
        let reach = isWhole ? max(abs(first) * 2, 10) : (abs(first) <= 1 ? 1 : (abs(first) * 2).rounded(.up))
        let range = variable.range ?? (first < 0 ? -reach : 0)...reach
        let fine = max(pow(10, log10((range.upperBound - range.lowerBound) / 100).rounded(.down)), 1e-6)
        return (range, variable.step ?? (variable.range == nil && isWhole ? max(fine, 1) : fine))
    }
}

extension Double {
    /// With no more decimals than fit a panel.
    var brief: String { (abs(self) >= 100 ? (self * 10).rounded() / 10 : (self * 1000).rounded() / 1000).formatted }
}
