import LaminaGraphics

extension ImmediateModeCanvas where Control == Playground.Control {
    func drawHelp(in window: Rect) {
        box(window, Color(hex: 0, alpha: 0.6))
        addControl(.shortcut(.help), in: window)
        let rows = Shortcut.allCases.map { ($0.keyLabel, $0.helpEntry.summary) } + [("Ctrl Q", "Quit")]
        let columns = window.size.x < 620 ? 1 : 2
        let count = (rows.count + columns - 1) / columns
        let height = min(26, ((window.size.y - 110) / Double(count)).rounded(.down))
        var card = Rect(
            center: window.center.rounded(.down), size: Size(Double(columns) * 290 + 32, Double(count) * height + 92))
        box(card, radius: 14, Theme.panel, border: Theme.line, isRaised: true)
        card = card.inset(x: 20, y: 12)
        text("Keys", in: card.takeTop(36), Theme.title)
        text(
            "Shift-drag the timeline to loop. Ctrl reaches a key that the scene takes.", in: card.takeBottom(26),
            Theme.body, Theme.secondaryText)
        for (index, (key, summary)) in rows.enumerated() {
            var row = Rect(
                card.minimum.x + Double(index / count) * 290, card.minimum.y + Double(index % count) * height, 282,
                height)
            let cap = row.takeLeft(52).inset(y: height > 20 ? 3 : 1)
            box(cap, radius: 5, Theme.raised)
            text(key, in: cap, Theme.strong, alignment: 0.5)
            _ = row.takeLeft(10)
            text(summary, in: row, Theme.body, Theme.text.faded(to: 0.85))
        }
    }
}
