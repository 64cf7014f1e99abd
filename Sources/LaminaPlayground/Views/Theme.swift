import LaminaGraphics

/// The colours and fonts of the playground's own UI.
enum Theme {
    static let backdrop: Color = Color(hex: 0x18181B)
    static let panel: Color = Color(hex: 0x222226)
    /// The background of recessed areas, such as the timeline's track and the graphs.
    static let well: Color = Color(hex: 0x141417)
    static let raised: Color = Color(hex: 0x3C3C44)
    /// The background of menus, sheets and the colour picker.
    static let popover: Color = Color(hex: 0x29292E)
    /// The background of the button that a sheet or a bar leads up to.
    static let primary: Color = Color(hex: 0x2F74E8)
    static let cell: Color = Color(hex: 0xFFFFFF, alpha: 0.055)
    static let swatchBorder: Color = Color(hex: 0xFFFFFF, alpha: 0.25)
    static let formula: Color = Color(hex: 0xB69CFF)
    static let variant: Color = Color(hex: 0xFFB454)
    static let shared: Color = Color(hex: 0x5FD9A4)
    static let line: Color = Color(hex: 0xFFFFFF, alpha: 0.08)
    static let text: Color = Color(hex: 0xF2F2F7)
    static let secondaryText: Color = Color(hex: 0xA8A8B3)
    static let tertiaryText: Color = Color(hex: 0x787884)
    static let accent: Color = Color(hex: 0x5E9EFF)
    static let loop: Color = Color(hex: 0xFFD60A)
    static let red: Color = Color(hex: 0xFF453A)
    static let green: Color = Color(hex: 0x7EE2A0)
    /// The palette that curves, bars and trails cycle through.
    static let series: [Color] = [0x5E9EFF, 0xFF7AB2, 0x5FD9A4, 0xFFB454, 0xB69CFF, 0x63D5F0].map { Color(hex: $0) }

    static let title: Font = font(size: 14, weight: 600)
    static let body: Font = font(size: 12, weight: 400)
    static let strong: Font = font(size: 12, weight: 600)
    static let small: Font = font(size: 11, weight: 500)
    static let caption: Font = font(size: 10, weight: 500)
    static let code: Font = font(size: 12, weight: 400, family: "monospace")

    private static func font(size: Double, weight: Int, family: String = Font().family) -> Font {
        var font = Font()
        font.family = family
        font.size = size
        font.weight = weight
        font.hasTabularFigures = true
        return font
    }
}

extension Color {
    func faded(to alpha: Double) -> Color { Color(red: red, green: green, blue: blue, alpha: self.alpha * alpha) }
}
