import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel
import LaminaRuntime

/// Lists a layer's keys as written in the source, for editing by dragging, typing or picking, followed by its current
/// values.
struct PropertyList {
    /// The playground state that the rows need.
    struct Context {
        let entry: TextEntry?
        let picker: ColorPicker
        let isDark: Bool
    }

    private static let rowHeight: Double = 23
    /// The keys whose values lie roughly between 0 and 1, and so scrub in fine steps even if written as integers.
    private static let fractionalKeys: Set<String> = [
        "opacity", "scale", "scaleX", "scaleY", "dim", "anchor", "bounce", "dampingFraction", "stops", "from", "to",
        "curve",
        "start", "end", "progress", "times", "duration", "delay", "response", "speed", "mass",
    ]

    var scroll: Double = 0
    private var height: Double = 0
    private var cached: (template: LayerTemplate, rows: [EditableRow])?

    /// Draws the list. `colors` maps property keys to the colours of their curves in the plot.
    mutating func draw(
        _ layer: InspectedLayer, of scene: Scene, colors: [String: Color], context: Context, on canvas: PanelCanvas,
        in frame: Rect
    ) {
        // Dragging a default value adds it to the source; keep the row order so that the row does not move during the
        // drag.
        if cached?.template !== layer.template {
            let rows = scene.text?.rows(of: layer.template, isDark: context.isDark) ?? []
            let order = canvas.pointer == nil && cached?.rows.count == rows.count ? cached?.rows.map(\.name) ?? [] : []
            let reordered = order.compactMap { name in rows.first { $0.name == name } }
            cached = (layer.template, reordered.count == rows.count ? reordered : rows)
        }
        let rows = cached?.rows ?? []
        let values = layer.plottedValues
        scroll = scroll.clamped(0, max(height - frame.size.y, 0))
        canvas.addControl(.fieldList, in: frame)
        canvas.scrollBar(beside: frame, height: height, scroll: scroll)
        var remaining = frame.moved(by: Point(0, -scroll))
        canvas.clipped(to: frame.inset(x: -8)) {
            for (index, row) in rows.enumerated() {
                if row.heading != (index == 0 ? "" : rows[index - 1].heading) {
                    canvas.text(
                        row.heading, in: remaining.takeTop(20).moved(by: Point(0, 2)), Theme.caption, Theme.tertiaryText
                    )
                }
                let currentValue = row.values.count == 1 ? values.first { $0.key == row.name }?.value : nil
                let name = "\(layer.identity) \(row.name)"
                draw(
                    row, named: name, currentValue: currentValue, color: colors[row.name], context: context, on: canvas,
                    in: &remaining)
            }
            canvas.text("on show", in: remaining.takeTop(20).moved(by: Point(0, 2)), Theme.caption, Theme.tertiaryText)
            for member in values {
                var line = remaining.takeTop(18)
                _ = line.takeLeft(10)
                _ = line.takeLeft(
                    canvas.text(member.key, in: line, Theme.body, colors[member.key] ?? Theme.secondaryText) + 10)
                canvas.text(member.value.brief, in: line, Theme.body, colors[member.key] ?? Theme.text, alignment: 1)
            }
        }
        height = remaining.minimum.y - frame.minimum.y + scroll + 4
    }

