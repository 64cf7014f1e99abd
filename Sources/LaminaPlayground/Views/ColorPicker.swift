import LaminaGraphics
import LaminaScene

/// A square for saturation and brightness, sliders for hue and alpha, and the system's colours. One is open at a time.
final class ColorPicker {
    enum Choice {
        /// A press or a drag there gives a colour.
        case slide((Point) -> Color)
        case named(String)
    }

    static let height: Double = 146
    private static let names: [String] = [
        "systemRed", "systemOrange", "systemYellow", "systemGreen", "systemTeal", "systemBlue", "systemIndigo",
        "systemPurple", "systemPink", "systemGray", "label", "systemBackground",
    ]

    private(set) var openName: String?
    /// Hue, saturation, brightness and alpha. They are kept, as grey has no hue to read back.
    private var channels: SIMD4<Double> = .zero

    func toggle(_ name: String) { openName = openName == name ? nil : name }

    func draw(
        _ color: Color, isDark: Bool, on canvas: PanelCanvas, in frame: Rect, control: (Choice) -> Playground.Control
    ) {
        if canvas.pointer != nil, Color(channels: channels).hex != color.hex { channels = color.channels }
        var rest = frame.inset(y: 4)
        func slide(_ area: Rect, _ change: @escaping (inout SIMD4<Double>, Point) -> Void) {
            let choice = Choice.slide { [self] point in
                let share = (point - area.minimum) / area.size
                change(&channels, Point(share.x.clamped(0, 1), share.y.clamped(0, 1)))
                return Color(spelled: Color(channels: channels).hex, isDark: false) ?? color
            }
            canvas.place(control(choice), in: area.grown(by: 3))
        }
        let square = rest.takeTop(76)
        slide(square) { ($0[1], $0[2]) = ($1.x, 1 - $1.y) }
        canvas.box(square, radius: 6, paint: Self.gradient([.white, Color(channels: SIMD4(channels[0], 1, 1, 1))]))
        canvas.box(square, radius: 6, paint: Self.gradient([.clear, .black], to: Point(0, 1)), border: Theme.line)
        canvas.knob(at: square.minimum + Point(channels[1], 1 - channels[2]) * square.size, fill: color.opaque)
        let hues = (0...6).map { Color(channels: SIMD4(Double($0) / 6, 0.85, 1, 1)) }
        for (channel, colors) in [(0, hues), (3, [color.opaque.faded(to: 0), color.opaque])] {
            _ = rest.takeTop(9)
            let track = rest.takeTop(10)
            slide(track) { $0[channel] = $1.x }
            canvas.box(track, radius: 5, paint: Self.gradient(colors), border: Theme.line)
            canvas.knob(at: Point(track.minimum.x + channels[channel] * track.size.x, track.center.y), fill: .white)
        }
        _ = rest.takeTop(6)
        let width = rest.size.x / Double(Self.names.count)
        for name in Self.names {
            let cell = rest.takeLeft(width)
            let isHovered = canvas.place(control(.named(name)), in: cell)
            canvas.dot(
                cell.center, diameter: isHovered ? 18 : 15, Color(spelled: name, isDark: isDark) ?? .clear,
                border: Theme.rim)
            if isHovered { canvas.tip = (name, cell) }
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
