import LaminaGraphics
import LaminaModel
import LaminaSystem

extension ImmediateModeCanvas {
    /// Marks a broken scene with a red border, and draws a card at the bottom of `bounds` with the error, its source
    /// line and its hint.
    func errorCard(_ error: Diagnostic, otherErrorCount: Int, around scene: Rect, radius: Double, in bounds: Rect) {
        box(scene, radius: radius, nil, border: Theme.red, width: 4)
        let width = min(bounds.size.x - 24, 560) - 28
        let locationText = "\(Files.name(of: error.location.file.path)):\(error.location.line):\(error.location.column)"
        var rows = [
            (
                shape(
                    locationText + (otherErrorCount > 0 ? "  ·  and \(otherErrorCount) more" : ""), Theme.strong,
                    width: width), Theme.red
            ),
            (shape(error.message, Theme.title, width: width, lines: 4), Theme.text),
        ]
        let (line, indent) = error.excerpt
        if !line.isEmpty {
            let maxColumns = max((width / 7.4).floored, 2)
            let skipped = max(min(line.prefix { $0 == " " }.count, indent), indent - maxColumns * 2 / 3)
            let code = String(line.unicodeScalars.dropFirst(skipped).prefix(maxColumns))
            let caret = String(repeating: " ", count: indent - skipped) + "^"
            rows.append((shape(code + "\n" + caret, Theme.code, lines: 2), Color(hex: 0xD1D1D6)))
        }
        if let hint = error.hint { rows.append((shape(hint, Theme.body, width: width, lines: 4), Theme.green)) }
        let height = rows.reduce(19) { $0 + $1.0.size.y + 5 }.rounded()
        var card = Rect(
            (bounds.center.x - width / 2 - 14).rounded(), bounds.maximum.y - height - 12, width + 28, height)
        box(card, radius: 12, Color(hex: 0x1C1C1E), border: Theme.line, isRaised: true)
        card = card.inset(x: 14, y: 12)
        for (text, color) in rows { drawShaped(text, at: card.takeTop(text.size.y + 5).minimum, color) }
    }
}
