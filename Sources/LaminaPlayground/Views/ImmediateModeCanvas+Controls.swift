import LaminaAuthoring
import LaminaGraphics
import LaminaModel
import LaminaSystem

/// The canvas on which the playground draws its UI.
package typealias PanelCanvas = ImmediateModeCanvas<Playground.Control>

/// What the fields of a panel need while they are drawn.
struct FieldContext {
    let controller: EditController
    let isDark: Bool
    let isDragging: Bool
    /// True in Design, where a change goes to the highlighted variant.
    let isDesigning: Bool

    var entry: TextEntry? { controller.entry }
    var picker: ColorPicker { controller.picker }

    func isOpen(_ section: String, byDefault: Bool = true) -> Bool {
        controller.toggledSections.contains(section) != byDefault
    }
}

/// A numeric field that can be scrubbed by dragging sideways, or typed into.
struct ScrubField {
    /// Identifies the field among those that are visible.
    let name: String
    let amount: Double
    var unit: String = ""
    /// The change in value per point of drag.
    let step: Double
    let editForValue: (Double) throws -> SceneEdit
    let editForText: (String) throws -> SceneEdit

    var label: String { amount.rounded(to: 0.001).formatted + unit }

    var control: EditControl {
        EditControl(
            click: .type(TextEntry(name: name, text: label, step: step, to: .source(editForText))),
            drag: { translation, _ in try editForValue((amount + translation.x * step).rounded(to: step)) })
    }
}

extension ImmediateModeCanvas {
    /// Draws a section heading below a horizontal rule.
    func heading(_ title: String, in frame: Rect) {
        box(Rect(frame.minimum.x - 14, frame.minimum.y + 3, frame.size.x + 28, 1), Theme.line)
        text(title, in: frame.moved(by: Point(0, 4)), Theme.strong)
    }

    /// Draws the thumb of a slider or a graph.
    func thumb(at center: Point, fill: Color, diameter: Double = 12) {
        dot(center, diameter: diameter + 2, Color(hex: 0, alpha: 0.45))
        box(Rect(center: center, size: Size(repeating: diameter)), radius: diameter / 2, fill, border: .white, width: 2)
    }

    func width(of text: String, _ font: Font = Theme.body) -> Double { shape(text, font).size.x.rounded(.up) }

}

extension ImmediateModeCanvas where Control == Playground.Control {
    /// Draws a link that opens a source location in the editor, and returns its width.
    @discardableResult
    func link(to location: Location, _ title: String? = nil, in frame: Rect, _ font: Font = Theme.body) -> Double {
        let title = title ?? location.brief
        guard !location.file.isBuiltIn else { return text(title, in: frame, font, Theme.tertiaryText) }
        let area = Rect(origin: frame.minimum, size: Size(min(width(of: title, font), frame.size.x), frame.size.y))
        let isHovered = addControl(.sourceLink(location), in: area, tip: "Open this line in your editor   E")
        return text(title, in: frame, font, isHovered ? Theme.accent : Theme.secondaryText)
    }

    /// Draws a scrubbable number. Returns true if the pointer is over it.
    @discardableResult
    func cell(_ field: ScrubField, in frame: Rect, entry: TextEntry?, color: Color = Theme.text) -> Bool {
        cell(field.control, named: field.name, field.label, in: frame, entry: entry, color: color)
    }

    @discardableResult
    func cell(
        _ control: EditControl, named name: String, _ label: String, in frame: Rect, entry: TextEntry?,
        color: Color = Theme.text
    ) -> Bool {
        let isHovered = addControl(.edit(control), in: frame)
        if let entry, entry.name == name {
            textEntry(entry, in: frame)
            return false
        }
        box(frame, radius: 5, isHovered ? Theme.raised : Theme.cell)
        let spare = frame.size.x - width(of: label)
        let font = spare < 4 && frame.size.x < 60 ? Theme.caption : Theme.body
        let isNarrow = frame.size.x < 60
        text(label, in: frame.inset(x: isNarrow ? 2 : 7), font, color, alignment: isNarrow ? 0.5 : 0)
        return isHovered
    }

