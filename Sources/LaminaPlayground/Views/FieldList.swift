import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// A layer's keys as they are written, to be dragged, typed and picked, and then what else it shows.
struct FieldList {
    /// What the rows need of the playground.
    struct Context {
        let entry: TextEntry?
        let picker: ColorPicker
        let isDark: Bool
    }

    private static let rowHeight: Double = 23
    /// These go from about 0 to 1, even where they are written as whole numbers.
    private static let fractions: Set<String> = [
        "opacity", "scale", "scaleX", "scaleY", "dim", "anchor", "bounce", "dampingFraction", "stops", "from", "to",
        "curve",
        "start", "end", "progress", "times", "duration", "delay", "response", "speed", "mass",
    ]

    var scroll: Double = 0
    private var height: Double = 0
    private var known: (template: LayerTemplate, rows: [FieldRow])?

    /// `colors` are those of the plot's curves, by their keys.
    mutating func draw(
        _ layer: SurveyedLayer, of scene: Scene, colors: [String: Color], context: Context, on canvas: PanelCanvas,
        in frame: Rect
    ) {
        // While a default is dragged into being, its row stays where it is.
        if known?.template !== layer.template {
            let rows = scene.text?.rows(of: layer.template, isDark: context.isDark) ?? []
            let order = canvas.pointer == nil && known?.rows.count == rows.count ? known?.rows.map(\.name) ?? [] : []
            let kept = order.compactMap { name in rows.first { $0.name == name } }
            known = (layer.template, kept.count == rows.count ? kept : rows)
        }
        let rows = known?.rows ?? []
        let values = layer.plottedValues
        scroll = scroll.clamped(0, max(height - frame.size.y, 0))
        canvas.place(.fieldList, in: frame)
        canvas.scrollBar(beside: frame, height: height, scroll: scroll)
        var rest = frame.moved(by: Point(0, -scroll))
        canvas.clipped(to: frame.inset(x: -8)) {
            for (index, row) in rows.enumerated() {
                if row.heading != (index == 0 ? "" : rows[index - 1].heading) {
                    canvas.text(row.heading, in: rest.takeTop(20).moved(by: Point(0, 2)), Theme.caption, Theme.faint)
                }
                let shown = row.fields.count == 1 ? values.first { $0.key == row.name }?.value : nil
                let name = "\(layer.identity) \(row.name)"
                draw(row, named: name, shown: shown, color: colors[row.name], context: context, on: canvas, in: &rest)
            }
            canvas.text("on show", in: rest.takeTop(20).moved(by: Point(0, 2)), Theme.caption, Theme.faint)
            for member in values {
                var line = rest.takeTop(18)
                _ = line.takeLeft(10)
                _ = line.takeLeft(canvas.text(member.key, in: line, Theme.body, colors[member.key] ?? Theme.quiet) + 10)
                canvas.text(member.value.brief, in: line, Theme.body, colors[member.key] ?? Theme.text, alignment: 1)
            }
        }
        height = rest.minimum.y - frame.minimum.y + scroll + 4
    }

