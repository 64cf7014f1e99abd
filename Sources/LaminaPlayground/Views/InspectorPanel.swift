import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Shows the layer tree, and the properties of the layer that is selected or under the pointer.
struct InspectorPanel {
    static let detailHeight: Double = 440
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

    var inspected: String? { selected ?? pointedAt }

    /// The layers to outline in the scene. The last one is labelled.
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

    mutating func captureLayers(at simulation: Simulation, isNeeded: Bool) {
        layers = isNeeded ? SceneInspector(simulation).layers : []
    }

    /// Updates `pointedAt` for a point in scene coordinates.
    mutating func point(at point: Point?) { pointedAt = point.flatMap(layers.layer)?.identity }

    mutating func drawTree(on canvas: PanelCanvas, in frame: Rect, entry: TextEntry?) {
        var remaining = frame
        var header = remaining.takeTop(32)
        canvas.heading("LAYERS", in: header)
        var field = header.takeRight(150).inset(y: 6).moved(by: Point(0, 4))
        let isHovered = canvas.addControl(.shortcut(.filter), in: field)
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
        tree.draw(layers, selected: selected, pointedAt: pointedAt, on: canvas, in: remaining)
    }

    /// Draws the inspected layer's properties and plot. `buttons` draws the compare, undo and redo buttons.
    mutating func drawDetails(
        on canvas: PanelCanvas, in frame: Rect, of simulation: Simulation, plot: PropertyPlot,
        context: PropertyList.Context,
        buttons: (Rect) -> Void
    ) {
        var remaining = frame
        canvas.heading("", in: remaining.takeTop(10))
        let plotFrame = remaining.takeBottom(min(Self.plotHeight, remaining.size.y * 0.4).rounded() + 14).inset(y: 7)
        plot.draw(on: canvas, in: plotFrame, selectedKey: plottedKey, now: simulation.now)
        var header = remaining.takeTop(24)
        canvas.iconButton(.shortcut(.back), "close", in: header.takeRight(24), tip: "Close   Esc")
        guard let layer = layers.first(where: { $0.identity == inspected }) else {
            canvas.text("Not on show at this instant", in: header, Theme.body, Theme.secondaryText)
            return
        }
        canvas.text(layer.address ?? layer.title, in: header, Theme.title)
        var row = remaining.takeTop(24)
        buttons(row.takeRight(78))
        canvas.link(to: layer.location, in: row)
        _ = remaining.takeTop(2)
        properties.draw(layer, of: simulation.scene, colors: plot.colors, context: context, on: canvas, in: remaining)
    }
}
