import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel

/// Lists a layer's keys and variants in sections, or the scene's tokens, for editing.
struct PropertyList {
    /// The layer whose rows are being drawn.
    private struct Subject {
        let entry: LayerOutline.Entry
        let layer: EditableLayer
        let values: [JSON.Member]
        /// The colours of the properties' curves in the plot, by key.
        let colors: [String: Color]
        /// The keys that any variant sets.
        let variedKeys: Set<String>
        /// The variant that is highlighted on the canvas. The sections then show the values in effect, and edit it.
        let highlighted: EditableLayer.Variant?
    }

    var scroll: Double = 0
    /// The name of a row that has just been added, and is to be scrolled into view.
    var rowToReveal: String?
    private var height: Double = 0
    private var revealedArea: Rect?
    private var revealedEntry: String?
    /// The source of the last layer that was drawn.
    private var lastText: SceneText?
    /// The values of the inspected layer when it was last on show, so that its rows stay while it is hidden.
    private var lastValues: (identity: String, values: [JSON.Member])?

    /// Draws a layer's rows. `colors` maps property keys to the colours of their curves in the plot.
    mutating func draw(
        _ entry: LayerOutline.Entry, of scene: Scene, colors: [String: Color], context: FieldContext,
        on canvas: PanelCanvas,
        in frame: Rect
    ) {
        // A loop may be outside the layer's screen when a drag changes the scene, so that only the old text has it.
        let key = ObjectIdentifier(entry.template)
        let texts = [scene.text, context.isDragging ? lastText : nil].compactMap(\.self)
        let running = entry.layer?.context ?? ConstantContext(isDark: context.isDark)
        guard let text = texts.first(where: { $0.layers[key] != nil }),
            let layer = EditableLayer(entry.template, in: text, context: running)
        else { return }
        lastText = text
        if let shown = entry.layer { lastValues = (entry.identity, shown.values) }
        let values = lastValues.flatMap { $0.identity == entry.identity ? $0.values : nil } ?? []
        let isPlaced = !entry.template.isInLayout || entry.template.declared.contains(.absolute)
        let box = Property.box.dropFirst(isPlaced ? 0 : 2).filter { _ in !entry.isScreen }.compactMap { property in
            values.first { $0.key == property.key }?.value.number.map { (property, $0.rounded(to: 0.01)) }
        }
        let own = text.rows(of: entry.template, isDark: context.isDark, box: box)
        let variantRows = layer.variants.map(\.rows)
        let highlighted = context.isDesigning && entry.layer != nil ? layer.editedVariant : nil
        let shown = highlighted == nil ? own : layer.rowsInEffect(own)
        let rows = shown + (own + variantRows.joined()).usedFormulas
        let subject = Subject(
            entry: entry, layer: layer, values: values, colors: colors,
            variedKeys: Set(variantRows.joined().map(\.name)), highlighted: highlighted)
        drawScrolling(context: context, on: canvas, in: frame) { list, remaining in
            for section in PropertySection.allCases {
                if section == .formulas {
                    for (variant, rows) in zip(layer.variants, variantRows) {
                        list.draw(variant, rows: rows, of: subject, context: context, on: canvas, in: &remaining)
                    }
                }
                list.draw(section, among: rows, of: subject, context: context, on: canvas, in: &remaining)
            }
        }
    }

    mutating func drawTokens(of scene: Scene, context: FieldContext, on canvas: PanelCanvas, in frame: Rect) {
        let rows = scene.text?.tokenRows(isDark: context.isDark) ?? []
        guard !rows.isEmpty else { return }
        drawScrolling(context: context, on: canvas, in: frame) { list, remaining in
            let header = Self.takeHeader(on: canvas, from: &remaining)
            canvas.sectionTitle("Tokens", named: "Tokens", isOpen: context.isOpen("Tokens"), in: header)
            guard context.isOpen("Tokens") else { return }
            let ordered = rows.filter(\.group.isEmpty) + rows.filter { !$0.group.isEmpty }
            list.draw(
                ordered.map { PropertyRow(row: $0, name: "token \($0.name)", context: context) }, on: canvas,
                in: &remaining)
        }
    }

