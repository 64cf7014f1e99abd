import LaminaGraphics
import LaminaKernels

/// Tracks the dirty tiles of a frame, which have to be redrawn. Each tile hashes, in order, the commands that touch it.
/// A tile with the same hash as in the previous frame has the same pixels, whichever layers the commands came from.
struct Damage {
    private static var tileWidth: Int { 32 }

    /// The dirty regions, from top to bottom and left to right. Each lies within one band.
    private(set) var regions: [PixelRect] = []
    private var oldHashes: [ContentHash] = []
    private var newHashes: [ContentHash] = []

    init() {}

    init(allOf bounds: PixelRect) { markAll(of: bounds) }

    /// The dirty regions, merged where one lies directly below another.
    var rectangles: [PixelRect] {
        var result: [PixelRect] = []
        for region in regions {
            let above = result.indices.suffix(8).last {
                result[$0].bottom == region.top && result[$0].left == region.left && result[$0].right == region.right
            }
            if let above { result[above].bottom = region.bottom } else { result.append(region) }
        }
        return result
    }

    mutating func markAll(of bounds: PixelRect) {
        regions.removeAll(keepingCapacity: true)
        for top in stride(from: 0, to: bounds.bottom, by: ThreadScratch.bandHeight) {
            regions.append(
                PixelRect(
                    left: 0, top: top, right: bounds.right, bottom: min(top + ThreadScratch.bandHeight, bounds.bottom)))
        }
    }

    /// Computes the dirty regions by comparing the display lists of two frames.
    mutating func compare(_ oldList: DisplayList, with newList: DisplayList, in bounds: PixelRect) {
        regions.removeAll(keepingCapacity: true)
        // The common prefix and suffix of the two lists cannot dirty any tile.
        var old = oldList.commands[...]
        var new = newList.commands[...]
        while let first = old.first, first.contentHash == new.first?.contentHash {
            old = old.dropFirst()
            new = new.dropFirst()
        }
        while let last = old.last, last.contentHash == new.last?.contentHash {
            old = old.dropLast()
            new = new.dropLast()
        }
        var (area, changeCount) = (PixelRect.zero, 0)
        for offset in 0..<max(old.count, new.count) {
            let (before, after) = (old.startIndex + offset, new.startIndex + offset)
            if offset < old.count { area = area.union(old[before].bounds.rect) }
            if offset < new.count { area = area.union(new[after].bounds.rect) }
            guard old.count == new.count, old[before].contentHash != new[after].contentHash else { continue }
            changeCount += 1
            // The whole frame is dirty already, so the remaining commands do not matter.
            if area == bounds, changeCount > 2 * Self.tiles(under: area).width * Self.tiles(under: area).height {
                break
            }
        }
        guard !area.isEmpty else { return }
        let tiles = Self.tiles(under: area)
        // With far more changes than tiles, almost every tile is dirty, so hashing is skipped.
        if changeCount > 2 * tiles.width * tiles.height {
            for row in tiles.top..<tiles.bottom {
                mark(Self.pixels(ofTiles: tiles.left..<tiles.right, inRow: row).intersection(bounds))
            }
            return
        }
        Self.hashTiles(old, over: tiles, into: &oldHashes)
        Self.hashTiles(new, over: tiles, into: &newHashes)
        for row in tiles.top..<tiles.bottom {
            let start = (row - tiles.top) * tiles.width - tiles.left
            for column in tiles.left..<tiles.right where oldHashes[start + column] != newHashes[start + column] {
                mark(Self.pixels(ofTiles: column..<column + 1, inRow: row).intersection(bounds))
            }
        }
    }

    /// Marks a rectangle as dirty. Small gaps are bridged, because each region has a fixed overhead.
    private mutating func mark(_ tile: PixelRect) {
        if let last = regions.last, last.top == tile.top, tile.left - last.right <= 2 * Self.tileWidth {
            regions[regions.count - 1].right = tile.right
        } else {
            regions.append(tile)
        }
    }

    private static func pixels(ofTiles columns: Range<Int>, inRow row: Int) -> PixelRect {
        PixelRect(
            left: columns.lowerBound * tileWidth, top: row * ThreadScratch.bandHeight,
            right: columns.upperBound * tileWidth, bottom: (row + 1) * ThreadScratch.bandHeight)
    }

    private static func tiles(under bounds: PixelRect) -> PixelRect {
        PixelRect(
            left: bounds.left / tileWidth, top: bounds.top / ThreadScratch.bandHeight,
            right: (bounds.right + tileWidth - 1) / tileWidth,
            bottom: (bounds.bottom + ThreadScratch.bandHeight - 1) / ThreadScratch.bandHeight)
    }

    private static func hashTiles(
        _ commands: ArraySlice<DrawCommand>, over tiles: PixelRect, into hashes: inout [ContentHash]
    ) {
        hashes.removeAll(keepingCapacity: true)
        hashes.append(contentsOf: repeatElement(ContentHash(), count: tiles.width * tiles.height))
        var span = hashes.mutableSpan
        for index in commands.indices {
            let touched = Self.tiles(under: commands[index].bounds.rect)
            let contentHash = commands[index].contentHash
            for row in touched.top..<touched.bottom {
                let start = (row - tiles.top) * tiles.width - tiles.left
                for column in touched.left..<touched.right { span[start + column].add(contentHash) }
            }
        }
    }
}
