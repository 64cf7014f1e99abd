import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// The tree of layers, and the values of the one that is chosen or pointed at.
struct Inspector {
    private static let rowHeight: Double = 20
    private static let valueHeight: Double = 18
    private static let plotHeight: Double = 84

    var scroll: Double = 0
    private(set) var chosen: String?
    private(set) var pointedAt: String?
    private var layers: [SurveyedLayer] = []
    private var hoveredRow: String?
    /// The layer that the tree was last scrolled to.
    private var revealed: String?

    var subject: String? { chosen ?? pointedAt }

    /// The last one gets the label.
    var outlined: [(layer: SurveyedLayer, isChosen: Bool)] {
        [chosen, (pointedAt ?? hoveredRow).flatMap { $0 == chosen ? nil : $0 }].compactMap { identity in
            layers.first { $0.identity == identity }.map { ($0, identity == chosen) }
        }
    }

    /// Choosing the chosen one lets go of it.
    mutating func choose(_ identity: String?) { chosen = identity == chosen ? nil : identity }

    mutating func look(at simulation: Simulation, isNeeded: Bool) {
        layers = isNeeded ? Survey(simulation).layers : []
        hoveredRow = nil
    }

    mutating func point(at point: Point?) { pointedAt = point.flatMap(layers.layer)?.identity }

    mutating func draw(on canvas: Canvas<Playground.Control>, in frame: Rect, trace: Trace, now: Time) {
        var rest = frame
        if let subject {
            let layer = layers.first { $0.identity == subject }
            let changing = Array(trace.changingKeys.prefix(Theme.series.count))
            let values = layer?.plottedValues ?? []
            // A height that does not follow the layer keeps the tree still under the pointer.
            let area = rest.takeBottom(min(300, (rest.size.y * 0.68).rounded()))
            canvas.clipped(to: area.inset(x: -14)) {
                var area = area
                drawHeader(layer, on: canvas, in: &area)
                let plot = area.takeBottom(min(Self.plotHeight, area.size.y / 2) + 16).inset(y: 8)
                drawPlot(trace, of: changing, on: canvas, in: plot, now: now)
                drawValues(values, changing: changing.map(\.key), on: canvas, in: area)
            }
        }
        canvas.heading("LAYERS", in: rest.takeTop(30))
        drawTree(on: canvas, in: rest)
    }

    private mutating func drawTree(on canvas: Canvas<Playground.Control>, in frame: Rect) {
        if subject != revealed, let index = layers.firstIndex(where: { $0.identity == subject }) {
            let top = Double(index) * Self.rowHeight
            if top < scroll || top + Self.rowHeight > scroll + frame.size.y {
                scroll = (top - frame.size.y / 2).rounded()
            }
        }
        revealed = subject
        scroll = scroll.clamped(0, max(Double(layers.count) * Self.rowHeight - frame.size.y + 4, 0))
        canvas.place(.layerList, in: frame)
        canvas.scrollBar(beside: frame, height: Double(layers.count) * Self.rowHeight, scroll: scroll)
        canvas.clipped(to: frame.inset(x: -8)) {
            let first = (scroll / Self.rowHeight).floored
            for (index, layer) in zip(
                first..., layers.dropFirst(first).prefix(max((frame.size.y / Self.rowHeight).ceiled + 1, 0)))
            {
                var row = Rect(
                    frame.minimum.x, frame.minimum.y + Double(index) * Self.rowHeight - scroll, frame.size.x,
                    Self.rowHeight)
                let isHovered = canvas.place(.layer(identity: layer.identity), in: row)
                if isHovered { hoveredRow = layer.identity }
                if isHovered || layer.identity == subject {
                    canvas.box(
                        row.inset(x: -6), radius: 5,
                        layer.identity == subject ? Theme.accent.faded(to: 0.25) : Theme.line)
                }
                for _ in 0..<min(layer.depth, 12) {
                    let indent = row.takeLeft(12)
                    canvas.box(Rect(indent.minimum.x + 2, indent.minimum.y, 1, Self.rowHeight), Theme.line)
                }
                let used = canvas.text(layer.title, in: row, Theme.body, layer.isNamed ? Theme.text : Theme.quiet)
                _ = row.takeLeft(used + 8)
                if let text = layer.text { canvas.text(String(text.prefix(60)), in: row, Theme.body, Theme.faint) }
            }
        }
    }