    private mutating func drawScrolling(
        context: FieldContext, on canvas: PanelCanvas, in frame: Rect, body: (inout PropertyList, inout Rect) -> Void
    ) {
        scroll = scroll.clamped(0, max(height - frame.size.y, 0))
        canvas.addControl(.fieldList, in: frame)
        canvas.scrollBar(beside: frame, height: height, scroll: scroll)
        var remaining = frame.moved(by: Point(0, -scroll))
        let top = remaining.minimum.y
        canvas.entryFrame = nil
        canvas.clipped(to: frame.inset(x: -14)) { body(&self, &remaining) }
        height = remaining.minimum.y - top + 8
        if scroll > 0 { canvas.box(Rect(frame.minimum.x - 14, frame.minimum.y, frame.size.x + 28, 1), Theme.line) }
        // A field that Tab has reached, or a row that has been added, comes into view once.
        let area = revealedArea.take() ?? (context.entry?.name == revealedEntry ? nil : canvas.entryFrame)
        revealedEntry = context.entry?.name
        rowToReveal = nil
        guard let area, area.minimum.y < frame.minimum.y || area.maximum.y > frame.maximum.y else { return }
        scroll += (area.center.y - frame.center.y).rounded()
        context.controller.session.requestFrame()
    }

    private static func takeHeader(on canvas: PanelCanvas, from remaining: inout Rect) -> Rect {
        _ = remaining.takeTop(6)
        canvas.box(Rect(remaining.minimum.x - 14, remaining.minimum.y, remaining.size.x + 28, 1), Theme.line)
        _ = remaining.takeTop(3)
        return remaining.takeTop(26)
    }

    // MARK: Sections

    private mutating func draw(
        _ section: PropertySection, among all: [EditableRow], of subject: Subject, context: FieldContext,
        on canvas: PanelCanvas, in remaining: inout Rect
    ) {
        let rows = section.rows(among: all)
        guard !rows.isEmpty || (section.isAlwaysShown && subject.layer.canChange) else { return }
        var header = Self.takeHeader(on: canvas, from: &remaining)
        let isOpenByDefault = section != .behavior
        if rows.contains(where: { $0.isRevealed(by: rowToReveal) }),
            !context.isOpen(section.rawValue, byDefault: isOpenByDefault)
        {
            context.controller.toggledSections.formSymmetricDifference([section.rawValue])
        }
        if section != .formulas {
            Self.drawAddButton(
                for: subject, variant: nil, rows: all, first: section, on: canvas, in: header.takeRight(20))
        }
        let isOpen = context.isOpen(section.rawValue, byDefault: isOpenByDefault)
        canvas.sectionTitle(section.rawValue, named: section.rawValue, isOpen: isOpen, in: header)
        guard isOpen else { return }
        draw(rows.map { Self.view(of: $0, in: nil, of: subject, context: context) }, on: canvas, in: &remaining)
    }

    private mutating func draw(
        _ variant: EditableLayer.Variant, rows: [EditableRow], of subject: Subject, context: FieldContext,
        on canvas: PanelCanvas, in remaining: inout Rect
    ) {
        var header = Self.takeHeader(on: canvas, from: &remaining)
        let name = "variant \(variant.name)"
        let isOn = variant.isOn && subject.entry.layer != nil
        Self.drawAddButton(
            for: subject, variant: variant.name, rows: rows, first: .layout, on: canvas, in: header.takeRight(20))
        let removal = header.takeRight(20)
        if variant.canChange, canvas.pointer.map(header.including(removal.maximum).contains) == true {
            let control = EditControl(click: .change { try subject.layer.edit(removing: "variants.\(variant.name)") })
            canvas.iconButton(.edit(control), "remove", in: removal.moved(by: Point(3, 0)), tip: "Remove this variant")
        }
        let state = header.takeRight(30).inset(y: 5)
        canvas.box(state, radius: 8, isOn ? Theme.variant.faded(to: 0.22) : Theme.cell)
        canvas.text(
            isOn ? "on" : "off", in: state, Theme.caption, isOn ? Theme.variant : Theme.tertiaryText, alignment: 0.5)
        canvas.diamond(at: header.takeLeft(16).center - Point(3, 0), isFilled: isOn)
        canvas.sectionTitle(variant.name, named: name, isOpen: context.isOpen(name), in: header)
        guard context.isOpen(name) else { return }
        let ordered = rows.filter(\.group.isEmpty) + rows.filter { !$0.group.isEmpty }
        draw(ordered.map { Self.view(of: $0, in: variant, of: subject, context: context) }, on: canvas, in: &remaining)
    }

