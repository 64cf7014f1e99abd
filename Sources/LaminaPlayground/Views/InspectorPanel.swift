import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaTimeline

/// Shows the layer tree, and the properties of the layer that is selected or under the pointer.
struct InspectorPanel {
    private static let plotHeight: Double = 124

    var tree: LayerOutlineView = LayerOutlineView()
    var properties: PropertyList = PropertyList()
    /// The key of the curve whose axis the plot shows.
    var plottedKey: String?
    /// The identity of the selected layer.
    private(set) var selected: String?
    /// The identity of the layer under the pointer in the scene.
    private(set) var pointedAt: String?
    private(set) var layers: [InspectedLayer] = []

    private var outline: LayerOutline = LayerOutline()
    /// True if the plot had curves before the current drag, which empties it at each change.
    private var hadPlot: Bool = false

    var inspected: String? { selected ?? pointedAt }
    var inspectedEntry: LayerOutline.Entry? {
        inspected.flatMap { identity in outline.entries.first { $0.identity == identity } }
    }

    /// The layers to outline in the scene.
    var outlined: [(layer: InspectedLayer, isSelected: Bool)] {
        [selected, (pointedAt ?? tree.hovered).flatMap { $0 == selected ? nil : $0 }].compactMap { identity in
            layers.first { $0.identity == identity }.map { ($0, identity == selected) }
        }
    }

    /// Selects a layer, or deselects it if it is already selected.
    mutating func toggleSelection(_ identity: String?) {
        selected = identity == selected ? nil : identity
        properties.scroll = 0
    }

    mutating func captureLayers(on timeline: Timeline, isNeeded: Bool) {
        let earlier = outline
        layers = isNeeded ? SceneInspector(timeline.simulation).layers : []
        outline = isNeeded ? LayerOutline(of: timeline.simulation, drawn: layers) : LayerOutline()
        // Screens and copies come and go in each round of a loop, which must not move the rows of the tree.
        if isNeeded, timeline.loop != nil { outline.keepEntries(of: earlier) }
    }

    /// Updates `pointedAt` for a point in scene coordinates.
    mutating func point(at point: Point?) {
        pointedAt = point.flatMap { layers.layerToSelect(at: $0, selected: selected) }?.identity
    }

    mutating func drawTree(on canvas: PanelCanvas, in frame: Rect, entry: TextEntry?) {
        var remaining = frame
        var header = remaining.takeTop(38)
        canvas.heading("Layers", in: header)
        var field = header.takeRight(min(header.size.x - 60, 170)).inset(y: 8).moved(by: Point(0, 4))
        let isHovered = canvas.addControl(.shortcut(.filter), in: field, tip: Shortcut.filter.tip)
        if let entry, entry.name == TextEntry.filterName {
            canvas.textEntry(entry, in: field)
        } else {
            canvas.box(field, radius: 5, isHovered ? Theme.raised : Theme.cell)
            canvas.icon("search", at: field.takeLeft(22).center, size: 14, Theme.tertiaryText)
            canvas.text(
                tree.filter.isEmpty ? "Filter" : tree.filter, in: field, Theme.body,
                tree.filter.isEmpty ? Theme.tertiaryText : Theme.text)
        }
        _ = remaining.takeTop(2)
        tree.draw(outline.entries, selected: selected, pointedAt: pointedAt, on: canvas, in: remaining)
    }

    /// Draws the inspected layer's properties and plot, or else the scene's tokens.
    mutating func drawDetails(
        on canvas: PanelCanvas, in frame: Rect, of simulation: Simulation, plot: PropertyPlot, context: FieldContext
    ) {
        var remaining = frame
        canvas.heading("", in: remaining.takeTop(10))
        var header = remaining.takeTop(26)
        guard inspected != nil else {
            canvas.text("Scene", in: header, Theme.title)
            let hint = "Select a layer to edit it, or a bar in the timeline to tune its timing."
            let shaped = canvas.shape(hint, Theme.body, width: remaining.size.x, lines: 3)
            canvas.drawShaped(shaped, at: remaining.takeTop(shaped.size.y.rounded() + 10).minimum, Theme.tertiaryText)
            return properties.drawTokens(of: simulation.scene, context: context, on: canvas, in: remaining)
        }
        canvas.iconButton(
            .shortcut(.back), "close", in: header.takeRight(24).moved(by: Point(3, 0)), tip: "Close   Esc")
        guard let entry = inspectedEntry else {
            canvas.text("Not on show at this instant", in: header, Theme.body, Theme.secondaryText)
            return
        }
        canvas.icon(entry.iconName, at: header.takeLeft(22).center - Point(3, 0), size: 16, Theme.secondaryText)
        canvas.text(entry.layer?.address ?? entry.title, in: header, Theme.title)
        var row = remaining.takeTop(20)
        if entry.layer == nil {
            canvas.text("Not on show", in: row.takeRight(80), Theme.small, Theme.tertiaryText, alignment: 1)
        }
        canvas.link(to: entry.layer?.location ?? entry.template.location, in: row, Theme.small)
        if !plot.isEmpty || context.isDragging && hadPlot {
            drawPlot(plot, now: simulation.now, context: context, on: canvas, in: &remaining)
        }
        if !context.isDragging { hadPlot = !plot.isEmpty }
        properties.draw(entry, of: simulation.scene, colors: plot.colors, context: context, on: canvas, in: remaining)
    }

    private func drawPlot(
        _ plot: PropertyPlot, now: Time, context: FieldContext, on canvas: PanelCanvas, in remaining: inout Rect
    ) {
        // In a low panel, the rows need the room more.
        let isOpen = context.isOpen("plot", byDefault: remaining.size.y > 720)
        let height = min((remaining.size.y * 0.22).clamped(Self.plotHeight - 20, 240), remaining.size.y * 0.3).rounded()
        var area = remaining.takeBottom(isOpen ? height + 44 : 36)
        let header = area.takeTop(32)
        canvas.heading("", in: header.moved(by: Point(0, -3)))
        canvas.sectionTitle("Over time", named: "plot", isOpen: isOpen, in: header)
        if isOpen { plot.draw(on: canvas, in: area.takeTop(height), selectedKey: plottedKey, now: now) }
    }
}
