import LaminaGraphics
import LaminaModel

/// A graph of a timing drawn in Braille characters, which every editor can show, even in a terminal.
struct BrailleCurve {
    /// The graph's size is in dots. A character is two dots wide and four high.
    private static let width: Int = 72
    private static let height: Int = 32
    private static let bits: [[UInt32]] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]]

    private let values: [Double]
    private let durationLabel: String
    private let caption: String

    init(of timing: Timing) {
        values = Self.samples(of: timing)
        durationLabel = "\((timing.duration * 1000).formatted(decimals: 0)) ms"
        switch timing.easing {
        case .curve(let curve): caption = Self.caption(of: curve)
        case .spring(let spring):
            let overshoot = ((values.max() ?? 1) - 1) * 100
            caption =
                "duration \(spring.duration.formatted(decimals: 2)) s, bounce \(spring.bounce.formatted(decimals: 2))"
                + (overshoot >= 0.05 ? ", overshoots by \(overshoot.formatted(decimals: 1))%" : "")
        }
    }

    init(of curve: Curve) {
        values = Self.samples(of: Timing(curve: curve, duration: 1))
        durationLabel = ""
        caption = Self.caption(of: curve)
    }

    private static func samples(of timing: Timing) -> [Double] {
        (0...8 * width).map { timing.eased(Double($0) / Double(8 * width)).clamped(-100, 100) }
    }

    private static func caption(of curve: Curve) -> String {
        curve.isEmphasized ? "emphasized" : "[" + curve.numbers.map(\.formatted).joined(separator: ", ") + "]"
    }

    var text: String {
        let low = min(values.min() ?? 0, 0)
        let high = max(values.max() ?? 1, 1)
        func row(_ value: Double) -> Int { ((high - value) / (high - low) * Double(Self.height - 1)).rounded().floored }
        var cells = Array(repeating: [UInt32](repeating: 0x2800, count: Self.width / 2), count: Self.height / 4)
        func setDot(_ x: Int, _ y: Int) { cells[y / 4][x / 2] |= Self.bits[y % 4][x % 2] }
        for x in stride(from: 0, to: Self.width, by: 4) { for level in [0.0, 1] { setDot(x, row(level)) } }
        for (index, value) in values.enumerated() { setDot(min(index / 8, Self.width - 1), row(value)) }
        let lines = cells.enumerated().map { index, line in
            (index == row(1) / 4 ? "1 ┤" : index == row(0) / 4 ? "0 ┤" : "  │")
                + String(String.UnicodeScalarView(line.compactMap(Unicode.Scalar.init)))
        }
        let axis =
            "  └" + String(repeating: "─", count: max(Self.width / 2 - durationLabel.count - 1, 0)) + " "
            + durationLabel
        return (lines + [axis, caption]).joined(separator: "\n")
    }
}
