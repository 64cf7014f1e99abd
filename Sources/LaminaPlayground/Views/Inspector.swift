import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// The tree of layers, and the values of the one that is chosen or pointed at.
struct Inspector {
    static let detailHeight: Double = 440
    private static let plotHeight: Double = 124

    var tree: LayerTree = LayerTree()
    var fields: FieldList = FieldList()
    /// The curve whose axis the plot has.
    var plottedKey: String?
    private(set) var chosen: String?
    private(set) var pointedAt: String?
    private(set) var layers: [SurveyedLayer] = []

    var subject: String? { chosen ?? pointedAt }

    /// The last one gets the label.
    var outlined: [(layer: SurveyedLayer, isChosen: Bool)] {
        [chosen, (pointedAt ?? tree.hovered).flatMap { $0 == chosen ? nil : $0 }].compactMap { identity in
            layers.first { $0.identity == identity }.map { ($0, identity == chosen) }
        }
    }

    /// Choosing the chosen one lets go of it.
    mutating func choose(_ identity: String?) {
        chosen = identity == chosen ? nil : identity
        fields.scroll = 0
    }

    mutating func look(at simulation: Simulation, isNeeded: Bool) { layers = isNeeded ? Survey(simulation).layers : [] }

    mutating func point(at point: Point?) { pointedAt = point.flatMap(layers.layer)?.identity }

    mutating func drawTree(on canvas: PanelCanvas, in frame: Rect, entry: TextEntry?) {
        var rest = frame
        var header = rest.takeTop(32)
        canvas.heading("LAYERS", in: header)
        var field = header.takeRight(150).inset(y: 6).moved(by: Point(0, 4))
        let isHovered = canvas.place(.shortcut(.filter), in: field)
        if let entry, entry.name == TextEntry.filterName {
            canvas.typing(entry, in: field)
        } else {
            canvas.box(field, radius: 5, isHovered ? Theme.raised : Theme.cell)
            canvas.icon("search", at: field.takeLeft(22).center, size: 14, Theme.faint)
            canvas.text(
                tree.filter.isEmpty ? "Filter" : tree.filter, in: field, Theme.body,
                tree.filter.isEmpty ? Theme.faint : Theme.text)
        }
        _ = rest.takeTop(2)
        tree.draw(layers, chosen: chosen, pointedAt: pointedAt, on: canvas, in: rest)
    }

    /// `buttons` draws those that all editing has.
    mutating func drawDetails(
        on canvas: PanelCanvas, in frame: Rect, of simulation: Simulation, plot: Plot, context: FieldList.Context,
        buttons: (Rect) -> Void
    ) {
        var rest = frame
        canvas.heading("", in: rest.takeTop(10))
        let plotted = rest.takeBottom(min(Self.plotHeight, rest.size.y * 0.4).rounded() + 14).inset(y: 7)
        plot.draw(on: canvas, in: plotted, chosenKey: plottedKey, now: simulation.now)
        var header = rest.takeTop(24)
        canvas.iconButton(.shortcut(.back), "close", in: header.takeRight(24), tip: "Close   Esc")
        guard let layer = layers.first(where: { $0.identity == subject }) else {
            canvas.text("Not on show at this instant", in: header, Theme.body, Theme.quiet)
            return
        }
        canvas.text(layer.address ?? layer.title, in: header, Theme.title)
        var row = rest.takeTop(24)
        buttons(row.takeRight(78))
        canvas.link(to: layer.location, in: row)
        _ = rest.takeTop(2)
        fields.draw(layer, of: simulation.scene, colors: plot.colors, context: context, on: canvas, in: rest)
    }
}
