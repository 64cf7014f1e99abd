import LaminaGraphics
import LaminaModel

/// A colour picker with a square for saturation and brightness, sliders for hue and alpha, and the system colours. Only
/// one is open at a time.
final class ColorPicker {
    enum Choice {
        /// A region that maps the pointer's position to a colour during a press or a drag.
        case slide((Point) -> Color)
        case named(String)
    }

    static let height: Double = 146
    private static let names: [String] = [
        "systemRed", "systemOrange", "systemYellow", "systemGreen", "systemTeal", "systemBlue", "systemIndigo",
        "systemPurple", "systemPink", "systemGray", "label", "systemBackground",
    ]

    private(set) var openName: String?
    /// The current hue, saturation, brightness and alpha. They are stored because the hue cannot be recovered from a
    /// grey.
    private var hsba: SIMD4<Double> = .zero

    func toggle(_ name: String) { openName = openName == name ? nil : name }

    func draw(
        _ color: Color, isDark: Bool, on canvas: PanelCanvas, in frame: Rect, control: (Choice) -> Playground.Control
    ) {
        if canvas.pointer != nil, Color(hsba: hsba).hex != color.hex { hsba = color.hsba }
        var remaining = frame.inset(y: 4)
        func slide(_ area: Rect, _ change: @escaping (inout SIMD4<Double>, Point) -> Void) {
            let choice = Choice.slide { [self] point in
                let fraction = (point - area.minimum) / area.size
                change(&hsba, Point(fraction.x.clamped(0, 1), fraction.y.clamped(0, 1)))
                return Color(spelled: Color(hsba: hsba).hex, isDark: false) ?? color
            }
            canvas.addControl(control(choice), in: area.grown(by: 3))
        }
        let square = remaining.takeTop(76)
        slide(square) { ($0[1], $0[2]) = ($1.x, 1 - $1.y) }
        canvas.box(square, radius: 6, paint: Self.gradient([.white, Color(hsba: SIMD4(hsba[0], 1, 1, 1))]))
        canvas.box(square, radius: 6, paint: Self.gradient([.clear, .black], to: Point(0, 1)), border: Theme.line)
        canvas.thumb(at: square.minimum + Point(hsba[1], 1 - hsba[2]) * square.size, fill: color.opaque)
        let hues = (0...6).map { Color(hsba: SIMD4(Double($0) / 6, 0.85, 1, 1)) }
        for (channel, colors) in [(0, hues), (3, [color.opaque.faded(to: 0), color.opaque])] {
            _ = remaining.takeTop(9)
            let track = remaining.takeTop(10)
            slide(track) { $0[channel] = $1.x }
            canvas.box(track, radius: 5, paint: Self.gradient(colors), border: Theme.line)
            canvas.thumb(at: Point(track.minimum.x + hsba[channel] * track.size.x, track.center.y), fill: .white)
        }
        _ = remaining.takeTop(6)
        let width = remaining.size.x / Double(Self.names.count)
        for name in Self.names {
            let cell = remaining.takeLeft(width)
            let isHovered = canvas.addControl(control(.named(name)), in: cell)
            canvas.dot(
                cell.center, diameter: isHovered ? 18 : 15, Color(spelled: name, isDark: isDark) ?? .clear,
                border: Theme.swatchBorder)
            if isHovered { canvas.tooltip = (name, cell) }
        }
    }

    private static func gradient(_ colors: [Color], to end: Point = Point(1, 0)) -> Paint {
        let stops = colors.enumerated().map {
            Gradient.Stop(position: Double($0) / Double(colors.count - 1), color: $1.premultiplied)
        }
        return .gradient(Gradient(kind: .linear, stops: stops, from: .zero, to: end))
    }
}

extension Color {
    fileprivate var opaque: Color { Color(red: red, green: green, blue: blue) }

    /// Creates a colour from hue, saturation, brightness and alpha, each from 0 to 1.
    fileprivate init(hsba: SIMD4<Double>) {
        let parts = [5.0, 3, 1].map { offset in
            let sector = (offset + hsba[0] * 6).truncatingRemainder(dividingBy: 6)
            return hsba[2] * (1 - hsba[1] * min(sector, 4 - sector).clamped(0, 1))
        }
        self.init(red: parts[0], green: parts[1], blue: parts[2], alpha: hsba[3])
    }

    fileprivate var hsba: SIMD4<Double> {
        let maximum = max(red, green, blue)
        let chroma = maximum - min(red, green, blue)
        guard chroma > 0 else { return SIMD4(0, 0, maximum, alpha) }
        let sector =
            maximum == red
            ? (green - blue) / chroma + 6 : maximum == green ? (blue - red) / chroma + 2 : (red - green) / chroma + 4
        return SIMD4(sector.truncatingRemainder(dividingBy: 6) / 6, chroma / maximum, maximum, alpha)
    }
}
