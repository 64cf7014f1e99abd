import LaminaAuthoring
import LaminaGraphics

/// A menu of edits that opens from a field or a button. Typing narrows it.
package struct PopupMenu {
    struct Item {
        let title: String
        /// A description, which shows below the list while the item is highlighted.
        var summary: String?
        var isChecked: Bool = false
        /// The name of the row that the edit adds to the inspector.
        var addedRow: String?
        let edit: () throws -> SceneEdit
    }

    private static let rowHeight: Double = 24
    private static let maxRowCount: Int = 12

    var scroll: Double = 0
    var filter: String = "" { didSet { (highlighted, scroll) = (0, 0) } }
    /// The index of the item that Enter chooses, among those that are listed.
    private(set) var highlighted: Int
    private let items: [Item]
    private let anchor: Rect
    private var lastPointer: Point?

    init(_ items: [Item], at anchor: Rect) {
        self.items = items
        self.anchor = anchor
        highlighted = items.firstIndex(where: \.isChecked) ?? 0
        moveHighlight(by: 0)
    }

    /// The items that match the filter, those that begin with it first.
    var listedItems: [Item] {
        let word = filter.lowercased()
        guard !word.isEmpty else { return items }
        let matches = items.filter { $0.title.lowercased().contains(word) }
        return matches.filter { $0.title.lowercased().hasPrefix(word) }
            + matches.filter { !$0.title.lowercased().hasPrefix(word) }
    }

    mutating func moveHighlight(by offset: Int) {
        highlighted = (highlighted + offset).clamped(0, max(listedItems.count - 1, 0))
        let top = Double(highlighted) * Self.rowHeight
        scroll = scroll.clamped(top - Double(Self.maxRowCount - 1) * Self.rowHeight, top)
    }

    mutating func draw(on canvas: PanelCanvas, within window: Rect) {
        let hasSummaries = items.contains { $0.summary != nil }
        let hasSearch = items.count > Self.maxRowCount || !filter.isEmpty
        let listHeight = Double(min(items.count, Self.maxRowCount)) * Self.rowHeight
        let height = listHeight + 12 + (hasSearch ? 30 : 0) + (hasSummaries ? 56 : 0)
        let size = Size(hasSummaries ? 250 : max(anchor.size.x, 150), min(height, window.size.y - 16))
        let fitsBelow = anchor.maximum.y + size.y + 12 < window.maximum.y
        let corner = Point(anchor.maximum.x - size.x, fitsBelow ? anchor.maximum.y + 4 : anchor.minimum.y - 4 - size.y)
        var card = Rect(origin: pointwiseMax(corner, window.minimum + 8).rounded(.down), size: size)
        // The top stays where it is while typing shortens the list.
        let listed = listedItems
        let shortening = listHeight - Double(listed.count.clamped(1, Self.maxRowCount)) * Self.rowHeight
        card.maximum.y = min(card.maximum.y, card.minimum.y + height - shortening)
        canvas.popoverCard(card)
        card = card.inset(x: 6, y: 6)
        if hasSearch {
            var line = card.takeTop(30).inset(y: 3).moved(by: Point(0, -2))
            canvas.icon("search", at: line.takeLeft(26).center, size: 15, Theme.tertiaryText)
            canvas.text(
                filter.isEmpty ? "Type to search" : filter, in: line, Theme.body,
                filter.isEmpty ? Theme.tertiaryText : Theme.text)
        }
        let footer = card.takeBottom(hasSummaries ? 56 : 0)
        draw(listed, on: canvas, in: card)
        guard let summary = listed.dropFirst(highlighted).first?.summary else { return }
        canvas.box(Rect(footer.minimum.x - 6, footer.minimum.y + 4, size.x, 1), Theme.line)
        let shaped = canvas.shape(summary.filter { $0 != "`" }, Theme.small, width: footer.size.x - 16, lines: 3)
        canvas.drawShaped(shaped, at: footer.minimum + Point(8, 11), Theme.secondaryText)
    }

    private mutating func draw(_ listed: [Item], on canvas: PanelCanvas, in frame: Rect) {
        let height = Double(listed.count) * Self.rowHeight
        scroll = scroll.clamped(0, max(height - frame.size.y, 0))
        // A pointer that rests on the menu must not take the highlight back from the keys.
        let hasMoved = canvas.pointer != lastPointer
        lastPointer = canvas.pointer
        if listed.isEmpty { canvas.text("Nothing matches", in: frame, Theme.body, Theme.tertiaryText, alignment: 0.5) }
        canvas.clipped(to: frame) {
            for (index, item) in listed.enumerated().dropFirst((scroll / Self.rowHeight).floored).prefix(
                Self.maxRowCount + 1)
            {
                let top = frame.minimum.y + Double(index) * Self.rowHeight - scroll
                var row = Rect(frame.minimum.x, top, frame.size.x, Self.rowHeight)
                if canvas.addControl(.menuItem(index), in: row), hasMoved { highlighted = index }
                if index == highlighted { canvas.box(row, radius: 6, Theme.primary) }
                let mark = row.takeLeft(item.summary == nil ? 26 : 8)
                if item.isChecked { canvas.icon("check", at: mark.center, size: 14, Theme.text) }
                canvas.text(item.title, in: row)
            }
        }
        canvas.scrollBar(beside: frame.inset(x: 7), height: height, scroll: scroll)
    }
}
