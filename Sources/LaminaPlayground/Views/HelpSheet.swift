import LaminaGraphics

/// The list of keys that lies over the window. It scrolls in a window that is too small for it.
struct HelpSheet {
    /// A key with what it does. A row without a key is a heading.
    private typealias Row = (key: String?, summary: String)

    private static let designRows: [Row] = [
        (nil, "In Design"),
        ("Arrows", "Move the layer; by ten with Shift"),
        ("Enter", "First child; parent with Shift"),
        ("Tab", "Next sibling; previous with Shift"),
        ("Shift", "Drag straight, in proportion, by 15°"),
        ("Ctrl", "Drag without snapping"),
        ("Alt", "Show distances; edit this layer only"),
        ("+ −", "Zoom, or scroll with Ctrl"),
        (Shortcut.fit.keyLabel, "Zoom to fit"),
        (Shortcut.back.keyLabel, "Cancel a drag, or leave Design"),
    ]
    private static let rows: [Row] =
        Shortcut.allCases.map { Row($0.keyLabel, $0.helpEntry.summary) } + [Row("Ctrl Q", "Quit")] + designRows
    private static let columnWidth: Double = 290
    private static let maxColumns: Double = 3
    /// The size that the card takes besides its rows, and that the window keeps around the card.
    private static let padding: Size = Size(32, 92)
    private static let margin: Size = Size(8, 18)

    var scroll: Double = 0

    mutating func draw(on canvas: PanelCanvas, in window: Rect) {
        canvas.box(window, Color(hex: 0, alpha: 0.6))
        canvas.addControl(.shortcut(.help), in: window)
        let room = pointwiseMax(window.size - Self.padding - Self.margin, .one)
        let columns = Int((room.x / Self.columnWidth).clamped(1, Self.maxColumns))
        let count = (Self.rows.count + columns - 1) / columns
        let cell = Size(min(Self.columnWidth, room.x), (room.y / Double(count)).rounded(.down).clamped(16, 26))
        let content = cell * Size(Double(columns), Double(count))
        let overflow = max(content.y - room.y, 0)
        scroll = scroll.clamped(0, overflow)

        var card = Rect(center: window.center.rounded(.down), size: pointwiseMin(content, room) + Self.padding)
        canvas.box(card, radius: 14, Theme.panel, border: Theme.line, isRaised: true)
        card = card.inset(x: 20, y: 12)
        canvas.text("Keys", in: card.takeTop(36), Theme.title)
        canvas.text(
            "Shift-drag the timeline to loop. Ctrl reaches a key that the scene takes.", in: card.takeBottom(26),
            Theme.body, Theme.secondaryText)
        if overflow > 0 { canvas.scrollBar(beside: card, height: content.y, scroll: scroll) }
        let origin = card.minimum - Point(0, scroll)
        canvas.clipped(to: card) {
            for (index, row) in Self.rows.enumerated() {
                let place = Point(Double(index / count), Double(index % count))
                Self.draw(row, on: canvas, in: Rect(origin: origin + place * cell, size: cell - Size(8, 0)))
            }
        }
    }

    private static func draw(_ row: Row, on canvas: PanelCanvas, in frame: Rect) {
        guard let key = row.key else {
            canvas.text(row.summary, in: frame, Theme.strong, Theme.accent)
            return
        }
        canvas.addControl(.shortcut(.help), in: frame, tip: "\(row.summary)   \(key)")
        var line = frame
        let cap = line.takeLeft(52).inset(y: frame.size.y > 20 ? 3 : 1)
        canvas.box(cap, radius: 5, Theme.raised)
        canvas.text(key, in: cap, Theme.strong, alignment: 0.5)
        _ = line.takeLeft(10)
        canvas.text(row.summary, in: line, Theme.body, Theme.text.faded(to: 0.85))
    }
}
