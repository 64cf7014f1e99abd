import LaminaAuthoring
import LaminaGraphics
import LaminaModel

/// Draws one key of a layer: its label, its fields, its current value and the button that resets it.
struct PropertyRow {
    private static let height: Double = 26
    private static let labelWidth: Double = 84
    private static let buttonWidth: Double = 17
    private static let numberWidth: Double = 72

    let row: EditableRow
    /// Identifies the row among those that are visible.
    let name: String
    let context: FieldContext
    /// The running layer, which decides the branches of formulas.
    var layer: (any ExpressionContext)?
    /// Returns the edit that removes a dotted key.
    var remove: ((String) throws -> SceneEdit)?
    var currentValue: Double?
    /// The colour of the property's curve in the plot.
    var color: Color?
    /// False if another variant, or none, gives the layer this property now.
    var isInEffect: Bool = true
    var overridingVariant: String?
    /// True if the row needs room for the name of a variant, which it keeps while that is off.
    var canBeOverridden: Bool = false

    init(row: EditableRow, name: String, context: FieldContext) {
        self.row = row
        self.name = name
        self.context = context
    }

    /// The name that the row's value is written as, if that leads to a formula.
    private var formulaName: String? {
        let field = row.fields[0]
        return row.fields.count == 1 && field.value.content == .other && field.choices.isEmpty ? field.name : nil
    }

    /// Draws the heading of the row's group. The first under a key of the layer can remove all of that key.
    func drawGroupHeading(isFirst: Bool, on canvas: PanelCanvas, in frame: Rect) {
        var line = frame.moved(by: Point(0, 1))
        let button = line.takeRight(Self.buttonWidth)
        if isFirst, row.isLayerKeyRemovable { drawReset(of: row.layerKey, hoverArea: frame, on: canvas, in: button) }
        let title = row.group.replacing(".", by: " › ")
        _ = line.takeLeft(canvas.text(title, in: line, Theme.small, Theme.secondaryText) + 8)
        guard isFirst, let shared = row.groupName else { return }
        canvas.icon("link", at: line.takeLeft(16).center - Point(2, 0), size: 13, Theme.shared)
        canvas.text(shared, in: line, Theme.small, Theme.shared)
    }

    /// Draws the row at the top of `remaining`, and returns the area that it has taken.
    func draw(on canvas: PanelCanvas, in remaining: inout Rect) -> Rect {
        let top = remaining.minimum
        var line = remaining.takeTop(Self.height).inset(y: 2)
        let button = line.takeRight(Self.buttonWidth)
        drawLabel(on: canvas, in: &line)
        let views = row.fields.enumerated().map { index, field in
            FieldView(
                field: field, name: "\(name) \(index)", row: row, layer: layer, isInEffect: isInEffect, context: context
            )
        }
        if let widths = inlineWidths(of: views, available: line.size.x, on: canvas) {
            for (view, width) in zip(views, widths) {
                view.draw(on: canvas, in: line.takeLeft(width))
                _ = line.takeLeft(4)
            }
        } else {
            for view in views {
                let width = remaining.size.x - Self.buttonWidth - 8
                let height = view.height(forWidth: width, on: canvas)
                view.draw(on: canvas, in: Rect(top.x + 8, remaining.takeTop(height + 4).minimum.y, width, height))
            }
        }
        drawAnnotation(on: canvas, in: line.inset(x: 2))
        let area = Rect(from: top, to: Point(remaining.maximum.x, remaining.minimum.y))
        if row.isRemovable, row.name != "when" { drawReset(of: row.name, hoverArea: area, on: canvas, in: button) }
        return area
    }

    private func drawLabel(on canvas: PanelCanvas, in line: inout Rect) {
        let indent: Double = row.group.isEmpty ? 0 : 8
        let preferred = max(Self.labelWidth, (line.size.x * 0.33).rounded(), indent + canvas.width(of: row.key) + 8)
        var label = line.takeLeft(min(preferred, line.size.x - Self.numberWidth))
        _ = label.takeLeft(indent)
        let isFaint = row.values[0].isDefault || !isInEffect
        canvas.text(row.key, in: label, Theme.body, isFaint ? Theme.tertiaryText : Theme.secondaryText)
        if let color { canvas.dot(Point(label.minimum.x - 7, label.center.y), diameter: 4, color) }
        guard canvas.pointer.map(label.contains) == true, let property = Property(key: row.name) else { return }
        canvas.tooltip = (property.definition.summary.filter { $0 != "`" }, label)
    }

    /// Returns the widths of the fields if they fit beside the label, or else nil.
    private func inlineWidths(of views: [FieldView], available: Double, on canvas: PanelCanvas) -> [Double]? {
        let room = canBeOverridden ? available - 66 : available
        guard views.count == 1 else {
            let width = min(((room + 4) / Double(views.count) - 4).rounded(.down), Self.numberWidth)
            let fit = views.allSatisfy { $0.leastWidth(on: canvas) <= width }
            return fit ? views.map { _ in width } : nil
        }
        let least = views[0].leastWidth(on: canvas)
        guard least <= room, formulaName == nil else { return nil }
        switch views[0].field.value.content {
        case .number: return [min(max(least, Self.numberWidth), room)]
        case .other where currentValue != nil && least + 50 <= room:
            return [max(least, min(Self.numberWidth, room - 50))]
        default: return [room]
        }
    }

    /// Draws the variant that the value comes from, or else the current value if that is not the one that is written.
    private func drawAnnotation(on canvas: PanelCanvas, in frame: Rect) {
        var line = frame
        if let formulaName {
            canvas.icon("link", at: line.takeLeft(16).center - Point(2, 0), size: 13, Theme.shared)
            _ = line.takeLeft(canvas.text(formulaName, in: line, Theme.small, Theme.shared) + 8)
        }
        if let overridingVariant {
            canvas.diamond(at: line.takeLeft(12).center - Point(1, 0), isFilled: true)
            canvas.text(overridingVariant, in: line, Theme.small, Theme.variant)
            if canvas.pointer.map(frame.contains) == true {
                canvas.tooltip = ("The variant \(overridingVariant) gives this now", frame)
            }
            return
        }
        guard let currentValue, row.fields.count == 1, line.size.x >= 40 else { return }
        if case .number(let written, "") = row.values[0].content, abs(written - currentValue) < 0.006 { return }
        canvas.text("= " + currentValue.brief, in: line, Theme.small, Theme.tertiaryText)
    }

    private func drawReset(of key: String, hoverArea: Rect, on canvas: PanelCanvas, in frame: Rect) {
        guard let remove, canvas.pointer.map(hoverArea.contains) == true else { return }
        let area = Rect(center: frame.center + Point(4, 0), size: Size(20, 20))
        canvas.iconButton(
            .edit(EditControl(click: .change { try remove(key) })), "remove", in: area, tip: "Reset \(key)")
    }
}

extension ImmediateModeCanvas {
    /// Draws the mark of a variant.
    func diamond(at center: Point, isFilled: Bool) {
        let corners = [Point(0, -4), Point(4, 0), Point(0, 4), Point(-4, 0)].map { center + $0 }
        line(through: corners, Theme.variant, width: 1, closedWith: isFilled ? Theme.variant : .clear)
    }
}
