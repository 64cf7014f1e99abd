import LaminaAuthoring
import LaminaGraphics
import LaminaModel

/// Makes the controls that edit one value, or one literal of its formula.
struct FieldEditor {
    /// The keys whose values lie roughly between 0 and 1, and so scrub in fine steps even if written as integers.
    private static let fractionalKeys: Set<String> = [
        "opacity", "scale", "scaleX", "scaleY", "dim", "anchor", "bounce", "dampingFraction", "stops", "from", "to",
        "curve", "start", "end", "progress", "times", "duration", "delay", "response", "speed", "mass", "amount",
        "saturation", "brightness", "contrast", "light",
    ]

    let field: EditableField
    let part: FormulaPart?
    /// Identifies the control among those that are visible.
    let name: String
    let row: EditableRow
    let context: FieldContext

    private var value: EditableValue { part?.value ?? field.value }
    /// The token, prop or `let` that stands for the value here.
    private var sharedName: String? { part.map { $0.isName ? $0.text : nil } ?? field.name }
    /// Alt is read when an edit is made, so that it may be pressed after the drag has begun.
    private var isLocal: Bool { context.controller.isLocal }

    /// The other uses of the value that a change reaches.
    private var usages: ValueUsages? { field.addsToVariant ? nil : value.usages }

    var color: Color? { if case .color(let color) = value.content { color } else { nil } }

    var label: String {
        switch value.content {
        case .number: [sharedName, scrubField?.label].compactMap(\.self).joined(separator: " ")
        case .color: sharedName ?? value.sourceText
        default: (part?.text ?? value.sourceText).replacing("\n", by: " ")
        }
    }

    /// Says what else a change affects, or is nil if the value is not shared.
    var sharingTip: String? {
        guard let usages, !usages.locations.isEmpty else { return nil }
        var lines: [Int] = []
        for line in usages.locations.map(\.line) where lines.last != line { lines.append(line) }
        let listed = lines.prefix(5).map(String.init).joined(separator: ", ") + (lines.count > 5 ? "…" : "")
        return "The \(usages.title), used in line\(lines.count > 1 ? "s" : "") \(listed)   Alt: this layer only"
    }

    // MARK: Controls

    /// Returns the control that suits the value's kind. A menu opens from `frame`.
    func control(at frame: Rect) -> EditControl {
        let choices = part == nil ? field.choices : value.choices
        guard choices.isEmpty else { return EditControl(click: .menu { PopupMenu(choices.map(item), at: frame) }) }
        switch value.content {
        case .color: return EditControl(click: .pick(name))
        case .flag(let isOn): return EditControl(click: .change { try edit(to: .flag(!isOn)) })
        case .number, .word, .other: return typingControl
        }
    }

    var typingControl: EditControl { typingControl(isTabStop: true) }

    func typingControl(isTabStop: Bool) -> EditControl {
        if var control = scrubField?.control {
            control.isLive = Property(key: row.name) != nil
            return control
        }
        var entry = TextEntry(name: name, text: color == nil ? value.sourceText : label, to: .source(edit(typing:)))
        entry.isTabStop = isTabStop
        return EditControl(click: .type(entry))
    }

    /// Gives the colour picker this colour if it is open for it. Returns true if it is.
    func offerToPicker(anchor: Rect) -> Bool {
        guard context.picker.openName == name, let color else { return false }
        let note = usages.flatMap { $0.locations.isEmpty ? nil : isLocal ? "this layer only" : $0.title }
        context.picker.target = ColorPicker.Target(
            title: row.key, color: color, name: sharedName ?? value.sourceText, anchor: anchor, note: note,
            slider: { color in .edit(EditControl(drag: { try edit(to: .color(color($1))) }, dragsImmediately: true)) },
            choice: { name, _ in
                .edit(EditControl(click: .change { try field.edit(part, writing: name, isLocal: isLocal) }))
            },
            typing: .source(edit(typing:)))
        return true
    }

    private var scrubField: ScrubField? {
        guard case .number(let amount, let unit) = value.content else { return nil }
        let isFraction = abs(amount) < 4 && amount != amount.rounded()
        let isFine =
            unit == "s" || isFraction || (unit.isEmpty && Self.fractionalKeys.contains(row.key) && abs(amount) < 10)
        // A literal inside a formula is not the property's value, so the property's limits say nothing about it.
        let definition = unit.isEmpty && part == nil ? Property(key: row.name)?.definition : nil
        let limits = (definition?.minimum ?? -.infinity)...(definition?.maximum ?? .infinity)
        return ScrubField(
            name: name, amount: amount, unit: unit, step: isFine ? 0.01 : unit == "ms" ? 5 : 1,
            editForValue: { try edit(to: .number($0.clamped(limits.lowerBound, limits.upperBound), unit: unit)) },
            editForText: edit(typing:))
    }

    private func item(for word: String) -> PopupMenu.Item {
        PopupMenu.Item(title: word, isChecked: word == value.sourceText) {
            try value.content == .other ? field.edit(part, writing: word, isLocal: isLocal) : edit(to: .word(word))
        }
    }

    private func edit(to content: EditableValue.Content) throws -> SceneEdit {
        try field.edit(part, to: content, isLocal: isLocal)
    }

    private func edit(typing text: String) throws -> SceneEdit { try field.edit(part, typing: text, isLocal: isLocal) }
}