    /// Draws a text entry, scrolled so that its caret is visible.
    func textEntry(_ entry: TextEntry, in frame: Rect) {
        entryFrame = frame
        box(frame, radius: 5, Theme.well, border: Theme.accent)
        // Only the text around the caret is shaped, since a formula may be longer than a line can be.
        let before = String(entry.text.prefix(entry.caret).suffix(120))
        let shown = before + entry.text.dropFirst(entry.caret).prefix(120)
        let caretOffset = width(of: before + "|") - width(of: "|")
        let left = min(frame.minimum.x + 6, frame.maximum.x - 7 - caretOffset)
        let run = Rect(left, frame.center.y - 7, width(of: shown), 14)
        clipped(to: frame.inset(x: 2)) {
            if entry.isSelected { box(run, radius: 2, Theme.accent.faded(to: 0.4)) }
            text(shown, in: Rect(left, frame.minimum.y, run.size.x + 16, frame.size.y))
            if !entry.isSelected || shown.isEmpty {
                box(Rect(left + caretOffset, run.minimum.y, 1.5, 14), Theme.accent)
            }
        }
    }

    /// Draws the title of a section that folds, with an arrow after it.
    func sectionTitle(_ title: String, named name: String, isOpen: Bool, in frame: Rect, font: Font = Theme.strong) {
        let isHovered = addControl(.section(name), in: frame, tip: isOpen ? "Fold this away" : "Show what is in here")
        let used = text(title, in: frame, font, isOpen || isHovered ? Theme.text : Theme.secondaryText)
        guard isHovered || !isOpen else { return }
        let center = Point(frame.minimum.x + used + 11, frame.center.y)
        icon(isOpen ? "expand_more" : "chevron_right", at: center, size: 14, Theme.secondaryText)
    }

    /// Draws a colour, over a chequerboard if it is translucent.
    func swatch(_ color: Color, in frame: Rect, radius: Double = 4, isOn: Bool = false) {
        if color.alpha < 1 { chequerboard(in: frame, radius: radius) }
        box(frame, radius: radius, color, border: Theme.swatchBorder)
        if isOn { box(frame.grown(by: 2.5), radius: radius + 2.5, nil, border: Theme.accent, width: 1.5) }
    }

    func chequerboard(in frame: Rect, radius: Double) {
        let side = frame.size.y / 2
        clipped(to: frame, radius: radius) {
            box(frame, Color(hex: 0xE4E4E8))
            for column in 0..<(frame.size.x / side).ceiled {
                let corner = frame.minimum + Point(Double(column), Double(column % 2)) * side
                box(Rect(origin: corner, size: Size(repeating: side)), Color(hex: 0x9B9BA6))
            }
        }
    }

    /// Draws an expression as a link to its source line.
    func formula(_ field: EditableValue, in frame: Rect) {
        let isHovered = !field.isBuiltIn && addControl(.sourceLink(field.location), in: frame)
        let color = field.isBuiltIn ? Theme.tertiaryText : isHovered ? Theme.text : Theme.formula
        text(field.sourceText.replacing("\n", by: " "), in: frame, Theme.small, color, alignment: 1)
        if isHovered { tooltip = ("\(field.sourceText.prefix(90))   \(field.location.brief)", frame) }
    }

    /// Draws the name through which a value is shared, with links to the other lines that use it.
    func usages(_ usages: ValueUsages, in frame: Rect) {
        var row = frame
        icon("link", at: row.takeLeft(18).center - Point(3, 0), size: 14, Theme.shared)
        _ = row.takeLeft(text(usages.title, in: row, Theme.small, Theme.shared) + 6)
        _ = row.takeLeft(
            text(usages.locations.isEmpty ? "only here" : "used at", in: row, Theme.small, Theme.tertiaryText) + 5)
        for (index, user) in usages.locations.enumerated() {
            guard row.size.x >= (index == usages.locations.count - 1 ? 24 : 52) else {
                text("+\(usages.locations.count - index)", in: row, Theme.small, Theme.tertiaryText)
                break
            }
            let area = row.takeLeft(link(to: user, String(user.line), in: row, Theme.small) + 6)
            if pointer.map(area.contains) == true {
                tooltip = ("\(user.brief)   \(user.file.line(user.line).trimmed.prefix(70))", area)
            }
        }
    }
}

extension Location {
    var brief: String { file.isBuiltIn ? "built in" : "\(Files.name(of: file.path)):\(line)" }
}