    private static func drawAddButton(
        for subject: Subject, variant: String?, rows: [EditableRow], first section: PropertySection,
        on canvas: PanelCanvas,
        in frame: Rect
    ) {
        guard subject.layer.variants.last(where: { $0.name == variant })?.canChange ?? subject.layer.canChange else {
            return
        }
        let control = EditControl(
            click: .menu {
                let highlighted = variant == nil ? subject.highlighted : nil
                let present = rows + (highlighted?.rows ?? []).filter { canBeAddedByVariant($0.layerKey) }
                let keys = AddableKey.all(
                    for: subject.entry, absentFrom: present, current: subject.values, isForVariant: variant != nil)
                let ordered =
                    keys.filter { PropertySection(key: $0.key) == section }
                    + keys.filter { PropertySection(key: $0.key) != section }
                let items = ordered.map { added in
                    PopupMenu.Item(title: added.key, summary: added.summary, addedRow: added.key) {
                        let target = variant ?? (canBeAddedByVariant(added.key) ? highlighted?.name : nil)
                        return try subject.layer.edit(setting: added.key, to: added.literal, inVariant: target)
                    }
                }
                return PopupMenu(items, at: frame)
            })
        let tip = variant.map { "Add a property to \($0)" } ?? "Add a property"
        canvas.iconButton(.edit(control), "add", in: frame.moved(by: Point(3, 0)), tip: tip)
    }

    /// A variant cannot add content, a layout or scrolling, so the keys of other sections go to the layer itself.
    private static func canBeAddedByVariant(_ key: String) -> Bool {
        [.look, .transform].contains(PropertySection(key: key)) && key != Property.direction.key
    }

    // MARK: Rows

    private static func view(
        of row: EditableRow, in variant: EditableLayer.Variant?, of subject: Subject, context: FieldContext
    )
        -> PropertyRow
    {
        let name = [subject.entry.identity, variant?.name, row.name].compactMap(\.self).joined(separator: " ")
        var view = PropertyRow(row: row, name: name, context: context)
        view.layer = subject.entry.layer?.context
        let edited = variant ?? (row.canBeInVariant ? subject.highlighted : nil)
        view.remove = { try subject.layer.edit(removing: $0, fromVariant: edited?.name) }
        let isProperty = row.name != "when" && PropertySection(key: row.layerKey) != .motion
        let supplier = view.layer != nil && isProperty ? subject.layer.variant(supplying: row.name)?.name : nil
        view.canBeOverridden = isProperty && variant == nil && subject.variedKeys.contains(row.name)
        view.isInEffect = !isProperty || supplier == variant?.name || (variant == nil && edited != nil)
        if variant == nil { view.overridingVariant = supplier }
        guard view.isInEffect, view.layer != nil else { return view }
        view.color = subject.colors[row.name]
        view.currentValue = subject.values.first { $0.key == row.name }?.value.number
        return view
    }

    private mutating func draw(_ rows: [PropertyRow], on canvas: PanelCanvas, in remaining: inout Rect) {
        for (index, view) in rows.enumerated() {
            let previous = index == 0 ? nil : rows[index - 1].row
            if view.row.group != previous?.group ?? "" {
                view.drawGroupHeading(
                    isFirst: view.row.layerKey != previous?.layerKey, on: canvas, in: remaining.takeTop(22))
            }
            let area = view.draw(on: canvas, in: &remaining)
            if view.row.isRevealed(by: rowToReveal) { revealedArea = area }
        }
    }
}

extension EditableRow {
    fileprivate func isRevealed(by key: String?) -> Bool { key != nil && (name == key || layerKey == key) }
}