    /// Draws one row. Values that do not fit beside the full key go on the next line.
    private func draw(
        _ row: EditableRow, named name: String, currentValue: JSON?, color: Color?, context: Context,
        on canvas: PanelCanvas,
        in remaining: inout Rect
    ) {
        var line = remaining.takeTop(Self.rowHeight).inset(y: 1.5)
        _ = line.takeLeft(row.heading.isEmpty ? 0 : 10)
        let isDefault = row.values.allSatisfy(\.isDefault)
        _ = line.takeLeft(
            canvas.text(row.key, in: line, Theme.body, color ?? (isDefault ? Theme.tertiaryText : Theme.secondaryText))
                + 8)
        if row.values[0].content == .other, case .number = currentValue, let currentValue {
            _ = line.takeLeft(canvas.text(currentValue.brief, in: line, Theme.small, color ?? Theme.tertiaryText) + 8)
        }
        let count = Double(row.values.count)
        if line.size.x < max(count * 44, 80) { line = remaining.takeTop(Self.rowHeight).inset(y: 1.5) }
        let areNumbers = row.values.allSatisfy { if case .number = $0.content { true } else { false } }
        let width = min((line.size.x + 4) / count - 4, !areNumbers ? .infinity : count == 1 ? 72 : 52)
        for (index, field) in row.values.enumerated().reversed() {
            draw(field, named: "\(name) \(index)", of: row, context: context, on: canvas, in: line.takeRight(width))
            _ = line.takeRight(4)
        }
        var titles: Set<String> = []
        for field in row.values where field.canChange && field.isNamed {
            guard let usages = field.usages, titles.insert(usages.title).inserted else { continue }
            canvas.usages(usages, in: remaining.takeTop(16).inset(x: 5).moved(by: Point(5, -1)))
        }
        for (index, field) in row.values.enumerated() where context.picker.openName == "\(name) \(index)" {
            guard case .color(let color) = field.content else { continue }
            context.picker.draw(color, isDark: context.isDark, on: canvas, in: remaining.takeTop(ColorPicker.height)) {
                choice in
                switch choice {
                case .slide(let color):
                    .edit(EditControl(drag: { try field.edit(to: .color(color($1))) }, dragsImmediately: true))
                case .named(let name): .edit(EditControl(click: .change { try field.edit(typing: name) }))
                }
            }
        }
    }

    private func draw(
        _ field: EditableValue, named name: String, of row: EditableRow, context: Context, on canvas: PanelCanvas,
        in frame: Rect
    ) {
        guard field.canChange else { return canvas.formula(field, in: frame) }
        switch field.content {
        case .number(let amount, let unit):
            let isFine =
                unit == "s" || (unit.isEmpty && Self.fractionalKeys.contains(row.key))
                || (abs(amount) < 4 && amount != amount.rounded())
            let property = unit.isEmpty ? Property(key: row.name) : nil
            let maximum = property == .opacity || property == .dim ? 1 : property?.definition.maximum ?? .infinity
            let minimum = property == .opacity || property == .dim ? 0 : property?.definition.minimum ?? -.infinity
            let scrubField = ScrubField(
                name: name, amount: amount, unit: unit, step: isFine ? 0.01 : unit == "ms" ? 5 : 1,
                editForValue: { try field.edit(to: .number($0.clamped(minimum, maximum), unit: unit)) },
                editForText: field.edit(typing:)
            )
            canvas.cell(
                scrubField, in: frame, entry: context.entry, color: field.isDefault ? Theme.tertiaryText : Theme.text)
        case .color(let color):
            var cell = frame
            let swatch = cell.takeRight(min(28, frame.size.x))
            canvas.addControl(.edit(EditControl(click: .pick(name))), in: swatch)
            canvas.box(
                swatch, radius: 5, color, border: context.picker.openName == name ? Theme.accent : Theme.swatchBorder)
            _ = cell.takeRight(4)
            guard cell.size.x >= 56 else { return }
            let control = EditControl(
                click: .type(TextEntry(name: name, text: field.sourceText, change: field.edit(typing:))))
            let width = min(max(canvas.width(of: field.sourceText) + 14, 76), cell.size.x)
            canvas.cell(control, named: name, field.sourceText, in: cell.takeRight(width), entry: context.entry)
        case .flag(let isOn):
            var cell = frame
            canvas.toggle(
                .edit(EditControl(click: .change { try field.edit(to: .flag(!isOn)) })), isOn: isOn,
                in: cell.takeRight(34))
        case .word, .other: canvas.formula(field, in: frame)
        }
    }
}

extension EditableRow {
    fileprivate var heading: String { values[0].isDefault ? "left to their defaults" : group.replacing(".", by: " › ") }
}

extension JSON {
    fileprivate var brief: String {
        switch self {
        case .number(let number): number.brief
        case .text(let text): String(text.prefix(40))
        case .list(let items): items.prefix(6).map(\.brief).joined(separator: ", ")
        case .null, .boolean, .object: serialized(levels: 0)
        }
    }
}
