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

    /// Computes the dirty regions by comparing the hashes and bounds of two frames' commands.
    mutating func compare(_ old: ScratchArray<DrawCommand>, with new: ScratchArray<DrawCommand>, in bounds: PixelRect) {
        regions.removeAll(keepingCapacity: true)
        let (previous, current) = (old.elements, new.elements)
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
        let area = Self.bounds(of: old, within: bounds).union(Self.bounds(of: new, within: bounds))
        guard !area.isEmpty else { return }
        let tiles = Self.tiles(under: area)
        // With far more changes than tiles, almost every tile is dirty, so hashing is skipped.
        if Self.hasManyChanges(from: old, to: new, over: 2 * tiles.width * tiles.height) {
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

    /// Returns a rectangle that touches the same tiles as the commands' bounds.
    private static func bounds(of commands: Span<DrawCommand>, within frame: PixelRect) -> PixelRect {
        var area = PixelRect(left: frame.right, top: frame.bottom, right: 0, bottom: 0)
        for start in stride(from: 0, to: commands.count, by: 256) where tiles(under: area) != tiles(under: frame) {
            for index in start..<min(start + 256, commands.count) {
                let rect = commands[index].bounds.rect
                area = PixelRect(
                    left: min(area.left, rect.left), top: min(area.top, rect.top), right: max(area.right, rect.right),
                    bottom: max(area.bottom, rect.bottom))
            }
        }
        return area
    }

    /// Estimates whether more than `threshold` commands are new, by looking for a sample of them near their places in
    /// the old list.
    private static func hasManyChanges(from old: Span<DrawCommand>, to new: Span<DrawCommand>, over threshold: Int)
        -> Bool
    {
        let sampleCount = 16
        guard new.count > max(threshold, sampleCount) else { return false }
        let spacing = new.count / sampleCount
        let reach = abs(new.count - old.count) + 128
        var changeCount = 0
        for sample in 0..<sampleCount {
            let index = sample * spacing + spacing / 2
            let hash = new[index].contentHash
            let nearby = (index - reach..<index + reach).clamped(to: old.indices)
            if !nearby.contains(where: { old[$0].contentHash == hash }) { changeCount += spacing }
        }
        // One or two changed samples may be chance.
        return changeCount > max(threshold, 4 * spacing)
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
