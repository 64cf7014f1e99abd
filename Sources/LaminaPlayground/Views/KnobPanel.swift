import Glibc
import LaminaGraphics
import LaminaRuntime
import LaminaScene

enum ColorChannel: Int, CaseIterable { case hue, saturation, brightness, alpha }

/// A part of a knob that can be pressed or dragged.
struct KnobControl {
    enum Kind {
        case toggle(to: Bool)
        case slider(track: Rect, range: ClosedRange<Double>, step: Double)
        case swatch(Color)
        case channel(ColorChannel, track: Rect)
    }

    let name: String
    let kind: Kind

    var isSlider: Bool {
        switch kind {
        case .slider, .channel: true
        case .toggle, .swatch: false
        }
    }
}

/// The scene's state, as switches, sliders and colours.
struct KnobPanel {
    private static let rowHeight: Double = 28
    private static let channelHeight: Double = 20

    var scroll: Double = 0
    /// The colour whose sliders are open. Its channels are kept, as grey has no hue to read back.
    private var opened: (name: String, channels: SIMD4<Double>)?

    func height(of knobs: [Knob]) -> Double {
        Double(knobs.count) * Self.rowHeight
            + (knobs.contains { $0.variable.name == opened?.name } ? 4 * Self.channelHeight : 0)
    }

    mutating func press(_ control: KnobControl) {
        if case .swatch(let color) = control.kind {
            opened = opened?.name == control.name ? nil : (control.name, color.channels)
        }
    }

    mutating func value(of control: KnobControl, at point: Point) -> Value? {
        func share(_ track: Rect) -> Double { ((point.x - track.minimum.x) / track.size.x).clamped(0, 1) }
        switch control.kind {
        case .toggle(let isOn): return .boolean(isOn)
        case .swatch: return nil
        case .slider(let track, let range, let step):
            let steps = (share(track) * (range.upperBound - range.lowerBound) / step).rounded()
            // As a recording spells it.
            return Double(min(range.lowerBound + steps * step, range.upperBound).formatted).map(Value.number)
        case .channel(let channel, let track):
            opened?.channels[channel.rawValue] = share(track)
            return opened.flatMap { Color(spelled: Color(channels: $0.channels).hex, isDark: false) }.map(Value.color)
        }
    }

    mutating func draw(_ knobs: [Knob], on canvas: Canvas<Playground.Control>, in frame: Rect) {
        scroll = scroll.clamped(0, max(height(of: knobs) - frame.size.y, 0))
        canvas.place(.knobList, in: frame)
        canvas.scrollBar(beside: frame, height: height(of: knobs), scroll: scroll)
        var rest = frame.moved(by: Point(0, -scroll))
        canvas.clipped(to: frame.inset(x: -8)) {
            for knob in knobs where rest.minimum.y < frame.maximum.y {
                var row = rest.takeTop(Self.rowHeight)
                canvas.text(knob.variable.name, in: row.takeLeft(92), Theme.body)
                draw(knob, on: canvas, in: row)
                guard case .color(let color) = knob.value, opened?.name == knob.variable.name else { continue }
                if opened.map({ Color(channels: $0.channels).hex }) != color.hex { opened?.channels = color.channels }
                for channel in ColorChannel.allCases { draw(channel, on: canvas, in: rest.takeTop(Self.channelHeight)) }
            }
        }
    }

