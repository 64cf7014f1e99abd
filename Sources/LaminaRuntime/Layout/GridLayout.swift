import LaminaGraphics
import LaminaModel

/// Lays out a node's children in several rows: a grid, or a row that wraps. Children are assigned to rows by their
/// settled widths, so an assignment changes only at an event, where a `motion` can animate it.
struct GridLayout {
    /// The row and horizontal extent assigned to a child. A hidden child gets the position at which it would appear.
    struct Tile {
        var row: Int = 0
        /// The left edge and the width of the cell in a grid. In a wrapping row, `left` is the child's own position.
        var left: Double = 0
        var width: Double = 0
        /// The width that one unit of `grow` receives, in a wrapping row.
        var growUnit: Double = 0
    }

    struct Cache {
        fileprivate var tiles: [NodeID: Tile] = [:]
        fileprivate var rows: [[NodeID]] = []
        /// The top of each row, followed by the total height of all rows.
        fileprivate var tops: [Double] = []
        fileprivate var heights: [Double] = []
    }

    let node: Node
    let isGrid: Bool

    init?(of node: Node) {
        guard node.template.traits.contains(.layout) else { return nil }
        let kind: LayoutKind = node.keyword(.layout)
        guard kind == .grid || (kind == .row && node.flag(.wrap)) else { return nil }
        self.node = node
        isGrid = kind == .grid
    }

    private var caches: ExtraCaches { node.extraCaches }
    private var flowChildren: [Node] { node.children.filter { !$0.flag(.absolute) } }
    var visibleFlowChildren: [Node] { flowChildren.filter { $0.isShown } }
    private var availableWidth: Double { max(node.size(.horizontal) - node.sizing.padding(.horizontal), 0) }
    private var availableWidthAtRest: Double { availableWidth + node.sizing.pendingWidthChange + 1e-6 }
    private func gap(_ axis: Axis) -> Double { node.sides(.gap, axis).start }

    // MARK: Across

    func tile(of child: Node) -> Tile {
        assignRows()
        return caches.grid.tiles[child.id] ?? Tile()
    }

    private func assignRows() {
        node.memoize(.growUnit) {
            let flowChildren = flowChildren
            let tiles = isGrid ? cells(for: flowChildren) : lines(for: flowChildren)
            var rows = [[NodeID]](repeating: [], count: (tiles.map { $0.row }.max() ?? -1) + 1)
            for (child, tile) in zip(flowChildren, tiles) { rows[tile.row].append(child.id) }
            caches.grid.tiles = Dictionary(pairs: zip(flowChildren.map { $0.id }, tiles))
            caches.grid.rows = rows
        }
    }

    private func columnCount(in availableWidth: @autoclosure () -> Double) -> Int {
        let minWidth = node.number(.minColumnWidth) + node.pendingStateChange(in: .minColumnWidth)
        guard minWidth > 0 else {
            return (node.number(.columns) + node.pendingStateChange(in: .columns) + 1e-9).floored.clamped(1, 1000)
        }
        return ((availableWidth() + gap(.horizontal)) / max(minWidth + gap(.horizontal), 1e-6)).floored.clamped(1, 1000)
    }

    private func cells(for flowChildren: [Node]) -> [Tile] {
        let count = columnCount(in: availableWidthAtRest)
        let gap = gap(.horizontal)
        let minColumnWidth = node.number(.minColumnWidth)
        var minWidths = [Double](repeating: node.sizing.pendingWidthChange == 0 ? minColumnWidth : 0, count: count)
        var cursor = (row: 0, column: 0)
        let areas = flowChildren.map { child -> (row: Int, columns: Range<Int>) in
            let span = min(child.number(.span).floored, count)
            let start = cursor.column + span > count ? (row: cursor.row + 1, column: 0) : cursor
            let columns = start.column..<start.column + span
            guard child.isShown else { return (start.row, columns) }
            cursor = (start.row, columns.upperBound)
            if minColumnWidth == 0 {
                let minWidth =
                    (child.sizing.minimumWidthInCell(isSpanning: span > 1) - gap * Double(span - 1)) / Double(span)
                for column in columns { minWidths[column] = max(minWidths[column], minWidth) }
            }
            return (start.row, columns)
        }
        let tracks: [FlexLine.Item?] = minWidths.map {
            FlexLine.Item(length: 0, grow: 1, limits: SizeLimits(minimum: $0))
        }
        let columnWidth = FlexLine(items: tracks, gap: gap).growUnit(ofRoom: availableWidth)
        var edges = [node.sides(.padding, .horizontal).start]
        for minWidth in minWidths { edges.append(edges[edges.count - 1] + max(columnWidth, minWidth) + gap) }
        return areas.map { row, columns in
            let left = edges[columns.lowerBound]
            return Tile(row: row, left: left, width: edges[columns.upperBound] - gap - left)
        }
    }

