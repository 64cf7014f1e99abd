import LaminaGraphics
import LaminaRuntime

/// The layers on show, in folds. The copies of a repeat share one fold, which is closed at first.
struct LayerTree {
    private struct Row {
        /// For a repeat, its first copy.
        let layer: SurveyedLayer
        let depth: Int
        /// Nil for a layer of its own.
        var copyCount: Int?
        /// Nil where there is nothing inside.
        var fold: (name: String, isOpen: Bool)?
    }

    private static let rowHeight: Double = 20

    var scroll: Double = 0
    var filter: String = "" { didSet { scroll = 0 } }
    private(set) var hovered: String?
    /// Whether each fold is open, where that has been said.
    private var folds: [String: Bool] = [:]
    private var shownFolds: [String: Bool] = [:]
    /// The layer that the tree was last scrolled to.
    private var revealed: String?

    mutating func toggle(_ fold: String) { folds[fold] = shownFolds[fold] != true }

    /// For each layer, the index just past all that lies inside it.
    private static func ends(of layers: [SurveyedLayer]) -> [Int] {
        var ends = Array(repeating: layers.count, count: layers.count)
        var open: [Int] = []
        for (index, layer) in layers.enumerated() {
            while let last = open.last, layers[last].depth >= layer.depth { ends[open.removeLast()] = index }
            open.append(index)
        }
        return ends
    }

    /// The folds around the layer at `wanted` are opened for good. A filter opens all folds that hold a match.
    private mutating func rows(of layers: [SurveyedLayer], revealing wanted: Int?) -> [Row] {
        let ends = Self.ends(of: layers)
        let word = filter.lowercased()
        let matches =
            word.isEmpty
            ? [] : layers.indices.filter { "\(layers[$0].title) \(layers[$0].text ?? "")".lowercased().contains(word) }
        var rows: [Row] = []
        var folds = folds
        func fold(_ name: String, around range: Range<Int>, isOpenAtFirst: Bool) -> (name: String, isOpen: Bool) {
            if let wanted, range.contains(wanted) { folds[name] = true }
            return (name, !word.isEmpty || folds[name] ?? isOpenAtFirst)
        }
        func holdsMatch(_ range: Range<Int>) -> Bool {
            word.isEmpty
                || matches.dropFirst(matches.partitionIndex { $0 >= range.lowerBound }).first.map(range.contains)
                    == true
        }
        func add(_ index: Int, depth: Int) {
            guard holdsMatch(index..<ends[index]) else { return }
            let layer = layers[index]
            let inner = index + 1..<ends[index]
            let own =
                inner.isEmpty
                ? nil : fold(layer.identity, around: inner, isOpenAtFirst: !layer.isCopy && !layer.template.isInstance)
            rows.append(Row(layer: layer, depth: depth, fold: own))
            if own?.isOpen == true { addSiblings(in: inner, depth: depth + 1) }
        }
        func addSiblings(in range: Range<Int>, depth: Int) {
            var index = range.lowerBound
            while index < range.upperBound {
                let first = layers[index]
                let copies = Array(
                    sequence(first: index) {
                        ends[$0] < range.upperBound && first.isCopy && layers[ends[$0]].template === first.template
                            ? ends[$0] : nil
                    })
                let all = index..<ends[copies[copies.count - 1]]
                index = all.upperBound
                guard copies.count > 1 else {
                    add(all.lowerBound, depth: depth)
                    continue
                }
                guard holdsMatch(all) else { continue }
                let own = fold(
                    "copies of \(first.location.line):\(first.location.column) in \(range.lowerBound > 0 ? layers[range.lowerBound - 1].identity : "")",
                    around: all, isOpenAtFirst: false)
                rows.append(Row(layer: first, depth: depth, copyCount: copies.count, fold: own))
                if own.isOpen { for copy in copies { add(copy, depth: depth + 1) } }
            }
        }
        addSiblings(in: layers.indices, depth: 0)
        self.folds = folds
        shownFolds = Dictionary(rows.compactMap(\.fold).map { ($0.name, $0.isOpen) }) { first, _ in first }
        return rows
    }

    mutating func draw(
        _ layers: [SurveyedLayer], chosen: String?, pointedAt: String?, on canvas: PanelCanvas, in frame: Rect
    ) {
        let subject = chosen ?? pointedAt
        let rows = rows(of: layers, revealing: chosen == revealed ? nil : layers.firstIndex { $0.identity == chosen })
        if subject != revealed,
            let index = rows.firstIndex(where: { $0.layer.identity == subject && $0.copyCount == nil })
        {
            let top = Double(index) * Self.rowHeight
            if top < scroll || top + Self.rowHeight > scroll + frame.size.y {
                scroll = (top - frame.size.y / 2).rounded()
            }
        }
        revealed = chosen
        hovered = nil
        let height = Double(rows.count) * Self.rowHeight
        scroll = scroll.clamped(0, max(height - frame.size.y + 4, 0))
        canvas.place(.layerList, in: frame)
        canvas.scrollBar(beside: frame, height: height, scroll: scroll)
        canvas.clipped(to: frame.inset(x: -8)) {
            let first = (scroll / Self.rowHeight).floored
            for (index, row) in zip(
                first..., rows.dropFirst(first).prefix(max((frame.size.y / Self.rowHeight).ceiled + 1, 0)))
            {
                let top = frame.minimum.y + Double(index) * Self.rowHeight - scroll
                let isLit = row.layer.identity == subject && row.copyCount == nil
                draw(row, isLit: isLit, on: canvas, in: Rect(frame.minimum.x, top, frame.size.x, Self.rowHeight))
            }
            if rows.isEmpty, !filter.isEmpty {
                canvas.text(
                    "No layer on show matches", in: Rect(origin: frame.minimum, size: Size(frame.size.x, 24)),
                    Theme.body, Theme.faint)
            }
        }
    }

    private mutating func draw(_ row: Row, isLit: Bool, on canvas: PanelCanvas, in frame: Rect) {
        let layer = row.layer
        let control: Playground.Control =
            row.copyCount == nil ? .layer(identity: layer.identity) : .fold(row.fold?.name ?? "")
        let isHovered = canvas.place(control, in: frame)
        if isHovered, row.copyCount == nil { hovered = layer.identity }
        if isHovered || isLit {
            canvas.box(frame.inset(x: -6), radius: 5, isLit ? Theme.accent.faded(to: 0.25) : Theme.line)
        }
        var rest = frame
        _ = rest.takeLeft(Double(min(row.depth, 12)) * 10)
        let arrow = rest.takeLeft(14)
        if let (name, isOpen) = row.fold {
            let isOver = canvas.place(.fold(name), in: arrow.inset(x: -3))
            canvas.icon(
                isOpen ? "expand_more" : "chevron_right", at: arrow.center - Point(2, 0), size: 14,
                isOver ? Theme.text : Theme.faint)
        }
        let title = row.copyCount == nil ? layer.title : layer.sharedTitle
        _ = rest.takeLeft(canvas.text(title, in: rest, Theme.body, layer.isNamed ? Theme.text : Theme.quiet) + 8)
        if let note = row.copyCount.map({ "× \($0)" }) ?? layer.text {
            canvas.text(
                String(note.prefix(60)), in: rest, Theme.body, row.copyCount == nil ? Theme.faint : Theme.accent)
        }
    }
}
