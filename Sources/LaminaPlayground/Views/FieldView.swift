import LaminaAuthoring
import LaminaGraphics
import LaminaModel

/// Draws the control for one value: a number, a colour, a switch, a menu, text, or a formula with its literals.
struct FieldView {
    static let lineHeight: Double = 22

    let field: EditableField
    let name: String
    let row: EditableRow
    let isInEffect: Bool
    let context: FieldContext
    /// The pieces of a formula. It is empty for any other value.
    private let parts: [FormulaPart]

    init(
        field: EditableField, name: String, row: EditableRow, layer: (any ExpressionContext)?, isInEffect: Bool,
        context: FieldContext
    ) {
        self.field = field
        self.name = name
        self.row = row
        self.isInEffect = isInEffect
        self.context = context
        let parts = field.value.content == .other && field.choices.isEmpty ? field.value.parts(on: layer) : []
        self.parts = parts.contains(where: \.isEditable) ? parts : []
    }

    private var editor: FieldEditor { FieldEditor(field: field, part: nil, name: name, row: row, context: context) }

    /// Returns the least width at which the field is of use on one line.
    func leastWidth(on canvas: PanelCanvas) -> Double {
        guard parts.isEmpty else { return FormulaView(of: self, parts: parts, on: canvas).width }
        switch field.value.content {
        case .number: return field.name == nil ? 36 : canvas.width(of: editor.label) + 14
        case .color: return 22
        case .flag: return 32
        case .word: return 60
        case .other: return min(canvas.width(of: field.value.sourceText) + 15, 200)
        }
    }

    func height(forWidth width: Double, on canvas: PanelCanvas) -> Double {
        parts.isEmpty ? Self.lineHeight : FormulaView(of: self, parts: parts, on: canvas).height(forWidth: width)
    }

    func draw(on canvas: PanelCanvas, in frame: Rect) {
        guard field.canChange else { return canvas.formula(field.value, in: frame) }
        let editor = editor
        if let entry = context.entry, entry.name == name {
            canvas.addControl(.edit(editor.typingControl), in: frame)
            return canvas.textEntry(entry, in: Rect(origin: frame.minimum, size: Size(frame.size.x, Self.lineHeight)))
        }
        guard parts.isEmpty else { return FormulaView(of: self, parts: parts, on: canvas).draw(in: frame) }
        guard field.choices.isEmpty else { return drawMenu(on: canvas, in: frame) }
        switch field.value.content {
        case .color(let color): drawColor(color, on: canvas, in: frame)
        case .flag(let isOn):
            let track = Rect(frame.minimum.x, frame.center.y - 9, 32, 18)
            canvas.toggle(
                .edit(editor.control(at: track)), isOn: isOn, in: track,
                tip: editor.sharingTip ?? "Turn it \(isOn ? "off" : "on")")
        case .number, .word, .other:
            let isHovered = canvas.cell(
                editor.control(at: frame), named: name, editor.label, in: frame, entry: nil, color: textColor)
            if isHovered, let tip = editor.sharingTip { canvas.tooltip = (tip, frame) }
        }
    }

    private var textColor: Color {
        let color = field.name != nil ? Theme.shared : field.value.isDefault ? Theme.tertiaryText : Theme.text
        return isInEffect || field.value.isDefault ? color : color.faded(to: 0.45)
    }

    private func drawMenu(on canvas: PanelCanvas, in frame: Rect) {
        var cell = frame
        let isHovered = canvas.addControl(
            .edit(editor.control(at: frame)), in: frame, tip: editor.sharingTip ?? "Choose another")
        canvas.box(frame, radius: 5, isHovered ? Theme.raised : Theme.cell)
        canvas.icon("expand_more", at: cell.takeRight(20).center, size: 14, Theme.secondaryText)
        _ = cell.takeLeft(7)
        canvas.text(field.value.sourceText, in: cell, Theme.body, textColor)
    }

    private func drawColor(_ color: Color, on canvas: PanelCanvas, in frame: Rect) {
        var cell = frame
        let hasText = frame.size.x > 72
        let well = hasText ? cell.takeLeft(24) : frame
        var isHovered = false
        if hasText {
            isHovered = canvas.addControl(.edit(editor.typingControl), in: cell)
            canvas.box(frame, radius: 5, isHovered ? Theme.raised : Theme.cell)
            canvas.text(editor.label, in: cell.inset(x: 2), Theme.body, textColor)
        }
        if isHovered, let tip = editor.sharingTip { canvas.tooltip = (tip, frame) }
        canvas.addControl(.edit(editor.control(at: well)), in: well, tip: "Pick a colour   \(color.hex)")
        let swatch = hasText ? Rect(center: well.center, size: Size(14, 14)) : well.inset(x: 1, y: 1)
        canvas.swatch(color, in: swatch, isOn: editor.offerToPicker(anchor: well))
    }
}

extension FormulaPart {
    /// True for a literal, and for a name that leads to a number or a colour.
    var isEditable: Bool {
        switch value?.content {
        case .number, .color: true
        case .word, .flag: !isName
        case .other, nil: false
        }
    }
}
