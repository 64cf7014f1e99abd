import LaminaGraphics

/// Tracks which tiles of a browser's image were last sent with lossy compression.
struct LossyTileMap {
    /// The width and height of a tile, in pixels. It is a multiple of the JPEG block size, even at half resolution.
    private static let tileSize: Int = 32
    /// The maximum number of separate rects. Beyond this, each extra rect costs more to decode than it saves.
    private static let maxRectCount: Int = 12

    let bounds: PixelRect
    private let columns: Int
    /// The clock time at which each tile was last sent lossily, or infinity for a lossless tile.
    private var lossySince: [Double]

    init(_ bounds: PixelRect) {
        self.bounds = bounds
        columns = (bounds.width + Self.tileSize - 1) / Self.tileSize
        lossySince = Array(repeating: .infinity, count: columns * ((bounds.height + Self.tileSize - 1) / Self.tileSize))
    }

    var oldestLossyTime: Double? { lossySince.min().flatMap { $0.isFinite ? $0 : nil } }

    private func tiles(under area: PixelRect) -> [Int] {
        let area = area.intersection(bounds)
        guard !area.isEmpty else { return [] }
        let rows: ClosedRange<Int> = area.top / Self.tileSize...(area.bottom - 1) / Self.tileSize
        let (left, right): (Int, Int) = (area.left / Self.tileSize, (area.right - 1) / Self.tileSize)
        return rows.flatMap { (row: Int) -> ClosedRange<Int> in
            let start: Int = row * columns
            return start + left...start + right
        }
    }

    /// Records that an area was sent lossily at the given clock time, or losslessly if that is nil.
    mutating func markSent(_ area: PixelRect, roughSince clock: Double?) {
        for tile in tiles(under: area) { lossySince[tile] = clock ?? .infinity }
    }

    /// Returns a few tile-aligned rects that together cover all the damage.
    func covering(_ damage: [PixelRect]) -> [PixelRect] {
        var isChanged = [Bool](repeating: false, count: lossySince.count)
        for tile in damage.flatMap(tiles) { isChanged[tile] = true }
        var areas = areas(where: isChanged)
        while areas.count > Self.maxRectCount {
            // Merge the two rects, adjacent in row order, whose union adds the least area.
            let waste = zip(areas, areas.dropFirst()).map { $0.union($1).area - $0.area - $1.area }
            let index = waste.indices.min { waste[$0] < waste[$1] } ?? 0
            areas[index] = areas[index].union(areas.remove(at: index + 1))
        }
        let boundingRect = areas.reduce(PixelRect.zero) { $0.union($1) }
        return areas.reduce(0) { $0 + $1.area } * 10 > boundingRect.area * 8 ? [boundingRect] : areas
    }

    /// Returns rects of the tiles that have been lossy since `clock` or earlier, in row order, up to about `pixels` in
    /// total.
    func lossyRects(since clock: Double, pixels: Int) -> [PixelRect] {
        var remainingTiles = pixels / (Self.tileSize * Self.tileSize)
        let isTaken = lossySince.map { since in
            if since <= clock { remainingTiles -= 1 }
            return since <= clock && remainingTiles >= 0
        }
        return Array(areas(where: isTaken).prefix(Self.maxRectCount))
    }

    /// Merges the selected tiles into rects: horizontal runs first, each joined to an identical run in the row above.
    private func areas(where isSelected: [Bool]) -> [PixelRect] {
        var areas: [PixelRect] = []
        for row in 0..<isSelected.count / max(columns, 1) {
            let first = row * columns
            for run in (first..<first + columns).split(whereSeparator: { !isSelected[$0] }) {
                let area = PixelRect(
                    left: (run.startIndex - first) * Self.tileSize, top: row * Self.tileSize,
                    right: (run.endIndex - first) * Self.tileSize, bottom: (row + 1) * Self.tileSize)
                let above = areas.lastIndex { $0.bottom == area.top && $0.left == area.left && $0.right == area.right }
                if let above { areas[above].bottom = area.bottom } else { areas.append(area) }
            }
        }
        return areas.map(bounds.intersection)
    }
}

extension PixelRect {
    var area: Int { width * height }
}
