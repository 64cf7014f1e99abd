import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// A collapsible tree of the layers, in which those that are not drawn are dimmed. The copies of a repeat are grouped
/// in one fold, which is initially collapsed.
struct LayerOutlineView {
    private struct Row {
        /// The row's layer or, for a repeat, its first copy.
        let layer: LayerOutline.Entry
        let depth: Int
        /// The number of copies in a repeat, or nil for a single layer.
        var copyCount: Int?
        /// True if the layer, or any copy of the repeat, is drawn.
        let isShown: Bool
        /// True for a copy inside its repeat's fold.
        var showsIndex: Bool = false
        /// The row's fold, or nil if it has no children.
        var fold: (name: String, isOpen: Bool)?
    }

    private static let rowHeight: Double = 24

    var scroll: Double = 0
    var filter: String = "" { didSet { scroll = 0 } }
    private(set) var hovered: String?
    /// Whether each fold is open, for those that were opened or closed explicitly.
    private var folds: [String: Bool] = [:]
    /// Whether each fold was open when the tree was last drawn.
    private var shownFolds: [String: Bool] = [:]
    /// The identity of the layer that the tree was last scrolled to.
    private var revealed: String?

    mutating func toggle(_ fold: String) { folds[fold] = shownFolds[fold] != true }

    /// Returns, for each layer in a pre-order list, the index just past its last descendant.
    private static func subtreeEnds(of layers: [LayerOutline.Entry]) -> [Int] {
        var ends = Array(repeating: layers.count, count: layers.count)
        var open: [Int] = []
        for (index, layer) in layers.enumerated() {
            while let last = open.last, layers[last].depth >= layer.depth { ends[open.removeLast()] = index }
            open.append(index)
        }
        return ends
    }

    /// Builds the visible rows. The ancestors of the layer at `revealedIndex` are opened and stay open. A filter opens
    /// every fold that contains a match.
    private mutating func rows(of layers: [LayerOutline.Entry], revealing revealedIndex: Int?) -> [Row] {
        let ends = Self.subtreeEnds(of: layers)
        let word = filter.lowercased()
        let matches =
            word.isEmpty
            ? [] : layers.indices.filter { "\(layers[$0].title) \(layers[$0].text ?? "")".lowercased().contains(word) }
        var rows: [Row] = []
        var folds = folds
        func fold(_ name: String, around range: Range<Int>, isOpenByDefault: Bool) -> (name: String, isOpen: Bool) {
            if let revealedIndex, range.contains(revealedIndex) { folds[name] = true }
            return (name, !word.isEmpty || folds[name] ?? isOpenByDefault)
        }
        func containsMatch(_ range: Range<Int>) -> Bool {
            word.isEmpty
                || matches.dropFirst(matches.partitionIndex { $0 >= range.lowerBound }).first.map(range.contains)
                    == true
        }
        func add(_ index: Int, depth: Int, showsIndex: Bool = false) {
            guard containsMatch(index..<ends[index]) else { return }
            let layer = layers[index]
            let inner = index + 1..<ends[index]
            let isAll = index == 0 && ends[0] == layers.count
            let rowFold =
                inner.isEmpty
                ? nil
                : fold(
                    layer.identity, around: inner,
                    isOpenByDefault: layer.copyIndex == nil && (layer.isScreen || !layer.template.isInstance || isAll))
            rows.append(
                Row(layer: layer, depth: depth, isShown: layer.layer != nil, showsIndex: showsIndex, fold: rowFold))
            if rowFold?.isOpen == true { addSiblings(in: inner, depth: depth + 1) }
        }
        func addSiblings(in range: Range<Int>, depth: Int) {
            var index = range.lowerBound
            while index < range.upperBound {
                let first = layers[index]
                let copies = Array(
                    sequence(first: index) {
                        ends[$0] < range.upperBound && layers[ends[$0]].isCopy(ofSameRepeatAs: first)
                            ? ends[$0] : nil
                    })
                let all = index..<ends[copies[copies.count - 1]]
                index = all.upperBound
                guard copies.count > 1 else {
                    add(all.lowerBound, depth: depth)
                    continue
                }
                guard containsMatch(all) else { continue }
                let rowFold = fold(
                    "copies of \(first.identity) in \(range.lowerBound > 0 ? layers[range.lowerBound - 1].identity : "")",
                    around: all, isOpenByDefault: false)
                let isShown = copies.contains { layers[$0].layer != nil }
                rows.append(Row(layer: first, depth: depth, copyCount: copies.count, isShown: isShown, fold: rowFold))
                if rowFold.isOpen { for copy in copies { add(copy, depth: depth + 1, showsIndex: true) } }
            }
        }
        addSiblings(in: layers.indices, depth: 0)
        self.folds = folds
        shownFolds = Dictionary(rows.compactMap(\.fold).map { ($0.name, $0.isOpen) }) { first, _ in first }
        return rows
    }

