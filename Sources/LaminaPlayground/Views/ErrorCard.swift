import LaminaGraphics
import LaminaScene
import LaminaSystem

extension Canvas {
    /// Marks a scene that is broken: a red rim, and at the foot of `room` a card with the error, its line and the mend.
    func errorCard(_ error: Diagnostic, others: Int, around scene: Rect, radius: Double, in room: Rect) {
        box(scene, radius: radius, nil, border: Theme.red, width: 4)
        let width = min(room.size.x - 24, 560) - 28
        let place = "\(Files.name(of: error.location.file.path)):\(error.location.line):\(error.location.column)"
        var rows = [
            (shape(place + (others > 0 ? "  ·  and \(others) more" : ""), Theme.strong, width: width), Theme.red),
            (shape(error.message, Theme.title, width: width, lines: 4), Theme.text),
        ]
        let (line, indent) = error.excerpt
        if !line.isEmpty {
            let fitting = max((width / 7.4).floored, 2)
            let skipped = max(min(line.prefix { $0 == " " }.count, indent), indent - fitting * 2 / 3)
            let code = String(line.unicodeScalars.dropFirst(skipped).prefix(fitting))
            let caret = String(repeating: " ", count: indent - skipped) + "^"
            rows.append((shape(code + "\n" + caret, Theme.code, lines: 2), Color(hex: 0xD1D1D6)))
        }
        if let mend = error.mend { rows.append((shape(mend, Theme.body, width: width, lines: 4), Theme.green)) }
        let height = rows.reduce(19) { $0 + $1.0.size.y + 5 }.rounded()
        var card = Rect((room.center.x - width / 2 - 14).rounded(), room.maximum.y - height - 12, width + 28, height)
        box(card, radius: 12, Color(hex: 0x1C1C1E), border: Theme.line, isRaised: true)
        card = card.inset(x: 14, y: 12)
        for (text, color) in rows { put(text, at: card.takeTop(text.size.y + 5).minimum, color) }
    }
}