    private func lines(for flowChildren: [Node]) -> [Tile] {
        let gap = gap(.horizontal)
        let availableWidthAtRest = availableWidthAtRest
        var lines: [[FlexLine.Item?]] = [[]]
        var used: Double?
        let rows = flowChildren.map { child -> Int in
            guard child.isShown else { return lines.count - 1 }
            let limits = SizeLimits(of: child, along: .horizontal)
            let basis = child.sizing.basis(.horizontal)
            let asked = limits.applied(to: basis + child.pendingStateChange(in: .width))
            if let taken = used, taken + gap + asked > availableWidthAtRest {
                lines.append([])
                used = nil
            }
            used = (used.map { $0 + gap } ?? 0) + asked
            let grow = child.number(.grow)
            lines[lines.count - 1].append(
                FlexLine.Item(length: grow > 0 ? basis : child.size(.horizontal), grow: grow, limits: limits))
            return lines.count - 1
        }
        let growUnits = lines.map { FlexLine(items: $0, gap: gap).growUnit(ofRoom: availableWidth) }
        return rows.map { Tile(row: $0, growUnit: growUnits[$0]) }
    }

    private func positionWithinRows() {
        assignRows()
        for row in caches.grid.rows {
            let items = node.world.tree[row].map { $0.isShown ? FlexLine.Item(length: $0.size(.horizontal)) : nil }
            let positions = FlexLine(items: items, gap: gap(.horizontal)).positions(
                from: node.sides(.padding, .horizontal).start, node.keyword(.justify), keepsStart: false,
                availableSpace: { availableWidth })
            for (id, position) in zip(row, positions) { caches.grid.tiles[id]?.left = position }
        }
    }

    // MARK: Down

    /// Returns a row's height, or nil if all its children are hidden.
    private func height(of row: [NodeID]) -> Double? {
        node.world.tree[row].filter { $0.isShown }.map { $0.sizing.contribution(.vertical) }.max()
    }

    private func measureRows() {
        node.memoize(.rowHeights) {
            assignRows()
            let heights = caches.grid.rows.map(height)
            let line = FlexLine(items: heights.map { $0.map { FlexLine.Item(length: $0) } }, gap: gap(.vertical))
            caches.grid.heights = heights.map { $0 ?? 0 }
            caches.grid.tops = line.positions(from: node.sides(.padding, .vertical).start, .start, keepsStart: true) {
                0
            }
            caches.grid.tops.append(line.length)
        }
    }

    func rowHeight(of child: Node) -> Double {
        measureRows()
        let row = tile(of: child).row
        return row < caches.grid.heights.count ? caches.grid.heights[row] : 0
    }

    /// Returns true if the child stretches to its row's height. In a grid an aspect ratio wins over stretching, as in
    /// CSS. A hidden child may have no row to fill.
    func stretches(_ child: Node) -> Bool {
        node.keyword(.align) == Alignment.stretch && !(isGrid && child.sizing.aspectRatio != nil) && child.isShown
    }

    func position(of child: Node, along axis: Axis) -> Double {
        guard axis == .vertical else {
            if !isGrid { node.memoize(.linePositions) { positionWithinRows() } }
            return tile(of: child).left
        }
        measureRows()
        let row = tile(of: child).row
        guard row < caches.grid.heights.count else { return 0 }
        return caches.grid.tops[row] + FlexLine.offset(node.keyword(.align)) { rowHeight(of: child) - child.size(axis) }
    }

    /// Returns the size that fits the children, including padding.
    func naturalSize(_ axis: Axis) -> Double {
        let padding = node.sizing.padding(axis)
        guard axis == .horizontal else {
            measureRows()
            return (caches.grid.tops.last ?? 0) + padding
        }
        let widths = visibleFlowChildren.map { $0.sizing.contribution(axis) }
        guard isGrid else {
            return FlexLine(items: widths.map { FlexLine.Item(length: $0) }, gap: gap(axis)).length + padding
        }
        let count = Double(columnCount(in: 0))
        let columns = zip(visibleFlowChildren, widths).map {
            ($1 + gap(axis)) / min($0.number(.span).rounded(.down), count) - gap(axis)
        }
        return columns.reduce(node.number(.minColumnWidth), max) * count + gap(axis) * (count - 1) + padding
    }
}
