import LaminaAuthoring
import LaminaGraphics

/// The chips that choose one of the selected layer's variants, and those that make a new one from a state. It is a
/// column beside the scene or a row below it, and lies over the scene only if there is room for neither.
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
        /// The title in a narrow column, if that is another.
        var shortTitle: String?

        var isOffer: Bool { if case .newVariant = control { true } else { false } }
    }

    /// The least space beside the scene that holds a column.
    static let minGutter: Double = 72
    private static let columnWidth: Double = 148
    /// A column that is narrower than this has smaller chips.
    private static let compactWidth: Double = 120
    /// The least distance from the scene, and from the edge of the canvas.
    private static let minMargin: Double = 4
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
                    tip: "Show and edit \(variant.name)   when \(variant.when)",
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
                tip: "The states that a variant can be made from", shortTitle: showsAllStates ? nil : "New"))
    }

    /// Draws the bar in `area`, clear of the scene if possible, and else clear of the selected layer's `bounds`.
    func draw(on canvas: PanelCanvas, in area: Rect, beside scene: Rect, avoiding bounds: Rect) {
        let room = area.maximum - scene.maximum
        // The offers come and go with the state, so they have no say in the bar's place.
        let lasting = Self.rowFrames(of: chips.filter { !$0.isOffer }, on: canvas, in: area)
        let fitsBelow = Self.size(around: lasting).y + 2 * Self.minMargin <= room.y
        let fullGutter = Self.columnWidth + 2 * Self.margin
        if room.x >= fullGutter || (!fitsBelow && room.x >= Self.minGutter) {
            drawColumn(on: canvas, in: area, gutter: room.x)
        } else if !fitsBelow, area.size.x > 900 {
            drawColumn(on: canvas, in: area, gutter: fullGutter)
        } else {
            drawRow(on: canvas, in: area, roomBelow: room.y, avoiding: fitsBelow ? nil : bounds)
        }
    }

    private func drawColumn(on canvas: PanelCanvas, in area: Rect, gutter: Double) {
        let width = min(gutter - 2 * Self.minMargin, Self.columnWidth).rounded(.down)
        let frames = chips.indices.map {
            Rect(Self.inset, 30 + Double($0) * (Self.chipHeight + 2), width - 2 * Self.inset, Self.chipHeight)
        }
        let margin = min((gutter - width) / 2, Self.margin)
        let origin = Point(area.maximum.x - width - margin, area.minimum.y + Self.margin)
        let card = Rect(origin: origin.rounded(.down), size: Self.size(around: frames))
        let isCompact = width < Self.compactWidth
        canvas.floatingBar(card)
        let heading = Rect(card.minimum.x, card.minimum.y + 5, width, 24).inset(x: isCompact ? 8 : 13)
        canvas.text("Variants", in: heading, Theme.small, Theme.secondaryText)
        for (chip, frame) in zip(chips, frames) {
            draw(chip, isCompact: isCompact, on: canvas, in: frame.moved(by: card.minimum))
        }
    }

    /// Draws the bar along the bottom of `area`, or along its top if it would cover `bounds`.
    private func drawRow(on canvas: PanelCanvas, in area: Rect, roomBelow: Double, avoiding bounds: Rect?) {
        let frames = Self.rowFrames(of: chips, on: canvas, in: area)
        let size = Self.size(around: frames)
        let margin = ((roomBelow - size.y) / 2).clamped(Self.minMargin, Self.margin)
        let bottom = area.maximum.y - size.y - margin
        // The notices show at the very top.
        let top = area.minimum.y + 56
        let isInTheWay = bounds.map { $0.maximum.y + 28 > bottom && $0.minimum.y > top + size.y + 28 } == true
        let origin = Point(area.center.x - size.x / 2, isInTheWay ? top : bottom)
        let card = Rect(origin: origin.rounded(.down), size: size)
        canvas.floatingBar(card)
        for (chip, frame) in zip(chips, frames) {
            draw(chip, isCompact: false, on: canvas, in: frame.moved(by: card.minimum))
        }
    }

    private static func size(around frames: [Rect]) -> Size {
        frames.reduce(Rect(size: .zero)) { $0.union($1) }.maximum + inset
    }

    private static func rowFrames(of chips: [Chip], on canvas: PanelCanvas, in area: Rect) -> [Rect] {
        let width = area.size.x - 120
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

    private func draw(_ chip: Chip, isCompact: Bool, on canvas: PanelCanvas, in frame: Rect) {
        let isHovered = canvas.addControl(.canvas(chip.control), in: frame, tip: chip.tip)
        let tint = chip.control == .variant(nil) ? CanvasTheme.selection : CanvasTheme.variant
        if chip.isChosen || isHovered { canvas.box(frame, radius: 6, chip.isChosen ? tint : Theme.line) }
        let exists = if case .variant = chip.control { true } else { false }
        let color = chip.isChosen ? .white : exists || isHovered ? Theme.text : Theme.secondaryText
        var row = frame
        let center = row.takeLeft(isCompact ? 18 : 26).center + Point(1, 0)
        if chip.icon.isEmpty {
            let ink = chip.isChosen ? .white : Theme.variant
            canvas.diamond(at: center, radius: 4.5, chip.isOn ? ink : .clear, border: ink)
        } else {
            canvas.icon(chip.icon, at: center, size: 14, color)
        }
        if case .variant(let name?) = chip.control, chip.isChosen {
            // A compact chip needs all its width for the name, until it is pointed at.
            var rest = row
            let button = rest.takeRight(isCompact ? 16 : 22)
            if isHovered || !isCompact { row = rest }
            let isPointedAt = canvas.addControl(.canvas(.removeVariant(name)), in: button, tip: "Remove this variant")
            if isHovered {
                canvas.icon("close", at: button.center, size: 13, Color.white.faded(to: isPointedAt ? 1 : 0.6))
            }
        }
        let title = isCompact ? chip.shortTitle ?? chip.title : chip.title
        canvas.text(title, in: row, isCompact ? Theme.small : Theme.body, color)
    }
}
