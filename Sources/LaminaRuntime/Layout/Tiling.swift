import LaminaGraphics
import LaminaScene

/// A node that puts its children in several rows: a grid, or a row that wraps.
///
/// Which row a child is in goes by the widths at rest, so it changes only at an event, where a motion can ease it.
struct Tiling {
    /// Where a child goes. A hidden one waits where it would come in.
    struct Tile {
        var row: Int = 0
        /// In a grid, the cell. In a row that wraps, `left` is the child's own.
        var left: Double = 0
        var width: Double = 0
        /// In a row that wraps: what one unit of `grow` gets.
        var freeShare: Double = 0
    }

    struct Cache {
        fileprivate var tiles: [NodeID: Tile] = [:]
        fileprivate var rows: [[NodeID]] = []
        fileprivate var tops: [Double] = []
        fileprivate var heights: [Double] = []
    }

    let node: Node
    let isGrid: Bool

    init?(of node: Node) {
        guard node.template.traits.contains(.layout) else { return nil }
        let kind: LayoutKind = node.word(.layout)
        guard kind == .grid || (kind == .row && node.flag(.wrap)) else { return nil }
        self.node = node
        isGrid = kind == .grid
    }

    private var caches: ExtraCaches { node.extraCaches }
    private var members: [Node] { node.children.filter { !$0.flag(.absolute) } }
    var shownMembers: [Node] { members.filter(\.isShown) }
    private var room: Double { max(node.size(.horizontal) - node.sizing.padding(.horizontal), 0) }
    private var roomAtRest: Double { room + node.sizing.widthStep + 1e-6 }
    private func gap(_ axis: Axis) -> Double { node.sides(.gap, axis).start }

    // MARK: Across

    func tile(of child: Node) -> Tile {
        divide()
        return caches.tiling.tiles[child.id] ?? Tile()
    }

    private func divide() {
        node.refresh(.freeShare) {
            let members = members
            let tiles = isGrid ? cells(for: members) : lines(for: members)
            var rows = [[NodeID]](repeating: [], count: (tiles.map(\.row).max() ?? -1) + 1)
            for (member, tile) in zip(members, tiles) { rows[tile.row].append(member.id) }
            caches.tiling.tiles = Dictionary(uniqueKeysWithValues: zip(members.map(\.id), tiles))
            caches.tiling.rows = rows
        }
    }

    private func columnCount(in room: @autoclosure () -> Double) -> Int {
        let least = node.number(.minColumnWidth) + node.pendingStateChange(in: .minColumnWidth)
        guard least > 0 else {
            return (node.number(.columns) + node.pendingStateChange(in: .columns) + 1e-9).floored.clamped(1, 1000)
        }
        return ((room() + gap(.horizontal)) / max(least + gap(.horizontal), 1e-6)).floored.clamped(1, 1000)
    }

    private func cells(for members: [Node]) -> [Tile] {
        let count = columnCount(in: roomAtRest)
        let gap = gap(.horizontal)
        let given = node.number(.minColumnWidth)
        var leasts = [Double](repeating: node.sizing.widthStep == 0 ? given : 0, count: count)
        var cursor = (row: 0, column: 0)
        let areas = members.map { member -> (row: Int, columns: Range<Int>) in
            let span = min(member.number(.span).floored, count)
            let start = cursor.column + span > count ? (row: cursor.row + 1, column: 0) : cursor
            let columns = start.column..<start.column + span
            guard member.isShown else { return (start.row, columns) }
            cursor = (start.row, columns.upperBound)
            if given == 0 {
                let least =
                    (member.sizing.leastWidthInCell(isSpanning: span > 1) - gap * Double(span - 1)) / Double(span)
                for column in columns { leasts[column] = max(leasts[column], least) }
            }
            return (start.row, columns)
        }
        let tracks = leasts.map { FlexLine.Item(length: 0, grow: 1, limits: SizeLimits(least: $0)) }
        let share = FlexLine(items: tracks, gap: gap).share(ofRoom: room)
        var edges = [node.sides(.padding, .horizontal).start]
        for least in leasts { edges.append(edges[edges.count - 1] + max(share, least) + gap) }
        return areas.map { row, columns in
            let left = edges[columns.lowerBound]
            return Tile(row: row, left: left, width: edges[columns.upperBound] - gap - left)
        }
    }