    private func draw(_ knob: Knob, on canvas: Canvas<Playground.Control>, in frame: Rect) {
        var row = frame
        func place(_ kind: KnobControl.Kind, in area: Rect) {
            canvas.place(.knob(KnobControl(name: knob.variable.name, kind: kind)), in: area)
        }
        switch knob.value {
        case .boolean(let isOn):
            let track = row.takeRight(34).inset(y: 4)
            place(.toggle(to: !isOn), in: frame)
            canvas.box(track, radius: 10, isOn ? Color(hex: 0x30D158) : Theme.raised)
            canvas.dot(Point(isOn ? track.maximum.x - 10 : track.minimum.x + 10, track.center.y), diameter: 16, .white)
        case .number(let number):
            canvas.text(number.brief, in: row.takeRight(48), Theme.body, Theme.quiet, alignment: 1)
            let (range, step) = knob.scale
            let track = row.inset(x: 8, y: 12)
            place(.slider(track: track, range: range, step: step), in: row)
            let reach =
                ((number - range.lowerBound) / (range.upperBound - range.lowerBound)).clamped(0, 1) * track.size.x
            canvas.box(track, radius: 2, Theme.raised)
            canvas.box(Rect(origin: track.minimum, size: Size(reach, 4)), radius: 2, Theme.accent)
            canvas.dot(Point(track.minimum.x + reach, track.center.y), diameter: 14, .white)
        case .color(let color):
            place(.swatch(color), in: frame)
            canvas.box(row.takeRight(34).inset(y: 4), radius: 6, color, border: Color.white.faded(to: 0.25))
            canvas.text(color.hex, in: row.inset(x: 8), Theme.body, Theme.quiet, alignment: 1)
        case .list(let items):
            canvas.text(
                "\(items.count) \(items.count == 1 ? "item" : "items")", in: row, Theme.body, Theme.faint, alignment: 1)
        default: canvas.text(knob.value.text(isDark: false), in: row, Theme.body, Theme.faint, alignment: 1)
        }
    }

    private func draw(_ channel: ColorChannel, on canvas: Canvas<Playground.Control>, in frame: Rect) {
        guard let (name, channels) = opened else { return }
        var row = frame
        canvas.text(
            "\(channel)", in: row.takeLeft(92).inset(x: 10), Theme.caption,
            Theme.quiet)
        let track = row.inset(x: 8, y: 6)
        canvas.place(.knob(KnobControl(name: name, kind: .channel(channel, track: track))), in: row)
        let stops = (0...6).map { step in
            var shown = channel == .hue ? SIMD4(0, 0.8, 1, 1) : SIMD4(channels[0], channels[1], channels[2], 1)
            shown[channel.rawValue] = Double(step) / 6
            return Gradient.Stop(position: shown[channel.rawValue], color: Color(channels: shown).premultiplied)
        }
        canvas.box(
            track, radius: 4,
            paint: .gradient(Gradient(kind: .linear, stops: stops, from: Point(0, 0.5), to: Point(1, 0.5))),
            border: Theme.line)
        canvas.dot(
            Point(track.minimum.x + channels[channel.rawValue] * track.size.x, track.center.y), diameter: 12, .white,
            border: Theme.panel)
    }
}

extension Knob {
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

extension Color {
    /// From hue, saturation, brightness and alpha, each from 0 to 1.
    fileprivate init(channels: SIMD4<Double>) {
        let parts = [5.0, 3, 1].map { offset in
            let sector = (offset + channels[0] * 6).truncatingRemainder(dividingBy: 6)
            return channels[2] * (1 - channels[1] * min(sector, 4 - sector).clamped(0, 1))
        }
        self.init(red: parts[0], green: parts[1], blue: parts[2], alpha: channels[3])
    }

    fileprivate var channels: SIMD4<Double> {
        let most = max(red, green, blue)
        let spread = most - min(red, green, blue)
        guard spread > 0 else { return SIMD4(0, 0, most, alpha) }
        let sector =
            most == red
            ? (green - blue) / spread + 6 : most == green ? (blue - red) / spread + 2 : (red - green) / spread + 4
        return SIMD4(sector.truncatingRemainder(dividingBy: 6) / 6, spread / most, most, alpha)
    }
}

extension Double {
    /// With no more decimals than fit a panel.
    var brief: String { (abs(self) >= 100 ? (self * 10).rounded() / 10 : (self * 1000).rounded() / 1000).formatted }
}
