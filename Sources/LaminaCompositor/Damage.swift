import LaminaGraphics
import LaminaKernels

/// Tracks the dirty tiles of a frame, which have to be redrawn. Each tile hashes, in order, the commands that touch it.
/// A tile with the same hash as in the previous frame has the same pixels, whichever layers the commands came from.
struct Damage {
    private static var tileWidth: Int { 32 }

    /// The dirty regions, from top to bottom and left to right. Each lies within one band.
    private(set) var regions: [PixelRect] = []
    /// The commands of the previous frame. Its tables are gone, so only their hashes and bounds can be read.
    private var previous: [DrawCommand] = []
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

    /// Keeps the hashes and bounds of a frame's commands, to compare the next frame with.
    mutating func remember(_ list: DisplayList) {
        previous.removeAll(keepingCapacity: true)
        previous.append(contentsOf: list.commands.elements)
    }

    /// Computes the dirty regions by comparing a display list with the one that was remembered.
    mutating func compare(with list: DisplayList, in bounds: PixelRect) {
        regions.removeAll(keepingCapacity: true)
        let previous = previous
        let current = list.commands.elements
        // The common prefix and suffix of the two lists cannot dirty any tile.
        let commonCount = min(previous.count, current.count)
        var prefix = 0
        while prefix < commonCount, previous[prefix].contentHash == current[prefix].contentHash { prefix += 1 }
        var suffix = 0
        while prefix + suffix < commonCount,
            previous[previous.count - 1 - suffix].contentHash == current[current.count - 1 - suffix].contentHash
        {
            suffix += 1
        }
        compare(
            previous.span.extracting(prefix..<previous.count - suffix),
            with: current.span.extracting(prefix..<current.count - suffix), in: bounds)
    }

    private mutating func compare(_ old: Span<DrawCommand>, with new: Span<DrawCommand>, in bounds: PixelRect) {
        var area = PixelRect(left: bounds.right, top: bounds.bottom, right: 0, bottom: 0)
        @inline(__always) func include(_ command: DrawCommand) {
            let rect = command.bounds.rect
            area = PixelRect(
                left: min(area.left, rect.left), top: min(area.top, rect.top), right: max(area.right, rect.right),
                bottom: max(area.bottom, rect.bottom))
        }
        let frameTileCount = Self.tiles(under: bounds).width * Self.tiles(under: bounds).height
        var changeCount = 0
        for index in 0..<max(old.count, new.count) {
            if index < old.count { include(old[index]) }
            if index < new.count { include(new[index]) }
            guard old.count == new.count, old[index].contentHash != new[index].contentHash else { continue }
            changeCount += 1
            // The whole frame is dirty already, so the remaining commands do not matter.
            if changeCount > 2 * frameTileCount, area == bounds { break }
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
        _ commands: Span<DrawCommand>, over tiles: PixelRect, into hashes: inout [ContentHash]
    ) {
        hashes.removeAll(keepingCapacity: true)
        hashes.append(contentsOf: repeatElement(ContentHash(), count: tiles.width * tiles.height))
        var span = hashes.mutableSpan
        for index in commands.indices {
            let touched = Self.tiles(under: commands[index].bounds.rect)
            let contentHash = commands[index].contentHash
            for row in touched.top..<touched.bottom {
                let start = (row - tiles.top) * tiles.width - tiles.left
                for tile in start + touched.left..<start + touched.right { span[tile].add(bits: contentHash) }
            }
        }
    }
}