    /// Values that do not fit beside the whole of their name go below it.
    private func draw(
        _ row: FieldRow, named name: String, shown: JSON?, color: Color?, context: Context, on canvas: PanelCanvas,
        in rest: inout Rect
    ) {
        var line = rest.takeTop(Self.rowHeight).inset(y: 1.5)
        _ = line.takeLeft(row.heading.isEmpty ? 0 : 10)
        let isDefault = row.fields.allSatisfy(\.isDefault)
        _ = line.takeLeft(
            canvas.text(row.key, in: line, Theme.body, color ?? (isDefault ? Theme.faint : Theme.quiet)) + 8)
        if row.fields[0].content == .other, case .number = shown, let shown {
            _ = line.takeLeft(canvas.text(shown.brief, in: line, Theme.small, color ?? Theme.faint) + 8)
        }
        let count = Double(row.fields.count)
        if line.size.x < max(count * 44, 80) { line = rest.takeTop(Self.rowHeight).inset(y: 1.5) }
        let areNumbers = row.fields.allSatisfy { if case .number = $0.content { true } else { false } }
        let width = min((line.size.x + 4) / count - 4, !areNumbers ? .infinity : count == 1 ? 72 : 52)
        for (index, field) in row.fields.enumerated().reversed() {
            draw(field, named: "\(name) \(index)", of: row, context: context, on: canvas, in: line.takeRight(width))
            _ = line.takeRight(4)
        }
        var titles: Set<String> = []
        for field in row.fields where field.canChange && field.isNamed {
            guard let sharing = field.sharing, titles.insert(sharing.title).inserted else { continue }
            canvas.sharing(sharing, in: rest.takeTop(16).inset(x: 5).moved(by: Point(5, -1)))
        }
        for (index, field) in row.fields.enumerated() where context.picker.openName == "\(name) \(index)" {
            guard case .color(let color) = field.content else { continue }
            context.picker.draw(color, isDark: context.isDark, on: canvas, in: rest.takeTop(ColorPicker.height)) {
                choice in
                switch choice {
                case .slide(let color):
                    .edit(Handle(drag: { try field.edit(to: .color(color($1))) }, isImmediate: true))
                case .named(let name): .edit(Handle(click: .change { try field.edit(typing: name) }))
                }
            }
        }
    }

    private func draw(
        _ field: Field, named name: String, of row: FieldRow, context: Context, on canvas: PanelCanvas, in frame: Rect
    ) {
        guard field.canChange else { return canvas.formula(field, in: frame) }
        switch field.content {
        case .number(let amount, let unit):
            let isFine =
                unit == "s" || (unit.isEmpty && Self.fractions.contains(row.key))
                || (abs(amount) < 4 && amount != amount.rounded())
            let property = unit.isEmpty ? Property(key: row.name) : nil
            let most = property == .opacity || property == .dim ? 1 : property?.definition.most ?? .infinity
            let least = property == .opacity || property == .dim ? 0 : property?.definition.least ?? -.infinity
            let dial = Dial(
                name: name, amount: amount, unit: unit, step: isFine ? 0.01 : unit == "ms" ? 5 : 1,
                change: { try field.edit(to: .number($0.clamped(least, most), unit: unit)) }, typed: field.edit(typing:)
            )
            canvas.cell(dial, in: frame, entry: context.entry, color: field.isDefault ? Theme.faint : Theme.text)
        case .color(let color):
            var cell = frame
            let swatch = cell.takeRight(min(28, frame.size.x))
            canvas.place(.edit(Handle(click: .pick(name))), in: swatch)
            canvas.box(swatch, radius: 5, color, border: context.picker.openName == name ? Theme.accent : Theme.rim)
            _ = cell.takeRight(4)
            guard cell.size.x >= 56 else { return }
            let handle = Handle(click: .type(TextEntry(name: name, text: field.spelling, change: field.edit(typing:))))
            let width = min(max(canvas.width(of: field.spelling) + 14, 76), cell.size.x)
            canvas.cell(handle, named: name, field.spelling, in: cell.takeRight(width), entry: context.entry)
        case .flag(let isOn):
            var cell = frame
            canvas.toggle(
                .edit(Handle(click: .change { try field.edit(to: .flag(!isOn)) })), isOn: isOn, in: cell.takeRight(34))
        case .other: break
        }
    }
}

extension FieldRow {
    fileprivate var heading: String { fields[0].isDefault ? "left to their defaults" : group.replacing(".", by: " › ") }
}

extension JSON {
    fileprivate var brief: String {
        switch self {
        case .number(let number): number.brief
        case .text(let text): String(text.prefix(40))
        case .list(let items): items.prefix(6).map(\.brief).joined(separator: ", ")
        case .null, .boolean, .object: spelled(levels: 0)
        }
    }
}
