import LaminaGraphics

/// Keeps track of which parts of a browser's picture are not exact.
struct Tiles {
    /// A multiple of JPEG's blocks, at half the size too.
    private static let side: Int = 32
    /// With more separate areas than this, each costs more to decode than it saves.
    private static let mostAreas: Int = 12

    let bounds: PixelRect
    private let columns: Int
    /// When each tile was last sent roughly. Infinite for one that is exact.
    private var roughSince: [Double]

    init(_ bounds: PixelRect) {
        self.bounds = bounds
        columns = (bounds.width + Self.side - 1) / Self.side
        roughSince = Array(repeating: .infinity, count: columns * ((bounds.height + Self.side - 1) / Self.side))
    }

    var oldestRough: Double? { roughSince.min().flatMap { $0.isFinite ? $0 : nil } }

    private func tiles(under area: PixelRect) -> [Int] {
        let area = area.intersection(bounds)
        guard !area.isEmpty else { return [] }
        return (area.top / Self.side...(area.bottom - 1) / Self.side).flatMap { row in
            row * columns + area.left / Self.side...row * columns + (area.right - 1) / Self.side
        }
    }

    mutating func mark(_ area: PixelRect, roughSince clock: Double?) {
        for tile in tiles(under: area) { roughSince[tile] = clock ?? .infinity }
    }

    /// A few areas of whole tiles that hold all the changes.
    func covering(_ changes: [PixelRect]) -> [PixelRect] {
        var isChanged = [Bool](repeating: false, count: roughSince.count)
        for tile in changes.flatMap(tiles) { isChanged[tile] = true }
        var areas = areas(where: isChanged)
        while areas.count > Self.mostAreas {
            // Neighbours in the order of rows, which waste least when they are joined.
            let waste = zip(areas, areas.dropFirst()).map { $0.union($1).area - $0.area - $1.area }
            let index = waste.indices.min { waste[$0] < waste[$1] } ?? 0
            areas[index] = areas[index].union(areas.remove(at: index + 1))
        }
        let whole = areas.reduce(PixelRect.zero) { $0.union($1) }
        return areas.reduce(0) { $0 + $1.area } * 10 > whole.area * 8 ? [whole] : areas
    }

    /// The first of those that have been rough since then or longer, up to about so many pixels.
    func rough(since clock: Double, pixels: Int) -> [PixelRect] {
        var left = pixels / (Self.side * Self.side)
        let isTaken = roughSince.map { since in
            if since <= clock { left -= 1 }
            return since <= clock && left >= 0
        }
        return Array(areas(where: isTaken).prefix(Self.mostAreas))
    }

    /// Runs of tiles in a row, joined with the same run in the row above.
    private func areas(where isIn: [Bool]) -> [PixelRect] {
        var areas: [PixelRect] = []
        for row in 0..<isIn.count / max(columns, 1) {
            let first = row * columns
            for run in (first..<first + columns).split(whereSeparator: { !isIn[$0] }) {
                let area = PixelRect(
                    left: (run.startIndex - first) * Self.side, top: row * Self.side,
                    right: (run.endIndex - first) * Self.side, bottom: (row + 1) * Self.side)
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