    private func drawHeader(_ layer: SurveyedLayer?, on canvas: Canvas<Playground.Control>, in area: inout Rect) {
        canvas.heading("", in: area.takeTop(10))
        guard let layer else {
            canvas.text("Not on show at this instant", in: area.takeTop(24), Theme.body, Theme.quiet)
            return
        }
        canvas.text(layer.address ?? layer.title, in: area.takeTop(22), Theme.title)
        let row = area.takeTop(22)
        let isHovered = canvas.place(.shortcut(.edit), in: row)
        canvas.text(
            "\(Files.name(of: layer.location.file.path)):\(layer.location.line)", in: row, Theme.body,
            isHovered ? Theme.text : Theme.accent)
    }

    /// In two columns, those that change first and in the colours of their curves.
    private func drawValues(
        _ values: [JSON.Member], changing: [String], on canvas: Canvas<Playground.Control>, in frame: Rect
    ) {
        let ordered =
            changing.compactMap { key in values.first { $0.key == key } } + values.filter { !changing.contains($0.key) }
        let width = frame.size.x / 2 - 7
        for (index, member) in ordered.prefix(max((frame.size.y / Self.valueHeight).floored, 0) * 2).enumerated() {
            var cell = Rect(
                frame.minimum.x + Double(index % 2) * (width + 14),
                frame.minimum.y + Double(index / 2) * Self.valueHeight, width, Self.valueHeight)
            let color = changing.firstIndex(of: member.key).map { Theme.series[$0] }
            let used = canvas.text(
                member.value.brief, in: cell.inset(x: 20).moved(by: Point(20, 0)), Theme.body, color ?? Theme.text,
                alignment: 1)
            _ = cell.takeRight(used + 6)
            canvas.text(member.key, in: cell, Theme.body, color ?? Theme.quiet)
        }
    }

    /// Each curve fills the height by itself.
    private func drawPlot(
        _ trace: Trace, of keys: [(key: String, range: ClosedRange<Double>)], on canvas: Canvas<Playground.Control>,
        in frame: Rect, now: Time
    ) {
        canvas.box(frame, radius: 8, Theme.well)
        guard let first = trace.samples.first?.time, let last = trace.samples.last?.time, last > first, !keys.isEmpty
        else {
            canvas.text("No number changes in this stretch", in: frame, Theme.caption, Theme.faint, alignment: 0.5)
            return
        }
        let scale = TimeScale(start: first, seconds: (last - first).seconds, area: frame.inset(x: 8, y: 10))
        canvas.box(Rect(scale.x(at: now.clamped(first, last)) - 0.5, frame.minimum.y, 1, frame.size.y), Theme.quiet)
        for (color, (key, range)) in zip(Theme.series, keys).reversed() {
            let points = trace.samples.map { sample in
                sample.values.first { $0.key == key }.map {
                    let share = ($0.value - range.lowerBound) / (range.upperBound - range.lowerBound)
                    return Point(scale.x(at: sample.time), scale.area.maximum.y - share * scale.area.size.y)
                }
            }
            // A gap where the layer is not on show.
            for run in points.split(separator: nil) { canvas.line(through: run.compactMap(\.self), color) }
        }
    }
}

extension JSON {
    fileprivate var brief: String {
        switch self {
        case .number(let number): number.brief
        case .text(let text): String(text.prefix(40))
        case .list(let items): items.prefix(6).map(\.brief).joined(separator: ", ")
        case .boolean, .object: spelled(levels: 0)
        }
    }
}