    mutating func draw(
        _ layers: [LayerOutline.Entry], selected: String?, pointedAt: String?, on canvas: PanelCanvas, in frame: Rect
    ) {
        let inspected = selected ?? pointedAt
        let rows = rows(
            of: layers, revealing: selected == revealed ? nil : layers.firstIndex { $0.identity == selected })
        if inspected != revealed,
            let index = rows.firstIndex(where: { $0.layer.identity == inspected && $0.copyCount == nil })
        {
            let top = Double(index) * Self.rowHeight
            if top < scroll || top + Self.rowHeight > scroll + frame.size.y {
                scroll = (top - frame.size.y / 2).rounded()
            }
        }
        revealed = selected
        hovered = nil
        let height = Double(rows.count) * Self.rowHeight
        scroll = scroll.clamped(0, max(height - frame.size.y + 4, 0))
        canvas.addControl(.layerList, in: frame)
        canvas.scrollBar(beside: frame, height: height, scroll: scroll)
        canvas.clipped(to: frame.inset(x: -8)) {
            let first = (scroll / Self.rowHeight).floored
            for (index, row) in zip(
                first..., rows.dropFirst(first).prefix(max((frame.size.y / Self.rowHeight).ceiled + 1, 0)))
            {
                let top = frame.minimum.y + Double(index) * Self.rowHeight - scroll
                let isHighlighted = row.layer.identity == inspected && row.copyCount == nil
                draw(
                    row, isHighlighted: isHighlighted, on: canvas,
                    in: Rect(frame.minimum.x, top, frame.size.x, Self.rowHeight))
            }
            if rows.isEmpty, !filter.isEmpty {
                canvas.text(
                    "No layer matches", in: Rect(origin: frame.minimum, size: Size(frame.size.x, 24)),
                    Theme.body, Theme.tertiaryText)
            }
        }
    }

    private mutating func draw(_ row: Row, isHighlighted: Bool, on canvas: PanelCanvas, in frame: Rect) {
        let layer = row.layer
        let control: Playground.Control =
            row.copyCount == nil ? .layer(identity: layer.identity) : .disclosure(row.fold?.name ?? "")
        let isHovered = canvas.addControl(control, in: frame)
        if isHovered, row.copyCount == nil { hovered = layer.identity }
        if isHovered || isHighlighted {
            canvas.box(frame.inset(x: -6), radius: 5, isHighlighted ? Theme.accent.faded(to: 0.25) : Theme.line)
        }
        var remaining = frame
        _ = remaining.takeLeft(min(Double(row.depth) * 12, frame.size.x - 110))
        let arrow = remaining.takeLeft(14)
        if let (name, isOpen) = row.fold {
            let isOver = canvas.addControl(.disclosure(name), in: arrow.inset(x: -3), tip: isOpen ? "Fold" : "Unfold")
            canvas.icon(
                isOpen ? "expand_more" : "chevron_right", at: arrow.center - Point(2, 0), size: 14,
                isOver ? Theme.text : Theme.tertiaryText)
        }
        let opacity = row.isShown ? 1 : 0.38
        let iconColor = layer.template.isInstance ? Theme.formula : isHighlighted ? Theme.text : Theme.tertiaryText
        canvas.icon(
            layer.iconName, at: remaining.takeLeft(20).center - Point(3, 0), size: 14, iconColor.faded(to: opacity))
        // A layer without an id goes by what it shows, as that is how one knows it.
        let text = layer.text.flatMap { $0.isEmpty ? nil : String($0.prefix(60)).replacing("\n", by: " ") }
        let name = row.showsIndex ? layer.title : layer.name
        let title = layer.isNamed || row.copyCount != nil ? name : text ?? name
        let color = layer.isNamed ? Theme.text : Theme.secondaryText
        _ = remaining.takeLeft(canvas.text(title, in: remaining, Theme.body, color.faded(to: opacity)) + 8)
        if let note = row.copyCount.map({ "× \($0)" }) ?? (layer.isNamed ? text : nil) {
            canvas.text(note, in: remaining, Theme.body, Theme.tertiaryText.faded(to: opacity))
        }
    }
}

extension LayerOutline.Entry {
    /// The name of the icon for the layer's kind.
    var iconName: String {
        if isScreen { return "smartphone" }
        if template.isInstance { return "widgets" }
        switch template.content {
        case .text: return "title"
        case .icon: return "star_outline"
        case .image: return "image"
        case .lottie: return "movie"
        case .path: return "gesture"
        case nil:
            if template.traits.contains(.scrolling) { return "swap_vert" }
            return template.traits.contains(.layout)
                ? "view_agenda" : template.children.isEmpty ? "crop_square" : "filter_none"
        }
    }

    /// Compares places and not templates, because a loop keeps copies from earlier versions of the scene.
    fileprivate func isCopy(ofSameRepeatAs other: LayerOutline.Entry) -> Bool {
        copyIndex != nil && other.copyIndex != nil && childIndex == other.childIndex
    }
}
