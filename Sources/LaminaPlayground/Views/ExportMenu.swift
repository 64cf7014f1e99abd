import LaminaExport
import LaminaGraphics

/// The card that offers the formats in which the loop can be written.
enum ExportMenu {
    private static let items: [(format: ExportFormat, key: String, title: String, use: String)] = [
        (.gif, "g", "GIF", "Plays anywhere"), (.svg, "s", "SVG", "Sharp and small, for the web"),
        (.json, "l", "Lottie", "For an app"), (.lottie, "a", "dotLottie", "The same, as an archive"),
    ]
    private static let rowHeight: Double = 32

    static func format(forKey key: String) -> ExportFormat? { items.first { $0.key == key }?.format }

    /// Draws the card in the lower right corner of `bounds`, above the button that opens it.
    static func draw(on canvas: PanelCanvas, in bounds: Rect) {
        let size = Size(310, rowHeight * Double(items.count) + 48)
        var card = Rect(origin: pointwiseMax(bounds.maximum - size - 12, bounds.minimum).rounded(.down), size: size)
        canvas.box(card, radius: 14, Theme.panel, border: Theme.line, isRaised: true)
        canvas.addControl(.export(nil), in: card)
        card = card.inset(x: 8, y: 8)
        canvas.text("Write the loop as", in: card.takeTop(32).inset(x: 8), Theme.title)
        for item in items {
            let row = card.takeTop(rowHeight)
            if canvas.addControl(.export(item.format), in: row) { canvas.box(row, radius: 7, Theme.line) }
            var rest = row.inset(x: 8)
            let key = rest.takeRight(20).inset(y: 6)
            canvas.box(key, radius: 5, Theme.raised)
            canvas.text(item.key.uppercased(), in: key, Theme.strong, alignment: 0.5)
            canvas.text(item.title, in: rest.takeLeft(72), Theme.strong)
            canvas.text(item.use, in: rest, Theme.body, Theme.secondaryText)
        }
    }
}
