import Glibc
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

/// Shows the state variables of the scene, its screens and its component instances as switches, sliders and colour
/// wells.
struct KnobPanel {
    private static let rowHeight: Double = 28

    var scroll: Double = 0
    private var reservedHeight: Double = 0

    /// Returns the height that the panel needs. It never shrinks during a loop, so that the content below stays put
    /// while screens come and go.
    mutating func preferredHeight(for knobs: [Knob], picker: ColorPicker, isLooping: Bool) -> Double {
        reservedHeight = max(Double(knobs.count) * Self.rowHeight, isLooping ? reservedHeight : 0)
        return reservedHeight + height(of: knobs, picker: picker) - Double(knobs.count) * Self.rowHeight
    }

    private func height(of knobs: [Knob], picker: ColorPicker) -> Double {
        Double(knobs.count) * Self.rowHeight
            + (knobs.contains { $0.pickerName == picker.openName } ? ColorPicker.height : 0)
    }

    mutating func draw(_ knobs: [Knob], picker: ColorPicker, isDark: Bool, on canvas: PanelCanvas, in frame: Rect) {
        let height = height(of: knobs, picker: picker)
        scroll = scroll.clamped(0, max(height - frame.size.y, 0))
        canvas.addControl(.knobList, in: frame)
        canvas.scrollBar(beside: frame, height: height, scroll: scroll)
        var remaining = frame.moved(by: Point(0, -scroll))
        let widest = knobs.map { canvas.width(of: $0.ownerPrefix + $0.variable.name) + 20 }.max() ?? 0
        canvas.clipped(to: frame.inset(x: -8)) {
            for knob in knobs where remaining.minimum.y < frame.maximum.y {
                var row = remaining.takeTop(Self.rowHeight)
                drawName(of: knob, on: canvas, in: row.takeLeft(widest.clamped(92, 160)))
                draw(knob, on: canvas, in: row)
                guard case .color(let color) = knob.value, picker.openName == knob.pickerName else { continue }
                picker.draw(color, isDark: isDark, on: canvas, in: remaining.takeTop(ColorPicker.height)) { choice in
                    switch choice {
                    case .slide(let color): knob.control(isSlider: true) { .color(color($0)) }
                    case .named(let name): knob.control { _ in Color(spelled: name, isDark: isDark).map(Value.color) }
                    }
                }
            }
        }
    }

    /// Draws a knob's name. If its value differs from the initial one, a pin button writes it to the file.
    private func drawName(of knob: Knob, on canvas: PanelCanvas, in frame: Rect) {
        var row = frame
        let pin = row.takeRight(20).inset(y: 4)
        let owner = row.takeLeft(
            min(canvas.width(of: knob.ownerPrefix), max(row.size.x - canvas.width(of: knob.variable.name), 0)))
        canvas.text(knob.ownerPrefix, in: owner, Theme.body, Theme.tertiaryText)
        canvas.text(knob.variable.name, in: row, Theme.body)
        guard knob.value != knob.initialValue, [.number, .color, .boolean].contains(knob.value.scalarType) else {
            return
        }
        canvas.iconButton(.pinKnob(knob), "push_pin", in: pin, tip: "Keep as its first value")
    }

    private func draw(_ knob: Knob, on canvas: PanelCanvas, in frame: Rect) {
        var row = frame
        switch knob.value {
        case .boolean(let isOn) where knob.isEditable:
            canvas.toggle(knob.control { _ in .boolean(!isOn) }, isOn: isOn, in: row.takeRight(34).inset(y: 4))
        case .number(let number) where knob.isEditable:
            canvas.text(number.brief, in: row.takeRight(48), Theme.body, Theme.secondaryText, alignment: 1)
            let (range, step) = knob.sliderScale
            let track = row.inset(x: 8, y: 12)
            let length = range.upperBound - range.lowerBound
            let control = knob.control(isSlider: true) { point in
                let steps = (((point.x - track.minimum.x) / track.size.x).clamped(0, 1) * length / step).rounded()
                // Round the value the way a recording serializes it.
                return Double(min(range.lowerBound + steps * step, range.upperBound).formatted).map(Value.number)
            }
            canvas.addControl(control, in: row)
            let filledWidth = ((number - range.lowerBound) / length).clamped(0, 1) * track.size.x
            canvas.box(track, radius: 2, Theme.raised)
            canvas.box(Rect(origin: track.minimum, size: Size(filledWidth, 4)), radius: 2, Theme.accent)
            canvas.dot(Point(track.minimum.x + filledWidth, track.center.y), diameter: 14, .white)
        case .color(let color):
            if knob.isEditable { canvas.addControl(.edit(EditControl(click: .pick(knob.pickerName))), in: frame) }
            canvas.box(row.takeRight(34).inset(y: 4), radius: 6, color, border: Theme.swatchBorder)
            canvas.text(color.hex, in: row.inset(x: 8), Theme.body, Theme.secondaryText, alignment: 1)
        case .list(let items):
            canvas.text(
                "\(items.count) \(items.count == 1 ? "item" : "items")", in: row, Theme.body, Theme.tertiaryText,
                alignment: 1)
        default: canvas.text(knob.value.text(isDark: false), in: row, Theme.body, Theme.tertiaryText, alignment: 1)
        }
    }
}

extension Knob {
    /// The prefix of the knob's label: the owner's title and a dot, or nothing for the scene's own state.
    fileprivate var ownerPrefix: String { owner.map { $0.title + "." } ?? "" }
    fileprivate var pickerName: String { "knob \(owner?.identity ?? "") \(variable.name)" }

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
