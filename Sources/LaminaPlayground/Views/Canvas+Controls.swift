import LaminaGraphics
import LaminaScene
import LaminaSystem

typealias PanelCanvas = Canvas<Playground.Control>

/// A number that can be dragged sideways, or typed.
struct Dial {
    /// Tells it from the others on show.
    let name: String
    let amount: Double
    var unit: String = ""
    /// For each point that it is dragged.
    let step: Double
    let change: (Double) throws -> SceneEdit
    let typed: (String) throws -> SceneEdit
}

extension Canvas {
    /// A section's name under a rule.
    func heading(_ title: String, in frame: Rect) {
        box(Rect(frame.minimum.x - 13, frame.minimum.y + 3, frame.size.x + 27, 1), Theme.line)
        text(title, in: frame.moved(by: Point(0, 4)), Theme.caption, Theme.quiet)
    }

    /// The thing to hold on a slider or in a picture.
    func knob(at center: Point, fill: Color, diameter: Double = 12) {
        dot(center, diameter: diameter + 2, Color(hex: 0, alpha: 0.45))
        box(Rect(center: center, size: Size(repeating: diameter)), radius: diameter / 2, fill, border: .white, width: 2)
    }

    func width(of text: String, _ font: Font = Theme.body) -> Double { shape(text, font).size.x.rounded(.up) }

    func iconButton(
        _ control: Control, _ name: String, in frame: Rect, tip: String, isOn: Bool = false, isEnabled: Bool = true
    ) {
        let isHovered = place(control, in: frame)
        let shape = Rect(center: frame.center, size: Size(repeating: frame.size.min() - 2))
        if isOn || (isHovered && isEnabled) { box(shape, radius: 6, isOn ? Theme.loop.faded(to: 0.18) : Theme.line) }
        icon(
            name, at: frame.center, size: 16,
            isOn ? Theme.loop : !isEnabled ? Theme.raised : isHovered ? Theme.text : Theme.quiet)
        if isHovered { self.tip = (tip, frame) }
    }

    func toggle(_ control: Control, isOn: Bool, in track: Rect) {
        place(control, in: track.grown(by: 4))
        box(track, radius: 10, isOn ? Color(hex: 0x30D158) : Theme.raised)
        dot(Point(isOn ? track.maximum.x - 10 : track.minimum.x + 10, track.center.y), diameter: 16, .white)
    }

    func chip(_ control: Control, _ title: String, in frame: Rect, isOn: Bool) {
        let isHovered = place(control, in: frame)
        box(frame, radius: 6, isOn ? Theme.accent.faded(to: 0.22) : isHovered ? Theme.raised : Theme.cell)
        text(title, in: frame, Theme.small, isOn ? Theme.accent : isHovered ? Theme.text : Theme.quiet, alignment: 0.5)
    }
}

extension Canvas where Control == Playground.Control {
    /// Opens a line in the editor. Gives its width.
    @discardableResult
    func link(to location: Location, _ title: String? = nil, in frame: Rect, _ font: Font = Theme.body) -> Double {
        let title = title ?? location.brief
        guard !location.file.isBuiltIn else { return text(title, in: frame, font, Theme.faint) }
        let area = Rect(origin: frame.minimum, size: Size(min(width(of: title, font), frame.size.x), frame.size.y))
        return text(title, in: frame, font, place(.line(location), in: area) ? Theme.text : Theme.accent)
    }

    /// Says whether the pointer is over it.
    @discardableResult
    func cell(_ dial: Dial, in frame: Rect, entry: TextEntry?, color: Color = Theme.text) -> Bool {
        let shown = dial.amount.rounded(to: 0.001).formatted + dial.unit
        var handle = Handle(click: .type(TextEntry(name: dial.name, text: shown, change: dial.typed)))
        handle.drag = { travel, _ in try dial.change((dial.amount + travel.x * dial.step).rounded(to: dial.step)) }
        return cell(handle, named: dial.name, shown, in: frame, entry: entry, color: color)
    }

    @discardableResult
    func cell(
        _ handle: Handle, named name: String, _ shown: String, in frame: Rect, entry: TextEntry?,
        color: Color = Theme.text
    ) -> Bool {
        let isHovered = place(.edit(handle), in: frame)
        if let entry, entry.name == name {
            typing(entry, in: frame)
            return false
        }
        box(frame, radius: 5, isHovered ? Theme.raised : Theme.cell)
        text(
            shown, in: frame.inset(x: 2), frame.size.x < width(of: shown) + 4 ? Theme.caption : Theme.body, color,
            alignment: 0.5)
        return isHovered
    }

    /// Its end stays in sight.
    func typing(_ entry: TextEntry, in frame: Rect) {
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

    /// A formula, which leads to its line.
    func formula(_ field: Field, in frame: Rect) {
        let isHovered = !field.isBuiltIn && place(.line(field.location), in: frame)
        let color = field.isBuiltIn ? Theme.faint : isHovered ? Theme.text : Theme.formula
        text(field.spelling.replacing("\n", by: " "), in: frame, Theme.small, color, alignment: 1)
        if isHovered { tip = ("\(field.spelling.prefix(90))   \(field.location.brief)", frame) }
    }

    /// What a value is shared through, and the lines of the others that use it.
    func sharing(_ sharing: Sharing, in frame: Rect) {
        var row = frame
        icon("link", at: row.takeLeft(18).center - Point(3, 0), size: 14, Theme.shared)
        _ = row.takeLeft(text(sharing.title, in: row, Theme.small, Theme.shared) + 6)
        _ = row.takeLeft(text(sharing.users.isEmpty ? "only here" : "used at", in: row, Theme.small, Theme.faint) + 5)
        for (index, user) in sharing.users.enumerated() {
            guard row.size.x >= (index == sharing.users.count - 1 ? 24 : 52) else {
                text("+\(sharing.users.count - index)", in: row, Theme.small, Theme.faint)
                break
            }
            let area = row.takeLeft(link(to: user, String(user.line), in: row, Theme.small) + 6)
            if pointer.map(area.contains) == true {
                tip = ("\(user.brief)   \(user.file.line(user.line).trimmed.prefix(70))", area)
            }
        }
    }
}

extension Location {
    var brief: String { file.isBuiltIn ? "built in" : "\(Files.name(of: file.path)):\(line)" }
}
