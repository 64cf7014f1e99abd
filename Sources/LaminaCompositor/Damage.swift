import LaminaGraphics
import LaminaKernels

/// The tiles of a picture that have to be drawn again.
///
/// Each tile digests, in order, the commands that touch it. A tile whose digest is the same as in the last frame has
/// the same pixels, whichever layers the commands came from.
struct Damage {
    private static var tileWidth: Int { 32 }

    /// The stretches of each band, top to bottom and left to right.
    private(set) var pieces: [PixelRect] = []
    private var oldDigests: [Fingerprint] = []
    private var newDigests: [Fingerprint] = []

    init() {}

    init(allOf bounds: PixelRect) { markAll(of: bounds) }

    /// The pieces, joined where one lies right below another.
    var rectangles: [PixelRect] {
        var result: [PixelRect] = []
        for piece in pieces {
            let above = result.indices.suffix(8).last {
                result[$0].bottom == piece.top && result[$0].left == piece.left && result[$0].right == piece.right
            }
            if let above { result[above].bottom = piece.bottom } else { result.append(piece) }
        }
        return result
    }

    mutating func markAll(of bounds: PixelRect) {
        pieces.removeAll(keepingCapacity: true)
        for top in stride(from: 0, to: bounds.bottom, by: Workspace.bandHeight) {
            pieces.append(
                PixelRect(
                    left: 0, top: top, right: bounds.right, bottom: min(top + Workspace.bandHeight, bounds.bottom)))
        }
    }

    mutating func compare(_ oldList: CommandList, with newList: CommandList, in bounds: PixelRect) {
        pieces.removeAll(keepingCapacity: true)
        // What both frames begin and end with is the same in every tile.
        var old = oldList.commands[...]
        var new = newList.commands[...]
        while let first = old.first, first.fingerprint == new.first?.fingerprint {
            old = old.dropFirst()
            new = new.dropFirst()
        }
        while let last = old.last, last.fingerprint == new.last?.fingerprint {
            old = old.dropLast()
            new = new.dropLast()
        }
        var (area, changeCount) = (PixelRect.zero, 0)
        for offset in 0..<max(old.count, new.count) {
            let (before, after) = (old.startIndex + offset, new.startIndex + offset)
            if offset < old.count { area = area.union(old[before].bounds.rect) }
            if offset < new.count { area = area.union(new[after].bounds.rect) }
            guard old.count == new.count, old[before].fingerprint != new[after].fingerprint else { continue }
            changeCount += 1
            // The rest can add nothing.
            if area == bounds, changeCount > 2 * Self.tiles(under: area).width * Self.tiles(under: area).height {
                break
            }
        }
        guard !area.isEmpty else { return }
        let tiles = Self.tiles(under: area)
        // With more changes than tiles, hardly a tile will have been spared.
        if changeCount > 2 * tiles.width * tiles.height {
            for row in tiles.top..<tiles.bottom {
                mark(Self.pixels(ofTiles: tiles.left..<tiles.right, inRow: row).intersection(bounds))
            }
            return
        }
        Self.digest(old, over: tiles, into: &oldDigests)
        Self.digest(new, over: tiles, into: &newDigests)
        for row in tiles.top..<tiles.bottom {
            let start = (row - tiles.top) * tiles.width - tiles.left
            for column in tiles.left..<tiles.right where oldDigests[start + column] != newDigests[start + column] {
                mark(Self.pixels(ofTiles: column..<column + 1, inRow: row).intersection(bounds))
            }
        }
    }

    /// Bridges small gaps, as each piece has a cost of its own.
    private mutating func mark(_ tile: PixelRect) {
        if let last = pieces.last, last.top == tile.top, tile.left - last.right <= 2 * Self.tileWidth {
            pieces[pieces.count - 1].right = tile.right
        } else {
            pieces.append(tile)
        }
    }

    private static func pixels(ofTiles columns: Range<Int>, inRow row: Int) -> PixelRect {
        PixelRect(
            left: columns.lowerBound * tileWidth, top: row * Workspace.bandHeight,
            right: columns.upperBound * tileWidth, bottom: (row + 1) * Workspace.bandHeight)
    }

    private static func tiles(under bounds: PixelRect) -> PixelRect {
        PixelRect(
            left: bounds.left / tileWidth, top: bounds.top / Workspace.bandHeight,
            right: (bounds.right + tileWidth - 1) / tileWidth,
            bottom: (bounds.bottom + Workspace.bandHeight - 1) / Workspace.bandHeight)
    }

    private static func digest(
        _ commands: ArraySlice<Command>, over tiles: PixelRect, into digests: inout [Fingerprint]
    ) {
        digests.removeAll(keepingCapacity: true)
        digests.append(contentsOf: repeatElement(Fingerprint(), count: tiles.width * tiles.height))
        var span = digests.mutableSpan
        for index in commands.indices {
            let touched = Self.tiles(under: commands[index].bounds.rect)
            let fingerprint = commands[index].fingerprint
            for row in touched.top..<touched.bottom {
                let start = (row - tiles.top) * tiles.width - tiles.left
                for column in touched.left..<touched.right { span[start + column].add(fingerprint) }
            }
        }
    }
}
