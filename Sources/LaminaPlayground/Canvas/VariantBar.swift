import LaminaAuthoring
import LaminaGraphics

/// The chips that choose one of the selected layer's variants, and those that make a new one from a state. It is a
/// column beside the scene if there is room, and otherwise a row over it.
struct VariantBar {
    /// A variant that one click makes.
    struct Offer {
        let name: String
        let condition: String
    }

    private struct Chip {
        let control: CanvasControl
        let title: String
        let icon: String
        let tip: String
        var isChosen: Bool = false
        /// True if the variant is on, though a later one is the one that a drag goes to.
        var isOn: Bool = false
    }

    private static let columnWidth: Double = 148
    private static let chipHeight: Double = 26
    private static let inset: Double = 5
    private static let margin: Double = 10

    private var chips: [Chip]

    init(of selection: CanvasSelection, offers: [Offer], showsAllStates: Bool) {
        let chosen = selection.variant?.name
        chips = [
            Chip(
                control: .variant(nil), title: "Base", icon: "crop_square", tip: "The layer's own values",
                isChosen: chosen == nil)
        ]
        for variant in selection.source?.variants ?? [] {
            chips.append(
                Chip(
                    control: .variant(variant.name), title: variant.name, icon: "",
                    tip: "Show and edit this variant   when \(variant.when)",
                    isChosen: variant.name == chosen, isOn: variant.isOn))
        }
        for offer in offers {
            chips.append(
                Chip(
                    control: .newVariant(name: offer.name, condition: offer.condition), title: offer.name, icon: "add",
                    tip: "Make a variant   when \(offer.condition)"))
        }
        chips.append(
            Chip(
                control: .moreStates, title: showsAllStates ? "Fewer" : "New variant",
                icon: showsAllStates ? "expand_less" : "more_horiz",
                tip: "The states that a variant can be made from"))
    }

    /// Draws the bar in `area`, clear of the scene if possible, and else clear of the selected layer's `bounds`.
    func draw(on canvas: PanelCanvas, in area: Rect, beside scene: Rect, avoiding bounds: Rect) {
        let isColumn = area.maximum.x - scene.maximum.x >= Self.columnWidth + 2 * Self.margin || area.size.x > 900
        let frames = isColumn ? columnFrames : rowFrames(on: canvas, width: area.size.x - 120)
        let size = frames.reduce(Rect(size: .zero)) { $0.union($1) }.maximum + Self.inset
        var origin = Point(area.maximum.x - size.x - Self.margin, area.minimum.y + Self.margin)
        if !isColumn {
            let bottom = area.maximum.y - size.y - Self.margin
            // The notices show at the very top.
            let top = origin.y + 46
            let isInTheWay = bounds.maximum.y + 28 > bottom && bounds.minimum.y > top + size.y + 28
            origin = Point(area.center.x - size.x / 2, isInTheWay ? top : bottom)
        }
        let card = Rect(origin: origin.rounded(.down), size: size)
        canvas.floatingBar(card)
        if isColumn {
            canvas.text(
                "Variants", in: Rect(card.minimum.x + 13, card.minimum.y + 5, 100, 24), Theme.small, Theme.secondaryText
            )
        }
        for (chip, frame) in zip(chips, frames) { draw(chip, on: canvas, in: frame.moved(by: card.minimum)) }
    }

    private var columnFrames: [Rect] {
        chips.indices.map {
            Rect(
                Self.inset, 30 + Double($0) * (Self.chipHeight + 2), Self.columnWidth - 2 * Self.inset, Self.chipHeight)
        }
    }

    private func rowFrames(on canvas: PanelCanvas, width: Double) -> [Rect] {
        var corner = Point(repeating: Self.inset)
        return chips.map { chip in
            let length = min(canvas.width(of: chip.title), 120) + (chip.icon.isEmpty ? 50 : 36)
            if corner.x + length > width, corner.x > Self.inset {
                corner = Point(Self.inset, corner.y + Self.chipHeight + 2)
            }
            defer { corner.x += length + 2 }
            return Rect(origin: corner, size: Size(length, Self.chipHeight))
        }
    }

    private func draw(_ chip: Chip, on canvas: PanelCanvas, in frame: Rect) {
        let isHovered = canvas.addControl(.canvas(chip.control), in: frame, tip: chip.tip)
        let tint = chip.control == .variant(nil) ? CanvasTheme.selection : CanvasTheme.variant
        if chip.isChosen || isHovered { canvas.box(frame, radius: 6, chip.isChosen ? tint : Theme.line) }
        let exists = if case .variant = chip.control { true } else { false }
        let color = chip.isChosen ? .white : exists || isHovered ? Theme.text : Theme.secondaryText
        var row = frame
        let center = row.takeLeft(26).center + Point(1, 0)
        if chip.icon.isEmpty {
            let ink = chip.isChosen ? .white : Theme.variant
            canvas.diamond(at: center, radius: 4.5, chip.isOn ? ink : .clear, border: ink)
        } else {
            canvas.icon(chip.icon, at: center, size: 14, color)
        }
        if case .variant(let name?) = chip.control, chip.isChosen {
            let button = row.takeRight(22)
            let isPointedAt = canvas.addControl(.canvas(.removeVariant(name)), in: button, tip: "Remove this variant")
            if isHovered {
                canvas.icon("close", at: button.center, size: 13, Color.white.faded(to: isPointedAt ? 1 : 0.6))
            }
        }
        canvas.text(chip.title, in: row, Theme.body, color)
    }
}