    private func lines(for members: [Node]) -> [Tile] {
        let gap = gap(.horizontal)
        let roomAtRest = roomAtRest
        var lines: [[FlexLine.Item?]] = [[]]
        var used: Double?
        let rows = members.map { member -> Int in
            guard member.isShown else { return lines.count - 1 }
            let limits = SizeLimits(of: member, along: .horizontal)
            let basis = member.sizing.basis(.horizontal)
            let asked = limits.applied(to: basis + member.pendingStateChange(in: .width))
            if let taken = used, taken + gap + asked > roomAtRest {
                lines.append([])
                used = nil
            }
            used = (used.map { $0 + gap } ?? 0) + asked
            let grow = member.number(.grow)
            lines[lines.count - 1].append(
                FlexLine.Item(length: grow > 0 ? basis : member.size(.horizontal), grow: grow, limits: limits))
            return lines.count - 1
        }
        let shares = lines.map { FlexLine(items: $0, gap: gap).share(ofRoom: room) }
        return rows.map { Tile(row: $0, freeShare: shares[$0]) }
    }

    private func placeAlongLines() {
        divide()
        for row in caches.tiling.rows {
            let items = node.world.tree[row].map { $0.isShown ? FlexLine.Item(length: $0.size(.horizontal)) : nil }
            let positions = FlexLine(items: items, gap: gap(.horizontal)).positions(
                from: node.sides(.padding, .horizontal).start, node.word(.justify), keepsStart: false, room: { room })
            for (id, position) in zip(row, positions) { caches.tiling.tiles[id]?.left = position }
        }
    }

    // MARK: Down

    /// Nil for a row that has only hidden children.
    private func height(of row: [NodeID]) -> Double? {
        node.world.tree[row].filter(\.isShown).map { $0.sizing.contribution(.vertical) }.max()
    }

    private func measureRows() {
        node.refresh(.rowHeights) {
            divide()
            let heights = caches.tiling.rows.map(height)
            let line = FlexLine(items: heights.map { $0.map { FlexLine.Item(length: $0) } }, gap: gap(.vertical))
            caches.tiling.heights = heights.map { $0 ?? 0 }
            caches.tiling.tops = line.positions(from: node.sides(.padding, .vertical).start, .start, keepsStart: true) {
                0
            }
            caches.tiling.tops.append(line.length)
        }
    }

    func rowHeight(of child: Node) -> Double {
        measureRows()
        let row = tile(of: child).row
        return row < caches.tiling.heights.count ? caches.tiling.heights[row] : 0
    }

    /// In a grid a shape wins over stretching, as in CSS. One that is hidden may have no row to fill.
    func stretches(_ child: Node) -> Bool {
        node.word(.align) == Alignment.stretch && !(isGrid && child.sizing.aspectRatio != nil) && child.isShown
    }

    func position(of child: Node, along axis: Axis) -> Double {
        guard axis == .vertical else {
            if !isGrid { node.refresh(.linePositions) { placeAlongLines() } }
            return tile(of: child).left
        }
        measureRows()
        let row = tile(of: child).row
        guard row < caches.tiling.heights.count else { return 0 }
        return caches.tiling.tops[row] + FlexLine.offset(node.word(.align)) { rowHeight(of: child) - child.size(axis) }
    }

    /// The size that fits its children.
    func naturalSize(_ axis: Axis) -> Double {
        let padding = node.sizing.padding(axis)
        guard axis == .horizontal else {
            measureRows()
            return (caches.tiling.tops.last ?? 0) + padding
        }
        let widths = shownMembers.map { $0.sizing.contribution(axis) }
        guard isGrid else {
            return FlexLine(items: widths.map { FlexLine.Item(length: $0) }, gap: gap(axis)).length + padding
        }
        let count = Double(columnCount(in: 0))
        let columns = zip(shownMembers, widths).map {
            ($1 + gap(axis)) / min($0.number(.span).rounded(.down), count) - gap(axis)
        }
        return columns.reduce(node.number(.minColumnWidth), max) * count + gap(axis) * (count - 1) + padding
    }
}
