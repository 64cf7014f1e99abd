import LaminaAuthoring
import LaminaGraphics
import LaminaModel
import LaminaSystem

/// The canvas on which the playground draws its UI.
package typealias PanelCanvas = ImmediateModeCanvas<Playground.Control>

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
}

extension ImmediateModeCanvas {
    /// Draws a section heading below a horizontal rule.
    func heading(_ title: String, in frame: Rect) {
        box(Rect(frame.minimum.x - 13, frame.minimum.y + 3, frame.size.x + 27, 1), Theme.line)
        text(title, in: frame.moved(by: Point(0, 4)), Theme.caption, Theme.secondaryText)
    }

    /// Draws the thumb of a slider or a graph.
    func thumb(at center: Point, fill: Color, diameter: Double = 12) {
        dot(center, diameter: diameter + 2, Color(hex: 0, alpha: 0.45))
        box(Rect(center: center, size: Size(repeating: diameter)), radius: diameter / 2, fill, border: .white, width: 2)
    }

    func width(of text: String, _ font: Font = Theme.body) -> Double { shape(text, font).size.x.rounded(.up) }

    func iconButton(
        _ control: Control, _ name: String, in frame: Rect, tip: String, isOn: Bool = false, isEnabled: Bool = true
    ) {
        let isHovered = addControl(control, in: frame)
        let shape = Rect(center: frame.center, size: Size(repeating: frame.size.min() - 2))
        if isOn || (isHovered && isEnabled) { box(shape, radius: 6, isOn ? Theme.loop.faded(to: 0.18) : Theme.line) }
        icon(
            name, at: frame.center, size: 16,
            isOn ? Theme.loop : !isEnabled ? Theme.raised : isHovered ? Theme.text : Theme.secondaryText)
        if isHovered { self.tooltip = (tip, frame) }
    }

    func toggle(_ control: Control, isOn: Bool, in track: Rect) {
        addControl(control, in: track.grown(by: 4))
        box(track, radius: 10, isOn ? Color(hex: 0x30D158) : Theme.raised)
        dot(Point(isOn ? track.maximum.x - 10 : track.minimum.x + 10, track.center.y), diameter: 16, .white)
    }

    func chip(_ control: Control, _ title: String, in frame: Rect, isOn: Bool) {
        let isHovered = addControl(control, in: frame)
        box(frame, radius: 6, isOn ? Theme.accent.faded(to: 0.22) : isHovered ? Theme.raised : Theme.cell)
        text(
            title, in: frame, Theme.small, isOn ? Theme.accent : isHovered ? Theme.text : Theme.secondaryText,
            alignment: 0.5)
    }
}

extension ImmediateModeCanvas where Control == Playground.Control {
    /// Draws a link that opens a source location in the editor, and returns its width.
    @discardableResult
    func link(to location: Location, _ title: String? = nil, in frame: Rect, _ font: Font = Theme.body) -> Double {
        let title = title ?? location.brief
        guard !location.file.isBuiltIn else { return text(title, in: frame, font, Theme.tertiaryText) }
        let area = Rect(origin: frame.minimum, size: Size(min(width(of: title, font), frame.size.x), frame.size.y))
        return text(title, in: frame, font, addControl(.sourceLink(location), in: area) ? Theme.text : Theme.accent)
    }

    /// Draws a scrubbable number. Returns true if the pointer is over it.
    @discardableResult
    func cell(_ field: ScrubField, in frame: Rect, entry: TextEntry?, color: Color = Theme.text) -> Bool {
        let label = field.amount.rounded(to: 0.001).formatted + field.unit
        var control = EditControl(click: .type(TextEntry(name: field.name, text: label, change: field.editForText)))
        control.drag = { translation, _ in
            try field.editForValue((field.amount + translation.x * field.step).rounded(to: field.step))
        }
        return cell(control, named: field.name, label, in: frame, entry: entry, color: color)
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
        text(
            label, in: frame.inset(x: 2), frame.size.x < width(of: label) + 4 ? Theme.caption : Theme.body, color,
            alignment: 0.5)
        return isHovered
    }

    /// Draws a text entry, scrolled so that its end is visible.
    func textEntry(_ entry: TextEntry, in frame: Rect) {
        box(frame, radius: 5, Theme.well, border: Theme.accent)
        let width = width(of: entry.text)
        let left = min(frame.minimum.x + 6, frame.maximum.x - 6 - width)
        clipped(to: frame.inset(x: 2)) {
            let run = Rect(left, frame.center.y - 7, width, 14)
            if entry.isSelected { box(run, radius: 2, Theme.accent.faded(to: 0.4)) }
            text(entry.text, in: Rect(left, frame.minimum.y, width + 16, frame.size.y))
            if !entry.isSelected || entry.text.isEmpty {
                box(Rect(run.maximum.x, run.minimum.y, 1.5, 14), Theme.accent)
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
